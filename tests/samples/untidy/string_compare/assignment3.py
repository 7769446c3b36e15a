# Written by Student F
# References: none
from riggedSolitaire import Table

# runs the game, the table does most of the printing
def play():
    title = "Klondike Solitaire"
    print("*" * len(title))
    print(title)
    print("*" * len(title))
    T = Table()
    status = "bad"
    while status == "bad":
        try:
            f = input("Please enter the file you wish to use to initialize your deck: ")
            T.populateDeck(f)
            status = "good"
        except OSError as e:
            print(e)
    T.rigGame()
    T.dealGame()
    while T.drawThree():
        pass
    while T.playPileToFoundation():
        pass
    turn = 0
    while T.gameWon() != True:
        T.columnToFoundation(turn % 7)
        turn += 1
    print("WINNER!")
    print("Thanks for playing. Goodbye...")

play()
