# Assignment 3 - rigged solitaire classes
# Author: Student A
# Collaborators/References: none, just the lecture slides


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
        # less than, rank first and then the suit
        r1 = self.VALID_RANKS.index(self.__rank)
        r2 = self.VALID_RANKS.index(anotherCardNode.getRank())
        s1 = self.VALID_SUITS.index(self.__suit)
        s2 = self.VALID_SUITS.index(anotherCardNode.getSuit())
        if r1 < r2:
            return True
        elif r1 == r2 and s1 < s2:
            return True
        else:
            return False

    def __gt__(self, anotherCardNode):
        # same thing but backwards
        r1 = self.VALID_RANKS.index(self.__rank)
        r2 = self.VALID_RANKS.index(anotherCardNode.getRank())
        s1 = self.VALID_SUITS.index(self.__suit)
        s2 = self.VALID_SUITS.index(anotherCardNode.getSuit())
        if r1 > r2:
            return True
        elif r1 == r2 and s1 > s2:
            return True
        else:
            return False

    def isPreviousRank(self, anotherCardNode):
        mine = self.VALID_RANKS.index(self.__rank)
        theirs = self.VALID_RANKS.index(anotherCardNode.getRank())
        #print(mine, theirs)
        if mine + 1 == theirs:
            return True
        return False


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
        # takes off the last one
        if self.__size == 0:
            return None
        temp = self.__tail
        if self.__size == 1:
            self.__head = None
            self.__tail = None
        else:
            self.__tail = temp.getPrevious()
            self.__tail.setNext(None)
        self.__size = self.__size - 1
        return temp

    def sort(self):
        # insertion sort (drew this out on paper)
        if self.__size > 1:
            cur = self.__head.getNext()
            while cur != None:
                nxt = cur.getNext()
                spot = cur.getPrevious()
                while spot != None and cur < spot:
                    spot = spot.getPrevious()
                if spot != cur.getPrevious():
                    # unhook it
                    cur.getPrevious().setNext(nxt)
                    if nxt != None:
                        nxt.setPrevious(cur.getPrevious())
                    else:
                        self.__tail = cur.getPrevious()
                    # hook it back in
                    if spot == None:
                        cur.setPrevious(None)
                        cur.setNext(self.__head)
                        self.__head.setPrevious(cur)
                        self.__head = cur
                    else:
                        cur.setPrevious(spot)
                        cur.setNext(spot.getNext())
                        spot.getNext().setPrevious(cur)
                        spot.setNext(cur)
                #print("after one pass", self)
                cur = nxt

    def __str__(self):
        s = "| "
        c = self.__head
        while c != None:
            s = s + str(c)
            if c.getNext() != None:
                s = s + " "
            c = c.getNext()
        return s + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        # only goes on if its the next rank
        if self.__cards.getSize() == 0:
            self.__cards.append(card)
            return True
        if self.__cards.getTail().isPreviousRank(card):
            self.__cards.append(card)
            return True
        return False

    def pop(self):
        return self.__cards.pop()

    def peak(self):
        return self.__cards.getTail()

    def isEmpty(self):
        if self.__cards.getSize() == 0:
            return True
        else:
            return False

    def __str__(self):
        if self.isEmpty():
            return "--"
        return str(self.peak())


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
        self.__lastMessage = ""  # i added this

    def populateDeck(self, filename):
        """Read the deck, face down. The file's first line is the top: the tail."""
        with open(filename) as deckFile:
            for line in deckFile:
                name = line.strip()
                self.__deck.add(CardNode(name[0], name[1], False))

    def rigGame(self):
        # cheat :)
        self.__deck.sort()

    def dealGame(self):
        for row in range(7):
            for col in range(row, 7):
                c = self.__deck.pop()
                if col == row:
                    c.turnOver()
                self.__columns[col].append(c)

    def drawThree(self):
        # 3 cards from deck to the pile
        for i in range(3):
            drawn = self.__deck.pop()
            drawn.turnOver()
            self.__playingPile.append(drawn)
        self.__lastMessage = "Dealing three cards to playing pile..."

    def playPileToFoundation(self):
        # the message gets saved so displayTable can say it
        if self.__playingPile.getSize() == 0:
            return False
        card = self.__playingPile.getTail()
        piles = {"C": self.__clubs, "H": self.__hearts, "S": self.__spades, "D": self.__diamonds}
        f = piles[card.getSuit()]
        if f.isEmpty():
            ok = card.getRank() == "A"
        else:
            ok = f.peak().isPreviousRank(card)
        if ok == True:
            f.push(self.__playingPile.pop())
            self.__lastMessage = "Moving " + str(card) + " from playing pile to foundation pile..."
        return ok

    def columnToFoundation(self, fromIndex):
        # copied from above mostly
        col = self.__columns[fromIndex]
        if col.getSize() == 0:
            return False
        card = col.getTail()
        piles = {"C": self.__clubs, "H": self.__hearts, "S": self.__spades, "D": self.__diamonds}
        f = piles[card.getSuit()]
        if f.isEmpty():
            ok2 = card.getRank() == "A"
        else:
            ok2 = f.peak().isPreviousRank(card)
        if ok2 == True:
            f.push(col.pop())
            if col.getSize() > 0:
                col.getTail().turnOver()
            self.__lastMessage = "Moving " + str(card) + " from column " + str(fromIndex) + " to foundation pile..."
        return ok2

    def displayTable(self):
        # says what just happened and then shows everything
        if self.__lastMessage != "":
            print(self.__lastMessage)
            self.__lastMessage = ""
        print()
        print("Foundation Piles:")
        print(str(self.__clubs) + ", " + str(self.__hearts) + ", " + str(self.__spades) + ", " + str(self.__diamonds))
        print()
        print("Board:")
        for i in range(7):
            print("Column " + str(i) + ": " + str(self.__columns[i]))
        print()
        print("Playing Cards:")
        if self.__playingPile.getSize() == 0:
            print("--")
        else:
            print(self.__playingPile.getTail())
        print()
        print("-------------------------")

    def gameWon(self):
        kings = 0
        for f in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:
            if not f.isEmpty() and f.peak().getRank() == "K":
                kings = kings + 1
        return kings == 4


def testCardNode():
    a = CardNode("A", "S")
    b = CardNode("2", "d")
    print(a < b, "should be True")
    print(a > b, "should be False")
    print(a.isPreviousRank(b), "should be True")


def testCardList():
    l = CardList()
    l.append(CardNode("9", "H"))
    l.append(CardNode("3", "C"))
    l.sort()
    print(l, "3 should be first")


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
