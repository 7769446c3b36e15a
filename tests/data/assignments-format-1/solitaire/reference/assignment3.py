# Rigged Solitaire: wins a game of Klondike by sorting the deck before the deal.
# Author: the solgrade project (model answer; do not give this to students)
# Collaborators/References: none

from riggedSolitaire import CARDS_PER_DRAW, COLUMN_COUNT, Table

TITLE = "Klondike Solitaire"
DIVIDER = "-" * 25
DRAW_COUNT = 24 // CARDS_PER_DRAW  # The deal leaves 24 cards.


def printTitle():
    """Print the game's name between two rows of stars."""
    stars = "*" * len(TITLE)
    print(stars)
    print(TITLE)
    print(stars)


def loadTable():
    """Ask for a deck file until one opens, and return a table that holds its cards."""
    table = Table()
    loaded = False
    while not loaded:
        filename = input("Please enter the file you wish to use to initialize your deck: ")
        try:
            table.populateDeck(filename)
            loaded = True
        except OSError:
            print("Cannot read from", filename)
    return table


def showTable(table):
    """Print the table, then the line that separates one move from the next."""
    print()
    table.displayTable()
    print()
    print(DIVIDER)


def playGame(table):
    """Draw the whole deck, empty the playing pile, then empty the columns."""
    for _ in range(DRAW_COUNT):
        table.drawThree()
        showTable(table)
    while table.playPileToFoundation():
        showTable(table)
    # Sweep the columns until a whole sweep moves nothing.
    moved = True
    while moved:
        moved = False
        for index in range(COLUMN_COUNT):
            if table.columnToFoundation(index):
                showTable(table)
                moved = True


def main():
    """Rig, deal and play one game."""
    printTitle()
    table = loadTable()
    table.rigGame()
    table.dealGame()
    showTable(table)
    playGame(table)
    if table.gameWon():
        print("WINNER!")
    print("Thanks for playing. Goodbye...")


if __name__ == "__main__":
    main()
