# Assignment 3 main program
# Author: Student A
# Collaborators/References: none

from riggedSolitaire import Table


def main():
    print("******************")
    print("Klondike Solitaire")
    print("******************")
    t = Table()
    gotIt = False
    while gotIt == False:
        name = input("Please enter the file you wish to use to initialize your deck: ")
        try:
            t.populateDeck(name)
            gotIt = True
        except OSError:
            print("Cant open that one")
    t.rigGame()
    t.dealGame()
    t.displayTable()
    # 24 left so 8 times
    for i in range(8):
        t.drawThree()
        t.displayTable()
    while t.playPileToFoundation():
        t.displayTable()
    while not t.gameWon():
        for i in range(7):
            #print("trying", i)
            if t.columnToFoundation(i):
                t.displayTable()
    print("WINNER!")
    print("Thanks for playing. Goodbye...")


main()
