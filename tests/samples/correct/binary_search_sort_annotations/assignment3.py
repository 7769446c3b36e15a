# Rigged Solitaire: the game
# Author: Kwabena Lindqvist
# Collaborators/References: none

import riggedSolitaire as solitaire

STOCK_SIZE: int = 24
DASHES: str = '-' * 25
NAME: str = 'Klondike Solitaire'


def fillDeck(table: solitaire.Table) -> None:
    """Ask for deck files until one of them opens."""
    needFile: bool = True
    while needFile:
        print('Please enter the file you wish to use to initialize your deck: ', end='')
        try:
            table.populateDeck(input().strip())
        except OSError as problem:
            print(f'Could not open that file ({problem.strerror}).')
        else:
            needFile = False


def endTurn(table: solitaire.Table) -> None:
    """Show the table and rule it off."""
    table.displayTable()
    print(DASHES)


def playStock(table: solitaire.Table) -> None:
    """Draw and then play the cards that were left after the deal."""
    for draw in range(STOCK_SIZE // solitaire.DRAW_SIZE):
        print('Dealing three cards to playing pile...')
        table.drawThree()
        endTurn(table)
    for move in range(STOCK_SIZE):
        table.playPileToFoundation()
        endTurn(table)


def playBoard(table: solitaire.Table) -> None:
    """Play the columns from right to left until the game is won."""
    while not table.gameWon():
        # the low cards were dealt last, so they are on the right
        for index in reversed(range(solitaire.NUM_COLUMNS)):
            if table.columnToFoundation(index):
                endTurn(table)


def main() -> None:
    """Rig, deal and win one game."""
    print(f"{'*' * len(NAME)}\n{NAME}\n{'*' * len(NAME)}")
    table = solitaire.Table()
    fillDeck(table)
    table.rigGame()
    table.dealGame()
    endTurn(table)
    playStock(table)
    playBoard(table)
    print('WINNER!')
    print('Thanks for playing. Goodbye...\n')


if __name__ == '__main__':
    main()
    exit(0)
