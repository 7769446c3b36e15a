# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author: the solgrade project (model answer; do not give this to students)
# Collaborators/References: none

COLUMN_COUNT = 7
CARDS_PER_DRAW = 3
EMPTY_PILE = "--"


class CardNode:
    """A playing card that can be linked into a doubly linked list."""

    VALID_SUITS = ["D", "S", "H", "C"]
    VALID_RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K"]

    def __init__(self, rank, suit, faceUp=True):
        """Make an unlinked card. The rank and suit may be in either letter case."""
        assert isinstance(rank, str) and rank.upper() in self.VALID_RANKS, "unknown rank"
        assert isinstance(suit, str) and suit.upper() in self.VALID_SUITS, "unknown suit"
        assert isinstance(faceUp, bool), "faceUp must be True or False"
        self.__rank = rank.upper()
        self.__suit = suit.upper()
        self.__faceUp = faceUp
        self.__next = None
        self.__previous = None

    def getRank(self):
        """Return the rank, one character."""
        return self.__rank

    def getSuit(self):
        """Return the suit, one character."""
        return self.__suit

    def isFaceUp(self):
        """Return True if the card is showing."""
        return self.__faceUp

    def turnOver(self):
        """Flip the card."""
        self.__faceUp = not self.__faceUp

    def getNext(self):
        """Return the neighbour towards the tail, or None."""
        return self.__next

    def getPrevious(self):
        """Return the neighbour towards the head, or None."""
        return self.__previous

    def setNext(self, newNext):
        """Link a card, or None, after this one."""
        assert newNext is None or isinstance(newNext, CardNode), "not a CardNode or None"
        self.__next = newNext

    def setPrevious(self, newPrevious):
        """Link a card, or None, before this one."""
        assert newPrevious is None or isinstance(newPrevious, CardNode), "not a CardNode or None"
        self.__previous = newPrevious

    def __str__(self):
        """Return the card as it looks on the table."""
        if self.__faceUp:
            return "[ " + self.__rank + self.__suit + " ]"
        return "[ ]"

    def __lt__(self, anotherCardNode):
        """Return True if this card is lower, by rank and then by suit."""
        return sortingKey(self) < sortingKey(anotherCardNode)

    def __gt__(self, anotherCardNode):
        """Return True if this card is higher, by rank and then by suit."""
        return sortingKey(self) > sortingKey(anotherCardNode)

    def isPreviousRank(self, anotherCardNode):
        """Return True if this card's rank is exactly one below the other's."""
        ownPlace = self.VALID_RANKS.index(self.__rank)
        return ownPlace + 1 == self.VALID_RANKS.index(anotherCardNode.getRank())


def sortingKey(card):
    """Return the places of a card's rank and suit in their ascending orders."""
    return card.VALID_RANKS.index(card.getRank()), card.VALID_SUITS.index(card.getSuit())


class CardList:
    """A doubly linked list of cards."""

    def __init__(self):
        """Make an empty list."""
        self.__head = None
        self.__tail = None
        self.__size = 0

    def getHead(self):
        """Return the first card, or None."""
        return self.__head

    def getTail(self):
        """Return the last card, or None."""
        return self.__tail

    def getSize(self):
        """Return the number of cards."""
        return self.__size

    def add(self, cardNode):
        """Put a card at the head, forgetting its old links."""
        cardNode.setPrevious(None)
        cardNode.setNext(self.__head)
        if self.__head is None:
            self.__tail = cardNode
        else:
            self.__head.setPrevious(cardNode)
        self.__head = cardNode
        self.__size += 1

    def append(self, cardNode):
        """Put a card at the tail, forgetting its old links."""
        cardNode.setNext(None)
        cardNode.setPrevious(self.__tail)
        if self.__tail is None:
            self.__head = cardNode
        else:
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size += 1

    def pop(self):
        """Remove and return the card at the tail. The list must not be empty."""
        assert self.__size > 0, "cannot pop from an empty list"
        card = self.__tail
        self.__tail = card.getPrevious()
        if self.__tail is None:
            self.__head = None
        else:
            self.__tail.setNext(None)
        card.setPrevious(None)
        self.__size -= 1
        return card

    def sort(self):
        """Put the cards in ascending order from head to tail, by insertion sort."""
        card = self.__head
        self.__head = None
        self.__tail = None
        self.__size = 0
        while card is not None:
            # Inserting a card overwrites its links, so remember the rest first.
            following = card.getNext()
            lower = self.__tail
            while lower is not None and card < lower:
                lower = lower.getPrevious()
            if lower is None:
                self.add(card)
            elif lower is self.__tail:
                self.append(card)
            else:
                linkAfter(lower, card)
                self.__size += 1
            card = following

    def __str__(self):
        """Return the cards, head first, between two bars."""
        faces = []
        card = self.__head
        while card is not None:
            faces.append(str(card))
            card = card.getNext()
        return "| " + " ".join(faces) + " |"


def linkAfter(lower, card):
    """Link a card between another card and that card's next neighbour."""
    higher = lower.getNext()
    card.setPrevious(lower)
    card.setNext(higher)
    lower.setNext(card)
    higher.setPrevious(card)


