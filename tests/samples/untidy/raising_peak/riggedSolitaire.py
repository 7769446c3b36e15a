# Solitaire classes
# Author: Student C
# Collaborators/References: python docs on exceptions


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
        if self.__rank == anotherCardNode.getRank():
            other = anotherCardNode.getSuit()
            if self.__suit == "D":
                return other == "S" or other == "H" or other == "C"
            elif self.__suit == "S":
                return other == "H" or other == "C"
            elif self.__suit == "H":
                return other == "C"
            else:
                return False
        return self.VALID_RANKS.index(self.__rank) < self.VALID_RANKS.index(anotherCardNode.getRank())

    def __gt__(self, anotherCardNode):
        """Return True if this card is higher, by rank and then by suit."""
        if self.__rank == anotherCardNode.getRank():
            other = anotherCardNode.getSuit()
            if self.__suit == "C":
                return other == "D" or other == "S" or other == "H"
            elif self.__suit == "H":
                return other == "D" or other == "S"
            elif self.__suit == "S":
                return other == "D"
            else:
                return False
        return self.VALID_RANKS.index(self.__rank) > self.VALID_RANKS.index(anotherCardNode.getRank())

    def isPreviousRank(self, anotherCardNode):
        # nothing comes after king
        if self.__rank == "K":
            return False
        after = self.VALID_RANKS[self.VALID_RANKS.index(self.__rank) + 1]
        return after == anotherCardNode.getRank()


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
        if self.__tail is None:
            raise IndexError("list is empty")
        theCard = self.__tail
        before = theCard.getPrevious()
        if before is None:
            self.__head = None
        else:
            before.setNext(None)
        self.__tail = before
        self.__size -= 1
        return theCard

    def sort(self):
        # start over with an empty list and insert the old cards one at a time
        todo = self.__head
        self.__head = None
        self.__tail = None
        self.__size = 0
        while todo is not None:
            guy = todo
            todo = todo.getNext()
            look = self.__head
            while look is not None and look < guy:
                look = look.getNext()
            if look is None:
                self.append(guy)
            elif look is self.__head:
                self.add(guy)
            else:
                # print("middle!!")
                guy.setPrevious(look.getPrevious())
                guy.setNext(look)
                look.getPrevious().setNext(guy)
                look.setPrevious(guy)
                self.__size += 1

    def __str__(self):
        if self.__head is None:
            return "|  |"
        string = "|"
        walker = self.__head
        while walker is not None:
            string += " " + str(walker)
            walker = walker.getNext()
        return string + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        # peak complains if its empty, and then anything can go on
        try:
            fits = self.peak().isPreviousRank(card)
        except IndexError:
            fits = True
        if fits:
            self.__cards.append(card)
        return fits

    def pop(self):
        if self.isEmpty():
            raise IndexError("cant pop, stack is empty")
        return self.__cards.pop()

    def peak(self):
        if self.isEmpty():
            raise IndexError("cant peak, stack is empty")
        return self.__cards.getTail()

    def isEmpty(self):
        return self.__cards.getHead() is None

    def __str__(self):
        try:
            return str(self.peak())
        except IndexError:
            return "--"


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
        for a in range(0, 7):
            for b in range(0, 7):
                if b == a:
                    crd = self.__deck.pop()
                    crd.turnOver()
                    self.__columns[b].append(crd)
                elif b > a:
                    crd = self.__deck.pop()
                    self.__columns[b].append(crd)

    def drawThree(self):
        # IndexError when the deck runs out, main catches it
        count = 0
        while count < 3:
            self.__playingPile.append(self.__deck.pop())
            self.__playingPile.getTail().turnOver()
            count += 1

    def playPileToFoundation(self):
        # IndexError when the pile runs out
        if self.__playingPile.getSize() == 0:
            raise IndexError("no playing cards")
        pc = self.__playingPile.getTail()
        if pc.getSuit() == "C":
            try:
                good = self.__clubs.peak().isPreviousRank(pc)
            except IndexError:
                good = pc.getRank() == "A"
            if good:
                self.__clubs.push(self.__playingPile.pop())
        elif pc.getSuit() == "H":
            try:
                good = self.__hearts.peak().isPreviousRank(pc)
            except IndexError:
                good = pc.getRank() == "A"
            if good:
                self.__hearts.push(self.__playingPile.pop())
        elif pc.getSuit() == "S":
            try:
                good = self.__spades.peak().isPreviousRank(pc)
            except IndexError:
                good = pc.getRank() == "A"
            if good:
                self.__spades.push(self.__playingPile.pop())
        elif pc.getSuit() == "D":
            try:
                good = self.__diamonds.peak().isPreviousRank(pc)
            except IndexError:
                good = pc.getRank() == "A"
            if good:
                self.__diamonds.push(self.__playingPile.pop())
        if good:
            print(f"Moving {pc} from playing pile to foundation pile...")
        return good

    def columnToFoundation(self, fromIndex):
        # IndexError when the column is empty
        column = self.__columns[fromIndex]
        if column.getSize() == 0:
            raise IndexError("empty column")
        cc = column.getTail()
        if cc.getSuit() == "C":
            try:
                good = self.__clubs.peak().isPreviousRank(cc)
            except IndexError:
                good = cc.getRank() == "A"
            if good:
                self.__clubs.push(column.pop())
        elif cc.getSuit() == "H":
            try:
                good = self.__hearts.peak().isPreviousRank(cc)
            except IndexError:
                good = cc.getRank() == "A"
            if good:
                self.__hearts.push(column.pop())
        elif cc.getSuit() == "S":
            try:
                good = self.__spades.peak().isPreviousRank(cc)
            except IndexError:
                good = cc.getRank() == "A"
            if good:
                self.__spades.push(column.pop())
        elif cc.getSuit() == "D":
            try:
                good = self.__diamonds.peak().isPreviousRank(cc)
            except IndexError:
                good = cc.getRank() == "A"
            if good:
                self.__diamonds.push(column.pop())
        if good:
            print(f"Moving {cc} from column {fromIndex} to foundation pile...")
            if column.getSize() >= 1:
                column.getTail().turnOver()
        return good

    def displayTable(self):
        """Print the foundations, the columns and the top of the playing pile."""
        print("")
        print("Foundation Piles:")
        print(f"{self.__clubs}, {self.__hearts}, {self.__spades}, {self.__diamonds}")
        print("")
        print("Board:")
        print("Column 0:", self.__columns[0])
        print("Column 1:", self.__columns[1])
        print("Column 2:", self.__columns[2])
        print("Column 3:", self.__columns[3])
        print("Column 4:", self.__columns[4])
        print("Column 5:", self.__columns[5])
        print("Column 6:", self.__columns[6])
        print("")
        print("Playing Cards:")
        if self.__playingPile.getTail() is None:
            print("--")
        else:
            print(self.__playingPile.getTail())
        print("")

    def gameWon(self):
        try:
            tops = self.__clubs.peak().getRank() + self.__hearts.peak().getRank()
            tops = tops + self.__spades.peak().getRank() + self.__diamonds.peak().getRank()
        except IndexError:
            return False
        return tops == "KKKK"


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
    try:
        stack.peak()
    except IndexError:
        print("good, it raised")
    print(stack.push(CardNode("A", "C")), "expected True")


def testTable():
    """Test the Table class."""
    table = Table()
    table.populateDeck("startDeck.txt")
    table.dealGame()
    table.displayTable()
    print(table.gameWon(), "expected False")


if __name__ == "__main__":
    testCardNode()
