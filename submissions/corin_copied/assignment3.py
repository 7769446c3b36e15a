'''
Rigged Solitaire: plays and wins one game
Author: Corin Vasseur
References: class notes only, and no collaborators
'''
from riggedSolitaire import Table
from riggedSolitaire import NUM_COLUMNS

WELCOME = '''******************
Klondike Solitaire
******************'''
ASK_FILE = 'Please enter the file you wish to use to initialize your deck: '
FAREWELL = 'Thanks for playing. Goodbye...'


def chooseDeck(myTable):
    '''Loads the deck, asking as many times as it takes.'''
    myDeckFile = input(ASK_FILE)
    while myDeckFile != None:
        try:
            myTable.populateDeck(myDeckFile)
            myDeckFile = None
        except IOError:
            myDeckFile = input(ASK_FILE)


def exhaust(step):
    '''Repeats step until it complains that its cards are gone.'''
    myGoing = True
    while myGoing:
        try:
            step()
        except AssertionError:
            myGoing = False


def finishColumns(myTable):
    '''Always plays the leftmost column that can move.'''
    myColumn = 0
    while myColumn < NUM_COLUMNS:
        if myTable.columnToFoundation(myColumn):
            # that move may have freed an earlier column
            myColumn = 0
        else:
            myColumn += 1


def main():
    '''Plays the game.'''
    print(WELCOME)
    myTable = Table()
    chooseDeck(myTable)
    myTable.rigGame()
    myTable.dealGame()
    myTable.displayTable()
    exhaust(myTable.drawThree)
    exhaust(myTable.playPileToFoundation)
    finishColumns(myTable)
    print('WINNER!' if myTable.gameWon() else 'No moves left.')
    print(FAREWELL)
    raise SystemExit


if __name__ == "__main__":
    main()
