"""
Wins a game of Klondike by sorting the deck first.

Written by Priyanka Valdersen
Collaborators: none. References: the course notes.
"""

from riggedSolitaire import *

GAME_NAME = 'Klondike Solitaire'
QUESTION = 'Please enter the file you wish to use to initialize your deck: '


def tryLoading(table, filename):
    """Return True if the deck could be read from filename."""
    try:
        table.populateDeck(filename)
    except OSError:
        return False
    return True


def repeatUntilEmpty(action):
    """Call action again and again until it has no cards left."""
    finished = False
    while not finished:
        try:
            action()
        except OutOfCardsError:
            finished = True


def clearColumns(table):
    """Try each column in turn, forgetting those that are empty."""
    waiting = list(range(NUM_COLUMNS))
    while len(waiting) > 0:
        index = waiting.pop(0)
        try:
            table.columnToFoundation(index)
            waiting.append(index)
        except OutOfCardsError:
            # this column is done, so it does not rejoin the queue
            pass


def main():
    """Set up and play the game. The table prints its own moves."""
    stars = '*' * len(GAME_NAME)
    print(stars, GAME_NAME, stars, sep='\n')
    table = Table()
    while not tryLoading(table, input(QUESTION)):
        print('That file could not be opened.')
    table.rigGame()
    table.dealGame()
    repeatUntilEmpty(table.drawThree)
    repeatUntilEmpty(table.playPileToFoundation)
    clearColumns(table)
    if table.gameWon():
        print('WINNER!')
    print('Thanks for playing. Goodbye...')


if __name__ == '__main__':
    main()
