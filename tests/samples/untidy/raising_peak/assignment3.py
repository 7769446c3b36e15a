# Solitaire main
# Author: Student C
# Collaborators/References: none

from riggedSolitaire import *

LINE = "-------------------------"

print("******************")
print("Klondike Solitaire")
print("******************")

myTable = Table()
opened = 0
while opened == 0:
    try:
        myTable.populateDeck(input("Please enter the file you wish to use to initialize your deck: "))
        opened = 1
    except OSError as e:
        print("Error:", e)

myTable.rigGame()
myTable.dealGame()
myTable.displayTable()
print(LINE)

# draw until it errors
try:
    while True:
        myTable.drawThree()
        print("Dealing three cards to playing pile...")
        myTable.displayTable()
        print(LINE)
except IndexError:
    pass  # deck is done

# same for the pile
try:
    while myTable.playPileToFoundation():
        myTable.displayTable()
        print(LINE)
except IndexError:
    pass  # pile is done

while not myTable.gameWon():
    for k in [0, 1, 2, 3, 4, 5, 6]:
        try:
            if myTable.columnToFoundation(k):
                myTable.displayTable()
                print(LINE)
        except IndexError:
            # print("col", k, "empty")
            pass

print("WINNER!")
print("Thanks for playing. Goodbye...")
