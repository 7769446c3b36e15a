# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author:
# Collaborators/References:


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
        # TO DO
        pass

    def __gt__(self, anotherCardNode):
        """Return True if this card is higher, by rank and then by suit."""
        # TO DO
        pass

    def isPreviousRank(self, anotherCardNode):
        """Return True if this card's rank is exactly one below the other's."""
        # TO DO
        pass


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
        """Remove and return the card at the tail."""
        # TO DO
        pass

    def sort(self):
        """Put the cards in ascending order from head to tail, by insertion sort."""
        # TO DO
        pass

    def __str__(self):
        """Return the cards, head first, between two bars."""
        # TO DO
        pass


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        # TO DO
        pass

    def pop(self):
        """Remove and return the top card."""
        # TO DO
        pass

    def peak(self):
        """Return the top card, leaving it in place."""
        # TO DO
        pass

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        # TO DO
        pass

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        # TO DO
        pass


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
        # TO DO
        pass

    def dealGame(self):
        """Deal the columns row by row, with the last card of each face up."""
        # TO DO
        pass

    def drawThree(self):
        """Turn three cards from the deck onto the playing pile."""
        # TO DO
        pass

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        # TO DO
        pass

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        # TO DO
        pass

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        # TO DO
        pass

    def gameWon(self):
        """Return True if every card is on a foundation."""
        # TO DO
        pass


def testCardNode():
    """Test the CardNode class."""
    card = CardNode("A", "S")
    print(card)
    # TO DO: add your own tests


def testCardList():
    """Test the CardList class."""
    cards = CardList()
    # TO DO: add your own tests


def testCardStack():
    """Test the CardStack class."""
    stack = CardStack()
    # TO DO: add your own tests


def testTable():
    """Test the Table class."""
    table = Table()
    # TO DO: add your own tests


if __name__ == "__main__":
    testCardNode()
