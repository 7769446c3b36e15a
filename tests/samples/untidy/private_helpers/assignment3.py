# Assignment 3
# Author: Student B
# Collaborators/References: none
from riggedSolitaire import Table


# board and then the line
def show(t):
    t.displayTable()
    print("-" * 25)


# keeps asking until the file works
def getFile(t):
    good = False
    while not good:
        fn = input("Please enter the file you wish to use to initialize your deck: ")
        try:
            t.populateDeck(fn)
            good = True
        except OSError:
            print("Cannot read from " + fn)


def main():
    print("*" * 18)
    print("Klondike Solitaire")
    print("*" * 18)
    t = Table()
    getFile(t)
    t.rigGame()
    t.dealGame()
    show(t)
    for x in range(8):  # 24/3
        print("Dealing three cards to playing pile...")
        t.drawThree()
        show(t)
    while t.playPileToFoundation():
        show(t)
    while not t.gameWon():
        for c in range(7):
            if t.columnToFoundation(c):
                show(t)
    print("WINNER!")
    print("Thanks for playing. Goodbye...")


main()
