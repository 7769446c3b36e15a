# assignment3.py
# Name: Desmond Achterberg
# Collaborators/References: I worked alone

from riggedSolitaire import Table, NUM_COLUMNS

STAR_COUNT = 18
DASH_COUNT = 25


def greet():
  '''Print the title.'''
  print('*' * STAR_COUNT)
  print('Klondike Solitaire')
  print('*' * STAR_COUNT)


def askForDeck(table):
  '''Fill the deck, asking again if the file will not open.'''
  while True:
    try:
      table.populateDeck(input('Please enter the file you wish to use to initialize your deck: '))
      return
    except OSError:
      # nothing to say: just ask again
      pass


def showTurn(table):
  '''Print the table at the end of a turn.'''
  print()
  table.displayTable()
  print('\n' + '-' * DASH_COUNT)


def play(table):
  '''Make moves until the game is won.'''
  while table.drawThree():
    print('Dealing three cards to playing pile...')
    showTurn(table)
  while table.playPileToFoundation():
    showTurn(table)
  column = 0
  while not table.gameWon():
    if table.columnToFoundation(column):
      showTurn(table)
    # wrap round to column 0 after the last one
    column = (column + 1) % NUM_COLUMNS


def main():
  '''Run the whole program.'''
  greet()
  table = Table()
  askForDeck(table)
  table.rigGame()
  table.dealGame()
  showTurn(table)
  play(table)
  print('WINNER!\nThanks for playing. Goodbye...')
  exit()


main()
