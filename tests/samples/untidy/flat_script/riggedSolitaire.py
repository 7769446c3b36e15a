# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author: Student C
# Collaborators/References: asked the TA about pop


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
        # gives every card a number
        num1 = "A23456789TJQK".find(self.getRank()) * 4 + "DSHC".find(self.getSuit())
        num2 = "A23456789TJQK".find(anotherCardNode.getRank()) * 4 + "DSHC".find(anotherCardNode.getSuit())
        return num1 < num2

    def __gt__(self, anotherCardNode):
        # same as above
        n1 = "A23456789TJQK".find(self.getRank()) * 4 + "DSHC".find(self.getSuit())
        n2 = "A23456789TJQK".find(anotherCardNode.getRank()) * 4 + "DSHC".find(anotherCardNode.getSuit())
        return n1 > n2

    def isPreviousRank(self, anotherCardNode):
        # the two ranks have to be side by side in the string
        both = self.getRank() + anotherCardNode.getRank()
        return both in "A23456789TJQK"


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
        # None if theres nothing
        if self.__tail == None:
            return None
        temp = self.__tail
        self.__tail = temp.getPrevious()
        if self.__tail == None:
            self.__head = None
        else:
            self.__tail.setNext(None)
        temp.setPrevious(None)
        self.__size -= 1
        return temp

    def sort(self):
        # take them all out, insertion sort like in class, put them back in
        lst = []
        for i in range(self.__size):
            lst.append(self.pop())
        for i in range(1, len(lst)):
            key = lst[i]
            j = i - 1
            while j >= 0 and key < lst[j]:
                lst[j + 1] = lst[j]
                j = j - 1
            lst[j + 1] = key
        # print(len(lst))
        for thing in lst:
            self.append(thing)

    def __str__(self):
        stuff = []
        temp = self.__head
        for i in range(self.__size):
            stuff.append(str(temp))
            temp = temp.getNext()
        return "| " + " ".join(stuff) + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        if self.isEmpty() == True:
            self.__cards.append(card)
            return True
        if self.peak().isPreviousRank(card) == True:
            self.__cards.append(card)
            return True
        return False  # doesnt fit

    def pop(self):
        """Remove and return the top card."""
        gone = self.__cards.pop()
        return gone

    def peak(self):
        """Return the top card, leaving it in place."""
        top = self.__cards.getTail()
        return top

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        if self.__cards.getSize() == 0:
            return True
        else:
            return False

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        if self.peak() == None:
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

    def populateDeck(self, filename):
        """Read the deck, face down. The file's first line is the top: the tail."""
        with open(filename) as deckFile:
            for line in deckFile:
                name = line.strip()
                self.__deck.add(CardNode(name[0], name[1], False))

    def rigGame(self):
        """Sort the deck, so that the highest cards are dealt first."""
        self.__deck.sort()
        # print(self.__deck)

    def dealGame(self):
        """Deal the columns row by row, with the last card of each face up."""
        start = 0
        while start < 7:
            first = True
            for col in self.__columns[start:]:
                card = self.__deck.pop()
                if first:
                    card.turnOver()
                    first = False
                col.append(card)
            start += 1

    def drawThree(self):
        # False means the deck ran out
        if self.__deck.getSize() == 0:
            return False
        card1 = self.__deck.pop()
        card2 = self.__deck.pop()
        card3 = self.__deck.pop()
        card1.turnOver()
        card2.turnOver()
        card3.turnOver()
        self.__playingPile.append(card1)
        self.__playingPile.append(card2)
        self.__playingPile.append(card3)
        return True

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        pc = self.__playingPile.pop()
        if pc == None:
            return False
        flag = False
        if pc.getSuit() == "C":
            if pc.getRank() == "A" or self.__clubs.isEmpty() == False:
                flag = self.__clubs.push(pc)
        elif pc.getSuit() == "H":
            if pc.getRank() == "A" or self.__hearts.isEmpty() == False:
                flag = self.__hearts.push(pc)
        elif pc.getSuit() == "S":
            if pc.getRank() == "A" or self.__spades.isEmpty() == False:
                flag = self.__spades.push(pc)
        elif pc.getSuit() == "D":
            if pc.getRank() == "A" or self.__diamonds.isEmpty() == False:
                flag = self.__diamonds.push(pc)
        if flag == False:
            self.__playingPile.append(pc)
            return False
        print("Moving", pc, "from playing pile to foundation pile...")
        return True

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        # copied from the one above
        cc = self.__columns[fromIndex].pop()
        if cc == None:
            return False
        flag = False
        if cc.getSuit() == "C":
            if cc.getRank() == "A" or self.__clubs.isEmpty() == False:
                flag = self.__clubs.push(cc)
        elif cc.getSuit() == "H":
            if cc.getRank() == "A" or self.__hearts.isEmpty() == False:
                flag = self.__hearts.push(cc)
        elif cc.getSuit() == "S":
            if cc.getRank() == "A" or self.__spades.isEmpty() == False:
                flag = self.__spades.push(cc)
        elif cc.getSuit() == "D":
            if cc.getRank() == "A" or self.__diamonds.isEmpty() == False:
                flag = self.__diamonds.push(cc)
        if flag == False:
            self.__columns[fromIndex].append(cc)
            return False
        print("Moving", cc, "from column", fromIndex, "to foundation pile...")
        under = self.__columns[fromIndex].getTail()
        if under != None:
            under.turnOver()
        return True

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        print("\nFoundation Piles:")
        print(self.__clubs, self.__hearts, self.__spades, self.__diamonds, sep=", ")
        print("\nBoard:")
        count = 0
        for col in self.__columns:
            print("Column %d:" % count, col)
            count += 1
        print("\nPlaying Cards:")
        showing = self.__playingPile.getTail()
        if showing == None:
            showing = "--"
        print(showing)
        print("\n-------------------------")

    def gameWon(self):
        """Return True if every card is on a foundation."""
        kings = 0
        for st in (self.__clubs, self.__hearts, self.__spades, self.__diamonds):
            if st.peak() != None and st.peak().getRank() == "K":
                kings += 1
        return kings == 4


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
