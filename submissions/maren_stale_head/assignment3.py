# Assignment 3: plays a rigged game of Klondike
# Author: Maren Oakhollow
# Collaborators/References: none

from riggedSolitaire import Table, NUM_COLUMNS

TITLE = 'Klondike Solitaire'
DIVIDER = '-' * 25
PROMPT = 'Please enter the file you wish to use to initialize your deck: '


def loadDeck(table):
    """Keep asking for a file name until one can be read."""
    loaded = False
    while not loaded:
        filename = input(PROMPT)
        try:
            table.populateDeck(filename)
            loaded = True
        except OSError:
            print('Cannot read from', filename)


def show(table):
    """Print the table with a divider under it."""
    table.displayTable()
    print()
    print(DIVIDER)


def drawAll(table):
    """Draw until the deck runs out."""
    try:
        while True:
            table.drawThree()
            show(table)
    except AssertionError:
        # the deck is empty
        return


def playPile(table):
    """Play cards until the playing pile runs out."""
    try:
        while table.playPileToFoundation():
            show(table)
    except AssertionError:
        return


def playColumns(table):
    """Sweep the columns until the game is won."""
    while not table.gameWon():
        for index in range(NUM_COLUMNS):
            try:
                moved = table.columnToFoundation(index)
            except AssertionError:
                # an empty column has nothing to play
                moved = False
            if moved:
                show(table)


def main():
    """Play one rigged game."""
    print('*' * len(TITLE))
    print(TITLE)
    print('*' * len(TITLE))
    table = Table()
    loadDeck(table)
    table.rigGame()
    table.dealGame()
    show(table)
    drawAll(table)
    playPile(table)
    playColumns(table)
    print('WINNER!')
    print('Thanks for playing. Goodbye...')


if __name__ == '__main__':
    main()
