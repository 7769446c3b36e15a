# Author: Student C
# Collaborators/References: none
import riggedSolitaire

print("******************")
print("Klondike Solitaire")
print("******************")
game = riggedSolitaire.Table()
opened = 0
while opened == 0:
    name = input("Please enter the file you wish to use to initialize your deck: ")
    try:
        game.populateDeck(name)
    except OSError:
        print("that file didnt work, try again")
    else:
        opened = 1
game.rigGame()
game.dealGame()
game.displayTable()
# deck
more = game.drawThree()
while more == True:
    print("Dealing three cards to playing pile...")
    game.displayTable()
    more = game.drawThree()
# pile
moved = game.playPileToFoundation()
while moved == True:
    game.displayTable()
    moved = game.playPileToFoundation()
# columns
i = 0
done = game.gameWon()
while done == False:
    result = game.columnToFoundation(i)
    # print(i, result)
    if result == True:
        game.displayTable()
    i = i + 1
    if i == 7:
        i = 0
    done = game.gameWon()
if done == True:
    print("WINNER!")
print("Thanks for playing. Goodbye...")
