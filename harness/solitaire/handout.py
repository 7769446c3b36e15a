"""The names that the assignment's handout and starter fix."""

from harness.model.submission import Handout, RequiredFile

LIBRARY = "riggedSolitaire.py"
PROGRAM = "assignment3.py"
START_DECK = "startDeck.txt"

HANDOUT = Handout(
    required=(
        RequiredFile(LIBRARY, (r"(?m)^\s*class\s+(CardNode|CardList|CardStack|Table)\b",)),
        RequiredFile(PROGRAM, (r"\.populateDeck\s*\(", r"Klondike Solitaire", r"WINNER!")),
    ),
    never_extra=("startdeck*.txt", "sampleoutput*.txt", "*.pyz", "testdeck.txt"),
)

CLASSES = ("CardNode", "CardList", "CardStack", "Table")

# The methods that students write, in the handout's order, with their parameters after `self`.
METHODS: dict[str, tuple[str, ...]] = {
    "CardNode.__lt__": ("anotherCardNode",),
    "CardNode.__gt__": ("anotherCardNode",),
    "CardNode.isPreviousRank": ("anotherCardNode",),
    "CardList.pop": (),
    "CardList.sort": (),
    "CardList.__str__": (),
    "CardStack.push": ("card",),
    "CardStack.pop": (),
    "CardStack.peak": (),
    "CardStack.isEmpty": (),
    "CardStack.__str__": (),
    "Table.rigGame": (),
    "Table.dealGame": (),
    "Table.drawThree": (),
    "Table.playPileToFoundation": (),
    "Table.columnToFoundation": ("fromIndex",),
    "Table.displayTable": (),
    "Table.gameWon": (),
}

PROVIDED = (
    "CardNode.__init__",
    "CardNode.getRank",
    "CardNode.getSuit",
    "CardNode.isFaceUp",
    "CardNode.turnOver",
    "CardNode.getNext",
    "CardNode.getPrevious",
    "CardNode.setNext",
    "CardNode.setPrevious",
    "CardNode.__str__",
    "CardList.__init__",
    "CardList.getHead",
    "CardList.getTail",
    "CardList.getSize",
    "CardList.add",
    "CardList.append",
    "CardStack.__init__",
    "Table.__init__",
    "Table.populateDeck",
)

# The starter's private attributes, without their leading underscores.
ATTRIBUTES: dict[str, tuple[str, ...]] = {
    "CardNode": ("rank", "suit", "faceUp", "next", "previous"),
    "CardList": ("head", "tail", "size"),
    "CardStack": ("cards",),
    "Table": ("deck", "playingPile", "clubs", "hearts", "spades", "diamonds", "columns"),
}

TEST_FUNCTIONS = tuple(f"test{name}" for name in CLASSES)