class CardStack:
    """A foundation pile. Its top is the tail of its list."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        top = self.__cards.getTail()
        if top is not None and not top.isPreviousRank(card):
            return False
        self.__cards.append(card)
        return True

    def pop(self):
        """Remove and return the top card. The stack must not be empty."""
        return self.__cards.pop()

    def peak(self):
        """Return the top card, or None if the stack is empty."""
        return self.__cards.getTail()

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        return self.__cards.getSize() == 0

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        return showTop(self.__cards)


def showTop(cards):
    """Return the card at the tail of a list as text, or two dashes."""
    if cards.getSize() == 0:
        return EMPTY_PILE
    return str(cards.getTail())


class Table:
    """The deck, the playing pile, four foundations and seven columns."""

    def __init__(self):
        """Make a table with no cards on it."""
        self.__deck = CardList()
        self.__playingPile = CardList()
        self.__clubs = CardStack()
        self.__hearts = CardStack()
        self.__spades = CardStack()
        self.__diamonds = CardStack()
        self.__columns = [CardList() for _ in range(7)]

    def populateDeck(self, filename):
        """Read the deck, face down. The file's first line is the top: the tail."""
        with open(filename) as deckFile:
            for line in deckFile:
                name = line.strip()
                self.__deck.add(CardNode(name[0], name[1], False))

    def rigGame(self):
        """Sort the deck, so that the highest cards are dealt first."""
        self.__deck.sort()

    def dealGame(self):
        """Deal the columns row by row, with the last card of each face up."""
        for row in range(COLUMN_COUNT):
            for index in range(row, COLUMN_COUNT):
                card = self.__deck.pop()
                # The first card of a row is the last that its column gets.
                if index == row:
                    card.turnOver()
                self.__columns[index].append(card)

    def drawThree(self):
        """Turn three cards from the deck onto the playing pile."""
        print("Dealing three cards to playing pile...")
        for _ in range(CARDS_PER_DRAW):
            card = self.__deck.pop()
            card.turnOver()
            self.__playingPile.append(card)

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        foundations = [self.__diamonds, self.__spades, self.__hearts, self.__clubs]
        return moveToFoundation(self.__playingPile, foundations, "playing pile")

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        foundations = [self.__diamonds, self.__spades, self.__hearts, self.__clubs]
        column = self.__columns[fromIndex]
        if not moveToFoundation(column, foundations, "column " + str(fromIndex)):
            return False
        if column.getSize() > 0:
            column.getTail().turnOver()
        return True

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        print("Foundation Piles:")
        print(self.__clubs, self.__hearts, self.__spades, self.__diamonds, sep=", ")
        print("\nBoard:")
        for index in range(COLUMN_COUNT):
            print("Column " + str(index) + ":", self.__columns[index])
        print("\nPlaying Cards:")
        print(showTop(self.__playingPile))

    def gameWon(self):
        """Return True if every card is on a foundation."""
        # Foundations are built up from the ace, so a king on top means a whole suit.
        for foundation in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:
            top = foundation.peak()
            if top is None or top.getRank() != top.VALID_RANKS[-1]:
                return False
        return True


def moveToFoundation(cards, foundations, place):
    """Move a list's tail card to its foundation (given as D, S, H, C) if it is next."""
    card = cards.getTail()
    if card is None:
        return False
    foundation = foundations["DSHC".index(card.getSuit())]
    # push takes any card on an empty stack, so the ace rule is kept here.
    if foundation.isEmpty() and card.getRank() != card.VALID_RANKS[0]:
        return False
    # The card leaves its list first, because push overwrites its links.
    cards.pop()
    if not foundation.push(card):
        cards.append(card)
        return False
    print("Moving", card, "from", place, "to foundation pile...")
    return True


def testCardNode():
    """Check the comparisons between cards."""
    ten = CardNode("T", "C")
    jack = CardNode("J", "D")
    assert ten < jack and jack > ten
    assert ten.isPreviousRank(jack) and not jack.isPreviousRank(ten)


def testCardList():
    """Check sorting, printing and popping."""
    cards = CardList()
    for rank in "K2A":
        cards.append(CardNode(rank, "H"))
    cards.sort()
    assert str(cards) == "| [ AH ] [ 2H ] [ KH ] |"
    assert cards.pop().getRank() == "K"


def testCardStack():
    """Check that a stack takes only the next rank."""
    stack = CardStack()
    assert stack.isEmpty() and str(stack) == EMPTY_PILE
    assert stack.push(CardNode("A", "S"))
    assert not stack.push(CardNode("3", "S"))
    assert stack.peak() is stack.pop()


def testTable():
    """Check the first moves of a rigged game."""
    table = Table()
    table.populateDeck("startDeck.txt")
    table.rigGame()
    table.dealGame()
    table.drawThree()
    table.displayTable()
    assert not table.playPileToFoundation()
    assert not table.columnToFoundation(0)
    assert not table.gameWon()


if __name__ == "__main__":
    testCardNode()
    testCardList()
    testCardStack()
    testTable()
