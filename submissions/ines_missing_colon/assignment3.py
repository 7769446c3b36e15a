#!/usr/bin/env python3
# Rigged Solitaire, main program
# Author: Ines Quillfeather
# Collaborators/References: the recursion lab

from riggedSolitaire import Table, NUM_COLUMNS, SEPARATOR

HEADING = ['*' * 18, 'Klondike Solitaire', '*' * 18]


def readTable():
    """Return a table with its deck read, starting over after a bad name."""
    table = Table()
    name = input('Please enter the file you wish to use to initialize your deck: ')
    try:
        table.populateDeck(name)
    except OSError:
        print('Sorry, I cannot open ' + name + '. Try again.')
        return readTable()
    return table


def repeat(move, table):
    """Make move and show the table until move returns False."""
    if move():
        table.displayTable()
        repeat(move, table)


def sweep(table):
    """Give every column one try, and go round again until the game is won."""
    for index in range(NUM_COLUMNS):
        if table.columnToFoundation(index):
            table.displayTable()
    if not table.gameWon():
        sweep(table)


def main():
    """Play a game that cannot be lost."""
    print('\n'.join(HEADING))
    table = readTable()
    table.rigGame()
    table.dealGame()
    table.displayTable()
    # every move prints the separator that comes before it
    repeat(table.drawThree, table)
    repeat(table.playPileToFoundation, table)
    sweep(table)
    print(SEPARATOR)
    print('WINNER!')
    print('Thanks for playing. Goodbye...')


if __name__ == '__main__':
    main()
