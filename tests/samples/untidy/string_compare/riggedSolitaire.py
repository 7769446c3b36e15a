# Rigged Solitaire: cards, lists of cards, foundation stacks and the table.
# Author: Student F
# Collaborators/References: python docs for strings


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

    # is it smaller
    def __lt__(self, anotherCardNode):
        # face down ones only print [ ] so make face up ones. [2] is rank [3] is suit
        me = str(CardNode(self.__rank, self.__suit))
        you = str(CardNode(anotherCardNode.getRank(), anotherCardNode.getSuit()))
        if me[2] != you[2]:
            return self.VALID_RANKS.index(me[2]) < self.VALID_RANKS.index(you[2])
        return self.VALID_SUITS.index(me[3]) < self.VALID_SUITS.index(you[3])

    # is it bigger
    def __gt__(self, anotherCardNode):
        if self.__rank + self.__suit == anotherCardNode.getRank() + anotherCardNode.getSuit():
            return False  # same card
        if self < anotherCardNode:
            return False
        return True

    # one lower
    def isPreviousRank(self, anotherCardNode):
        pairs = ["A2", "23", "34", "45", "56", "67", "78", "89", "9T", "TJ", "JQ", "QK"]
        answer = False
        for p in pairs:
            if p == self.__rank + anotherCardNode.getRank():
                answer = True
        return answer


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

    # takes off the tail
    def pop(self):
        x = self.__tail
        if self.__size > 1:
            self.__tail = x.getPrevious()
            self.__tail.setNext(None)
            self.__size -= 1
        else:
            self.__head = None
            self.__tail = None
            self.__size = 0
        return x

    # insertion sort, finally works
    def sort(self):
        done = []
        node = self.__head
        while node != None:
            pos = len(done)
            while pos > 0 and done[pos - 1] > node:
                pos -= 1
            done.insert(pos, node)
            node = node.getNext()
        self.__head = self.__tail = None
        self.__size = 0
        for d in done:
            self.append(d)

    def __str__(self):
        middle = ""
        y = self.getHead()
        while y:
            middle += str(y) + " "
            y = y.getNext()
        return "| " + middle.strip() + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Put a card on top if it is next in rank. Return whether it was taken."""
        if str(self) == "--":
            self.__cards.append(card)
            return True
        elif self.__cards.getTail().isPreviousRank(card):
            self.__cards.append(card)
            return True
        else:
            return False

    def pop(self):
        """Remove and return the top card."""
        return self.__cards.pop()

    def peak(self):
        """Return the top card, leaving it in place."""
        return self.__cards.getTail()

    def isEmpty(self):
        """Return True if the stack holds no cards."""
        return str(self.__cards) == "|  |"

    def __str__(self):
        """Return the top card, or two dashes if there is none."""
        if self.__cards.getSize() < 1:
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

    def dealGame(self):
        """Deal the columns row by row, with the last card of each face up."""
        for r in range(0, 7):
            up = self.__deck.pop()
            if str(up) == "[ ]":
                up.turnOver()
            self.__columns[r].append(up)
            for other in range(r + 1, 7):
                self.__columns[other].append(self.__deck.pop())
        self.displayTable()

    def drawThree(self):
        """Turn three cards from the deck onto the playing pile."""
        if str(self.__deck) == "|  |":
            return False
        print("Dealing three cards to playing pile...")
        for z in range(3):
            crd = self.__deck.pop()
            if str(crd) == "[ ]":
                crd.turnOver()
            self.__playingPile.append(crd)
        self.displayTable()
        return True

    def playPileToFoundation(self):
        """Move the pile's top card to its foundation. Return whether it moved."""
        if str(self.__playingPile) == "|  |":
            return False
        crd = self.__playingPile.pop()
        word = str(crd)
        if "C" in word:
            f = self.__clubs
        if "H" in word:
            f = self.__hearts
        if "S" in word:
            f = self.__spades
        if "D" in word:
            f = self.__diamonds
        if (str(f) != "--" or "A" in word) and f.push(crd):
            print("Moving " + word + " from playing pile to foundation pile...")
            self.displayTable()
            return True
        self.__playingPile.append(crd)
        return False

    def columnToFoundation(self, fromIndex):
        """Move a column's last card to its foundation. Return whether it moved."""
        clm = self.__columns[fromIndex]
        if str(clm) == "|  |":
            return False
        txt = str(clm.getTail())
        # print("DEBUG", txt, txt[3])
        if txt[3] == "C":
            fnd = self.__clubs
        elif txt[3] == "H":
            fnd = self.__hearts
        elif txt[3] == "S":
            fnd = self.__spades
        else:
            fnd = self.__diamonds
        if str(fnd) == "--" and txt[2] != "A":
            return False
        taken = clm.pop()
        if not fnd.push(taken):
            clm.append(taken)
            return False
        if str(clm.getTail()) == "[ ]":
            clm.getTail().turnOver()
        print("Moving " + txt + " from column " + str(fromIndex) + " to foundation pile...")
        self.displayTable()
        return True

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        print(f"\nFoundation Piles:\n{self.__clubs}, {self.__hearts}, {self.__spades}, {self.__diamonds}\n")
        print("Board:")
        print("Column 0:", self.__columns[0])
        print("Column 1:", self.__columns[1])
        print("Column 2:", self.__columns[2])
        print("Column 3:", self.__columns[3])
        print("Column 4:", self.__columns[4])
        print("Column 5:", self.__columns[5])
        print("Column 6:", self.__columns[6])
        print("\nPlaying Cards:")
        print(str(self.__playingPile.getTail()).replace("None", "--"))
        print("\n" + "-" * 25)

    def gameWon(self):
        """Return True if every card is on a foundation."""
        tops = str(self.__clubs) + str(self.__hearts) + str(self.__spades) + str(self.__diamonds)
        return tops == "[ KC ][ KH ][ KS ][ KD ]"


def testCardNode():
    card = CardNode("A", "S")
    print(str(card) == "[ AS ]")
    print(card < CardNode("k", "c"))  # True


def testCardList():
    cards = CardList()
    print(str(cards) == "|  |")


def testCardStack():
    stack = CardStack()
    stack.push(CardNode("A", "H"))
    print(str(stack) == "[ AH ]")


def testTable():
    table = Table()
    print(table.gameWon())  # False


if __name__ == "__main__":
    testCardNode()
    # testCardList()
    # testCardStack()
    # testTable()
