# Title: Assignment 3
# Author: Yevgenia Marchbanks
# Collaborators/References: talked about linked lists with my lab TA

from riggedSolitaire import *

TITLE_WIDTH = 18
RULE_WIDTH = 25


def printTitle():
    """Print the name of the game between rows of stars."""
    for line in ("*" * TITLE_WIDTH, "Klondike Solitaire", "*" * TITLE_WIDTH):
        print(line)


def loaded(table):
    """Ask for one file name and return whether the deck was read."""
    try:
        table.populateDeck(input("Please enter the file you wish to use to initialize your deck: "))
        return True
    except OSError:
        return False


def refresh(table):
    """Print the table and a line under it."""
    table.displayTable()
    print("-" * RULE_WIDTH)


def attempt(move, *arguments):
    """Make a move; return False if it was refused or had no cards."""
    try:
        return move(*arguments) is not False
    except IndexError:
        return False


def playAll(table):
    """Work through the deck, the pile and then the columns."""
    while attempt(table.drawThree):
        print("Dealing three cards to playing pile...")
        refresh(table)
    while attempt(table.playPileToFoundation):
        refresh(table)
    while not table.gameWon():
        for index in range(NUM_COLUMNS):
            if attempt(table.columnToFoundation, index):
                refresh(table)


printTitle()
gameTable = Table()
while not loaded(gameTable):
    print("File not found, please try again.")

# sorting before the deal is what guarantees the win
gameTable.rigGame()
gameTable.dealGame()
refresh(gameTable)
playAll(gameTable)
print("WINNER!")
print("Thanks for playing. Goodbye...")
quit()
