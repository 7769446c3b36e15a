# Name: Student D
# Collaborators: nobody
from riggedSolitaire import *

LINE = "-------------------------"

def board(tbl):
    # prints everything
    print()
    tbl.displayTable()
    print()
    print(LINE)

def setup():
    # file stuff
    tbl = Table()
    try:
        tbl.populateDeck(input("Please enter the file you wish to use to initialize your deck: "))
    except OSError:
        print("Bad file name")
        return setup()
    return tbl

def main():
    print("******************\nKlondike Solitaire\n******************")
    myTable = setup()
    myTable.rigGame()
    myTable.dealGame()
    board(myTable)
    inDeck = 24
    while inDeck > 0:
        print("Dealing three cards to playing pile...")
        myTable.drawThree()
        inDeck -= 3
        board(myTable)
    for go in range(24):
        if myTable.playPileToFoundation():
            board(myTable)
    keepGoing = True
    while keepGoing:
        keepGoing = False
        for idx in [0, 1, 2, 3, 4, 5, 6]:
            if myTable.columnToFoundation(idx):
                keepGoing = True
                board(myTable)
    if myTable.gameWon():
        print("WINNER!")
    else:
        print("you lost??")
    print("Thanks for playing. Goodbye...")

if __name__ == "__main__":
    main()
