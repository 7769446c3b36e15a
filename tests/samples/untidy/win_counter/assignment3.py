# assignment3.py
# Author: Student B
# Collaborators/References: nobody
import riggedSolitaire


# shows the table with the line under it
def show(game):
    game.displayTable()
    print("\n" + "-" * 25)


# keeps asking until the file works
def load(game):
    again = True
    while again:
        try:
            fname = input("Please enter the file you wish to use to initialize your deck: ")
            game.populateDeck(fname)
        except OSError:
            print("Cannot read from " + fname)
        else:
            again = False


# main
def main():
    print("*" * 18 + "\nKlondike Solitaire\n" + "*" * 18)
    game = riggedSolitaire.Table()
    load(game)
    game.rigGame()
    game.dealGame()
    show(game)
    left = 24
    while left > 0:
        game.drawThree()
        show(game)
        left -= 3
    flag = True
    while flag:
        flag = game.playPileToFoundation()
        if flag:
            show(game)
    c = 0
    while game.gameWon() == False:
        if game.columnToFoundation(c) == True:
            show(game)
        c += 1
        if c == 7:
            c = 0
    print("WINNER!")
    print("Thanks for playing. Goodbye...")


if __name__ == "__main__":
    main()
