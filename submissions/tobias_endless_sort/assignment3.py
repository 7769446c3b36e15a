#----------------------------------------------------
# Rigged Solitaire: main program
#
# Author: Tobias Fenwick-Adair
# Collaborators/References: lecture slides on exceptions
#----------------------------------------------------

import riggedSolitaire

BORDER = "******************"


def makeTable():
	'''
	Returns a table filled from the first readable file the user names.
	'''
	table = None
	while table == None:
		try:
			table = riggedSolitaire.Table()
			table.populateDeck(input("Please enter the file you wish to use to initialize your deck: "))
		except OSError as error:
			print(error)
			table = None
	return table


def emptyDeck(table):
	'''
	Draws three cards at a time while the deck lasts.
	'''
	cardsLeft = True
	while cardsLeft:
		try:
			table.drawThree()
		except IndexError:
			cardsLeft = False
		else:
			print("Dealing three cards to playing pile...")
			table.displayTable()


def emptyBoard(table):
	'''
	Plays the pile, then the columns, until nothing else can move.
	'''
	while table.playPileToFoundation():
		table.displayTable()
	# a whole pass with no move means we are finished
	progress = True
	while progress:
		progress = False
		for column in range(riggedSolitaire.NUM_COLUMNS):
			if table.columnToFoundation(column):
				progress = True
				table.displayTable()


def main():
	'''
	Runs the game from the title to the goodbye.
	'''
	print(BORDER + "\nKlondike Solitaire\n" + BORDER)
	table = makeTable()
	table.rigGame()
	table.dealGame()
	table.displayTable()
	emptyDeck(table)
	emptyBoard(table)
	if table.gameWon():
		print("WINNER!")
	print("Thanks for playing. Goodbye...")


main()
