# Assignment 3, plays the game
# Author: Student D
# Collaborators/References: Student E

from riggedSolitaire import Table


def getTable():
    # asks again by calling itself
    tbl = Table()
    f = input("Please enter the file you wish to use to initialize your deck: ")
    try:
        tbl.populateDeck(f)
    except OSError:
        print("try again")
        return getTable()
    return tbl


def doStuff(tbl):
    tbl.rigGame()
    tbl.dealGame()
    tbl.displayTable()
    for n in range(24 // 3):
        tbl.drawThree()
        tbl.displayTable()
    for n in range(24):
        if tbl.playPileToFoundation():
            tbl.displayTable()
    stuck = False
    while not stuck:
        stuck = True
        for n in range(7):
            result = tbl.columnToFoundation(n)
            if result:
                stuck = False
                tbl.displayTable()


def main():
    stars = "*" * len("Klondike Solitaire")
    print(stars)
    print("Klondike Solitaire")
    print(stars)
    tbl = getTable()
    doStuff(tbl)
    if tbl.gameWon():
        print("WINNER!")
    print("Thanks for playing. Goodbye...")


main()
