#######################################
# Rigged Solitaire main program
# Author: Odalys Brennerman
# Collaborators/References: N/A
#######################################

from riggedSolitaire import CardNode, Table, NUM_COLUMNS, DRAW_SIZE

BANNER = "*" * 18
LINE = "-" * 25


def setUpTable():
    """Return a table with a deck read from the user's file."""
    table = Table()
    opened = False
    while opened == False:
        fileName = input("Please enter the file you wish to use to initialize your deck: ")
        try:
            table.populateDeck(fileName)
        except OSError:
            print("Cannot read from " + fileName + ".")
        else:
            opened = True
    return table


def predictDeal():
    """Return the columns and the leftover deck that a rigged deal always gives."""
    # the table cannot be asked which card moved, so main keeps its own notes
    deck = [CardNode(rank, suit) for rank in CardNode.VALID_RANKS for suit in CardNode.VALID_SUITS]
    columns = [[] for column in range(NUM_COLUMNS)]
    for row in range(NUM_COLUMNS):
        for column in columns[row:]:
            column.append(deck.pop())
    return columns, deck


def show(table):
    """Print the table between blank lines, then a dashed line."""
    print()
    table.displayTable()
    print()
    print(LINE)


def playLeftovers(table, leftovers):
    """Draw the leftover cards and play them, lowest first."""
    for draw in range(0, len(leftovers), DRAW_SIZE):
        table.drawThree()
        print("Dealing three cards to playing pile...")
        show(table)
    for card in leftovers:
        if table.playPileToFoundation():
            print("Moving {} from playing pile to foundation pile...".format(card))
            show(table)


def playColumns(table, columns):
    """Play each column for as long as it can go before trying the next."""
    while not table.gameWon():
        for number in range(NUM_COLUMNS):
            while len(columns[number]) > 0 and table.columnToFoundation(number):
                print("Moving {} from column {} to foundation pile...".format(columns[number].pop(), number))
                show(table)


def main():
    """Play the game and do all of the talking."""
    print(BANNER)
    print("Klondike Solitaire")
    print(BANNER)
    table = setUpTable()
    table.rigGame()
    table.dealGame()
    show(table)
    columns, leftovers = predictDeal()
    playLeftovers(table, leftovers)
    playColumns(table, columns)
    print("WINNER!")
    print("Thanks for playing. Goodbye...")


main()
