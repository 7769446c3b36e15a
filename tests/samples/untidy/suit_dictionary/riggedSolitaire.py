# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author: Student D
# Collaborators/References: Student E (talked about the sort only)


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
        vals = {"A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "T": 10, "J": 11, "Q": 12, "K": 13}
        suitVals = {"D": 1, "S": 2, "H": 3, "C": 4}
        if self.__rank == anotherCardNode.__rank:
            return suitVals[self.__suit] < suitVals[anotherCardNode.__suit]
        return vals[self.__rank] < vals[anotherCardNode.__rank]

    def __gt__(self, anotherCardNode):
        """Return True if this card is higher, by rank and then by suit."""
        if self.__rank == anotherCardNode.__rank:
            return CardNode.VALID_SUITS.index(self.__suit) > CardNode.VALID_SUITS.index(anotherCardNode.__suit)
        return CardNode.VALID_RANKS.index(self.__rank) > CardNode.VALID_RANKS.index(anotherCardNode.__rank)

    def isPreviousRank(self, anotherCardNode):
        """Return True if this card's rank is exactly one below the other's."""
        if self.__rank == "K":
            return False  # was getting an IndexError
        spot = CardNode.VALID_RANKS.index(self.__rank)
        return CardNode.VALID_RANKS[spot + 1] == anotherCardNode.__rank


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
        assert self.__size > 0, "list is empty"
        last = self.__tail
        secondLast = last.getPrevious()
        if secondLast is None:
            self.__head = None
        else:
            secondLast.setNext(None)
        self.__tail = secondLast
        self.__size -= 1
        return last

    def sort(self):
        """Put the cards in ascending order from head to tail, by insertion sort."""
        # start over with an empty list and insert the old cards one at a time
        todo = self.__head
        self.__head = None
        self.__tail = None
        self.__size = 0
        while todo is not None:
            card = todo
            todo = todo.getNext()
            place = self.__head
            while place is not None and place < card:
                place = place.getNext()
            if place is None:
                self.append(card)
            elif place is self.__head:
                self.add(card)
            else:
                left = place.getPrevious()
                left.setNext(card)
                card.setPrevious(left)
                card.setNext(place)
                place.setPrevious(card)
                self.__size += 1  # middle

    def __str__(self):
        """Return the cards, head first, between two bars."""
        if self.__head is None:
            return "|  |"
        out = "|"
        walker = self.__head
        while walker is not None:
            out += " " + str(walker)
            walker = walker.getNext()
        return out + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        if self.isEmpty() or self.peak().isPreviousRank(card):
            self.__cards.append(card)
            return True
        else:
            return False

    def pop(self):
        """Remove and return the top card."""
        return self.__cards.pop()

    def peak(self):
        """Return the top card, leaving it in place."""
        assert not self.isEmpty(), "stack is empty"
        return self.__cards.getTail()

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        return self.__cards.getHead() is None

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        text = "--"
        if not self.isEmpty():
            text = str(self.peak())
        return text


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
        # not allowed to change __init__ so my variables go here
        self.__bySuit = {"C": self.__clubs, "H": self.__hearts, "S": self.__spades, "D": self.__diamonds}
        self.__cardsLeft = 52
        for row in range(7):
            for column in range(7):
                if column >= row:
                    self.__columns[column].append(self.__deck.pop())
        for pile in self.__columns:
            pile.getTail().turnOver()

    def drawThree(self):
        """Turn three cards from the deck onto the playing pile."""
        if self.__deck.getSize() < 3:
            raise IndexError("deck is done")
        howMany = 0
        while howMany < 3:
            newCard = self.__deck.pop()
            newCard.turnOver()
            self.__playingPile.add(newCard)  # head = top
            howMany += 1

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        top = self.__playingPile.getHead()
        if top is None:
            return False
        goal = self.__bySuit[top.getSuit()]
        if goal.isEmpty() and top.getRank() != "A":
            return False
        # pushing the real one wrecked my links so push a copy
        if not goal.push(CardNode(top.getRank(), top.getSuit())):
            return False
        # cant pop the head so move all the others to a new list
        rest = CardList()
        for n in range(self.__playingPile.getSize() - 1):
            rest.add(self.__playingPile.pop())
        self.__playingPile = rest
        self.__cardsLeft -= 1
        print("Moving {} from playing pile to foundation pile...".format(top))
        return True

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        theColumn = self.__columns[fromIndex]
        if theColumn.getSize() == 0:
            return False
        bottom = theColumn.pop()
        target = self.__bySuit[bottom.getSuit()]
        allowed = True
        if target.isEmpty() and bottom.getRank() != "A":
            allowed = False
        if allowed and target.push(bottom):
            self.__cardsLeft = self.__cardsLeft - 1
            #print("LEFT", self.__cardsLeft)
            if theColumn.getSize() != 0:
                theColumn.getTail().turnOver()
            print("Moving {} from column {} to foundation pile...".format(bottom, fromIndex))
            return True
        theColumn.append(bottom)
        return False

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        print("Foundation Piles:")
        print("{}, {}, {}, {}".format(self.__clubs, self.__hearts, self.__spades, self.__diamonds))
        print("")
        print("Board:")
        for num in range(len(self.__columns)):
            print("Column {}: {}".format(num, self.__columns[num]))
        print("")
        print("Playing Cards:")
        if self.__playingPile.getSize() > 0:
            print(self.__playingPile.getHead())
        else:
            print("--")

    def gameWon(self):
        """Return True if every card is on a foundation."""
        if self.__cardsLeft == 0:
            return True
        return False


def testCardNode():
    """Test the CardNode class."""
    assert CardNode("A", "S") < CardNode("A", "H")
    assert not CardNode("K", "S").isPreviousRank(CardNode("A", "S"))


def testCardList():
    """Test the CardList class."""
    cards = CardList()
    cards.add(CardNode("4", "D"))
    assert str(cards) == "| [ 4D ] |"


def testCardStack():
    """Test the CardStack class."""
    stack = CardStack()
    # TO DO: add your own tests


def testTable():
    """Test the Table class."""
    table = Table()
    # tested this with assignment3.py


if __name__ == "__main__":
    testCardNode()
    testCardList()
