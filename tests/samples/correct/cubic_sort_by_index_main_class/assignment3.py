# Assignment 3 - main program
#
# Author:
#     Anselm Okonkwo-Pratt
# Collaborators/References:
#     None

import riggedSolitaire

GAME_TITLE = 'Klondike Solitaire'
FILE_PROMPT = 'Please enter the file you wish to use to initialize your deck: '
NUM_DRAWS = 8


class Game:
    """One automatic game of rigged Klondike."""

    def __init__(self):
        """Start with a bare table."""
        self.__table = riggedSolitaire.Table()

    def __load(self):
        """Read the deck from the first file name that works."""
        success = False
        while not success:
            try:
                self.__table.populateDeck(input(FILE_PROMPT))
                success = True
            except OSError:
                print('Invalid file name.\n')

    def __makeMove(self):
        """Make one move, from the pile if possible; return whether there was one."""
        if self.__table.playPileToFoundation():
            return True
        # any() stops at the first column that moves
        return any(self.__table.columnToFoundation(index)
                   for index in range(riggedSolitaire.NUM_COLUMNS - 1, -1, -1))

    def setUp(self):
        """Load, rig and deal the cards."""
        self.__load()
        self.__table.rigGame()
        self.__table.dealGame()
        self.__table.displayTable()

    def play(self):
        """Draw the whole deck, then move while possible; return whether we won."""
        for draw in range(NUM_DRAWS):
            self.__table.drawThree()
            self.__table.displayTable()
        while self.__makeMove():
            self.__table.displayTable()
        return self.__table.gameWon()


def main():
    """Welcome the player, run a game and say goodbye."""
    border = '*' * len(GAME_TITLE)
    print('\n'.join([border, GAME_TITLE, border]))
    game = Game()
    game.setUp()
    if game.play():
        print('WINNER!')
    print('Thanks for playing. Goodbye...')


if __name__ == '__main__':
    main()
