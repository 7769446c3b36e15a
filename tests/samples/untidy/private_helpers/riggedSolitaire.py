# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author: Student B
# Collaborators/References: lecture slides on linked lists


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
        """Return True if this card is higher, by rank and then by suit."""
        # just less than but backwards
        return anotherCardNode < self

    def isPreviousRank(self, anotherCardNode):
        """Return True if this card's rank is exactly one below the other's."""
        mine = self.VALID_RANKS.index(self.__rank)
        theirs = self.VALID_RANKS.index(anotherCardNode.getRank())
        if theirs - mine == 1:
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
        """Remove and return the card at the tail."""
        if self.__size == 0:
            raise Exception("nothing to pop")
        old = self.__tail
        if self.__size == 1:
            self.__head = None
            self.__tail = None
        else:
            self.__tail = old.getPrevious()
            self.__tail.setNext(None)
        self.__size = self.__size - 1
        return old

    # a is right before b, afterwards b is right before a (drew this on paper)
    def __swap(self, a, b):
        before = a.getPrevious()
        after = b.getNext()
        if before != None:
            before.setNext(b)
        else:
            self.__head = b
        if after != None:
            after.setPrevious(a)
        else:
            self.__tail = a
        b.setPrevious(before)
        b.setNext(a)
        a.setPrevious(b)
        a.setNext(after)

    # insertion sort
    def sort(self):
        cur = self.__head
        while cur != None:
            nxt = cur.getNext()
            while cur.getPrevious() != None and cur.getPrevious() > cur:
                self.__swap(cur.getPrevious(), cur)
                #print("swapped", self)
            cur = nxt

    def __str__(self):
        """Return the cards, head first, between two bars."""
        s = "| "
        n = self.__head
        while n != None:
            s = s + str(n)
            if n.getNext() != None:
                s = s + " "
            n = n.getNext()
        s = s + " |"
        return s


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        ok = False
        if self.isEmpty():
            ok = True
        elif self.peak().isPreviousRank(card):
            ok = True
        if ok == True:
            self.__cards.append(card)
        return ok

    def pop(self):
        """Remove and return the top card."""
        return self.__cards.pop()

    def peak(self):
        """Return the top card, leaving it in place."""
        return self.__cards.getTail()

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        return self.__cards.getSize() == 0

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        if self.isEmpty():
            return "--"
        else:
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
        for i in range(7):
            for j in range(i, 7):
                c = self.__deck.pop()
                if i == j:
                    c.turnOver()
                self.__columns[j].append(c)
        #print(self.__deck.getSize())  # should be 24

    def drawThree(self):
        """Turn three cards from the deck onto the playing pile."""
        for k in range(3):
            drawn = self.__deck.pop()
            drawn.turnOver()
            self.__playingPile.append(drawn)

    # helper, gives back the foundation that goes with the card
    def __whichStack(self, card):
        if card.getSuit() == "C":
            return self.__clubs
        elif card.getSuit() == "H":
            return self.__hearts
        elif card.getSuit() == "S":
            return self.__spades
        else:
            return self.__diamonds

    # helper for both of the moves so I dont write it twice
    def __tryMove(self, source, words):
        if source.getSize() == 0:
            return False
        card = source.pop()
        stack = self.__whichStack(card)
        if stack.isEmpty() and card.getRank() != "A":
            worked = False
        else:
            worked = stack.push(card)
        if worked:
            print("Moving " + str(card) + " from " + words + " to foundation pile...")
        else:
            source.append(card)  # put it back
        return worked

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        return self.__tryMove(self.__playingPile, "playing pile")

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        col = self.__columns[fromIndex]
        didIt = self.__tryMove(col, "column " + str(fromIndex))
        if didIt and col.getSize() > 0:
            if not col.getTail().isFaceUp():
                col.getTail().turnOver()
        return didIt

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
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

    def gameWon(self):
        """Return True if every card is on a foundation."""
        won = True
        for f in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:
            if f.isEmpty():
                won = False
            elif f.peak().getRank() != "K":
                won = False
        return won


def testCardNode():
    a = CardNode("A", "S")
    b = CardNode("2", "d")
    print(a < b, "should be True")
    print(a > b, "should be False")
    print(a.isPreviousRank(b), "should be True")


def testCardList():
    l = CardList()
    l.append(CardNode("9", "C"))
    l.append(CardNode("3", "H"))
    l.sort()
    print(l, "3H should be first")


def testCardStack():
    s = CardStack()
    print(s.push(CardNode("A", "C")), "should be True")
    print(s.push(CardNode("5", "C")), "should be False")


def testTable():
    t = Table()
    t.populateDeck("startDeck.txt")
    t.dealGame()
    t.displayTable()


if __name__ == "__main__":
    testCardNode()
    testCardList()
    testCardStack()
    #testTable()
