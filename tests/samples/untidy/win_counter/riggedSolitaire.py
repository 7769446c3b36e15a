# riggedSolitaire.py
# Author: Student B
# Collaborators/References: asked a TA about linked lists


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

    # every card gets a number, the smaller number is the smaller card
    def __lt__(self, anotherCardNode):
        me = CardNode.VALID_RANKS.index(self.getRank()) * 4 + CardNode.VALID_SUITS.index(self.getSuit())
        you = CardNode.VALID_RANKS.index(anotherCardNode.getRank()) * 4 + CardNode.VALID_SUITS.index(anotherCardNode.getSuit())
        return me < you

    # just flip it around
    def __gt__(self, anotherCardNode):
        return anotherCardNode < self

    # one rank lower?
    def isPreviousRank(self, anotherCardNode):
        order = "A23456789TJQK"
        diff = order.find(anotherCardNode.getRank()) - order.find(self.getRank())
        return diff == 1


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

    # remove tail
    def pop(self):
        assert self.__size > 0, "nothing to pop"
        old = self.__tail
        self.__tail = old.getPrevious()
        if self.__tail == None:
            self.__head = None
        else:
            self.__tail.setNext(None)
        old.setPrevious(None)
        self.__size -= 1
        return old

    # insertion sort like in the lab, links were too confusing so it goes in a normal list
    def sort(self):
        aList = []
        node = self.__head
        while node != None:
            aList.append(node)
            node = node.getNext()
        for index in range(1, len(aList)):
            key = aList[index]
            pos = index
            while pos > 0 and aList[pos - 1] > key:
                aList[pos] = aList[pos - 1]
                pos = pos - 1
            aList[pos] = key
        # print(len(aList))  # 52 good
        self.__head = None
        self.__tail = None
        self.__size = 0
        for thing in aList:
            self.append(thing)

    # string
    def __str__(self):
        bits = []
        node = self.getHead()
        for i in range(self.getSize()):
            bits.append(str(node))
            node = node.getNext()
        return "| " + " ".join(bits) + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    # push if allowed
    def push(self, card):
        worked = False
        if self.isEmpty() or self.peak().isPreviousRank(card):
            self.__cards.append(card)
            worked = True
        return worked

    # pop
    def pop(self):
        x = self.__cards.pop()
        return x

    # look at top
    def peak(self):
        x = self.__cards.getTail()
        return x

    # empty or not
    def isEmpty(self):
        return self.__cards.getSize() == 0

    def __str__(self):
        if self.__cards.getSize() == 0:
            out = "--"
        else:
            out = str(self.__cards.getTail())
        return out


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
        self.__cardsHome = 0  # how many made it to the foundations

    # finds the foundation for a card
    def __whichOne(self, c):
        both = [self.__diamonds, self.__spades, self.__hearts, self.__clubs]
        return both[CardNode.VALID_SUITS.index(c.getSuit())]

    def populateDeck(self, filename):
        """Read the deck, face down. The file's first line is the top: the tail."""
        with open(filename) as deckFile:
            for line in deckFile:
                name = line.strip()
                self.__deck.add(CardNode(name[0], name[1], False))

    # sorts deck
    def rigGame(self):
        self.__deck.sort()
        # print(self.__deck)

    # deals the 28 cards
    def dealGame(self):
        start = 0
        while start < 7:
            first = True
            for j in range(start, 7):
                card = self.__deck.pop()
                if first:
                    card.turnOver()
                    first = False
                self.__columns[j].append(card)
            start += 1

    # draws 3
    def drawThree(self):
        print("Dealing three cards to playing pile...")
        one = self.__deck.pop()
        two = self.__deck.pop()
        three = self.__deck.pop()
        one.turnOver()
        two.turnOver()
        three.turnOver()
        self.__playingPile.append(one)
        self.__playingPile.append(two)
        self.__playingPile.append(three)

    # pile -> foundation, and counts it
    def playPileToFoundation(self):
        if self.__playingPile.getSize() == 0:
            return False
        top = self.__playingPile.getTail()
        dest = self.__whichOne(top)
        if dest.isEmpty() and top.getRank() != "A":
            return False
        if not dest.isEmpty() and not dest.peak().isPreviousRank(top):
            return False
        self.__playingPile.pop()
        dest.push(top)
        self.__cardsHome += 1
        print("Moving %s from playing pile to foundation pile..." % top)
        return True

    # column -> foundation, and counts it
    def columnToFoundation(self, fromIndex):
        if self.__columns[fromIndex].getSize() == 0:
            return False
        last = self.__columns[fromIndex].getTail()
        dest = self.__whichOne(last)
        if dest.isEmpty() and last.getRank() != "A":
            return False
        if not dest.isEmpty() and not dest.peak().isPreviousRank(last):
            return False
        self.__columns[fromIndex].pop()
        dest.push(last)
        self.__cardsHome = self.__cardsHome + 1
        if self.__columns[fromIndex].getSize() != 0:
            self.__columns[fromIndex].getTail().turnOver()
        print("Moving %s from column %d to foundation pile..." % (last, fromIndex))
        return True

    # prints it all
    def displayTable(self):
        print("\nFoundation Piles:")
        print(self.__clubs, self.__hearts, self.__spades, self.__diamonds, sep=", ")
        print("\nBoard:")
        n = 0
        for column in self.__columns:
            print("Column %d: %s" % (n, column))
            n += 1
        print("\nPlaying Cards:")
        if self.__playingPile.getSize() > 0:
            print(self.__playingPile.getTail())
        else:
            print("--")

    # won when all of them got counted
    def gameWon(self):
        # print("DEBUG", self.__cardsHome)
        if self.__cardsHome == 52:
            return True
        else:
            return False


def testCardNode():
    """Test the CardNode class."""
    card = CardNode("A", "S")
    print(card)
    # TO DO: add your own tests


def testCardList():
    """Test the CardList class."""
    cards = CardList()
    # TO DO: add your own tests


# stack tests
def testCardStack():
    s = CardStack()
    assert s.isEmpty()
    assert s.push(CardNode("A", "H"))
    assert not s.push(CardNode("5", "H"))
    print("stack ok")


def testTable():
    """Test the Table class."""
    table = Table()
    # TO DO: add your own tests


if __name__ == "__main__":
    testCardNode()
