"""The names that the assignment's handout and starter fix. Workers import this too."""

LIBRARY = "riggedSolitaire.py"
PROGRAM = "assignment3.py"
START_DECK = "startDeck.txt"

RANKS = "A23456789TJQK"
SUITS = "DSHC"
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)  # Ascending.
FOUNDATIONS = {"C": "clubs", "H": "hearts", "S": "spades", "D": "diamonds"}  # As displayed.
COLUMN_COUNT = 7

# A move is one of these, or a column's number as text.
DEAL, DRAW, PILE = "deal", "draw", "pile"
COLUMNS = tuple(str(index) for index in range(COLUMN_COUNT))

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
    "CardNode.VALID_SUITS",
    "CardNode.VALID_RANKS",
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

# A graft prints one of these where the method that it replaces might have printed something: a
# message with its spacing, a board with its spacing, blank or dashed lines, or the last lines.
MESSAGE_GAP, BOARD_GAP, SPACING_GAP, ENDING_GAP = GAPS = ("\ue000", "\ue001", "\ue002", "\ue003")

# How many parameters each member has, `self` included.
PARAMETER_COUNTS = (
    dict.fromkeys(PROVIDED, 1)
    | {"CardNode.__init__": 4, "CardNode.setNext": 2, "CardNode.setPrevious": 2}
    | {"CardList.add": 2, "CardList.append": 2, "Table.populateDeck": 2}
    | {member: 1 + len(names) for member, names in METHODS.items()}
)
