'''
Rigged Solitaire: plays and wins one game
Author: Hollis Nakagawa-Reyes
References: class notes only, and no collaborators
'''
from riggedSolitaire import Table
from riggedSolitaire import NUM_COLUMNS

WELCOME = '''******************
Klondike Solitaire
******************'''
ASK_FILE = 'Please enter the file you wish to use to initialize your deck: '
FAREWELL = 'Thanks for playing. Goodbye...'


def chooseDeck(table):
    '''Loads the deck, asking as many times as it takes.'''
    deckFile = input(ASK_FILE)
    while deckFile != None:
        try:
            table.populateDeck(deckFile)
            deckFile = None
        except IOError:
            deckFile = input(ASK_FILE)


def exhaust(step):
    '''Repeats step until it complains that its cards are gone.'''
    going = True
    while going:
        try:
            step()
        except AssertionError:
            going = False


def finishColumns(table):
    '''Always plays the leftmost column that can move.'''
    column = 0
    while column < NUM_COLUMNS:
        if table.columnToFoundation(column):
            # that move may have freed an earlier column
            column = 0
        else:
            column += 1


def main():
    '''Plays the game.'''
    print(WELCOME)
    table = Table()
    chooseDeck(table)
    table.rigGame()
    table.dealGame()
    table.displayTable()
    exhaust(table.drawThree)
    exhaust(table.playPileToFoundation)
    finishColumns(table)
    print('WINNER!' if table.gameWon() else 'No moves left.')
    print(FAREWELL)
    raise SystemExit


if __name__ == "__main__":
    main()
