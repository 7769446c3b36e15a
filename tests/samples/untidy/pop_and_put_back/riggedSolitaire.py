# Assignment 3
# Author: Student D
# Collaborators/References: talked about the sort with Student E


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
        # compare with tuples
        a = (self.VALID_RANKS.index(self.__rank), self.VALID_SUITS.index(self.__suit))
        b = (self.VALID_RANKS.index(anotherCardNode.__rank), self.VALID_SUITS.index(anotherCardNode.__suit))
        return a < b

    def __gt__(self, anotherCardNode):
        # if its not the same and not smaller it has to be bigger
        if self.__rank == anotherCardNode.getRank() and self.__suit == anotherCardNode.getSuit():
            return False
        if self < anotherCardNode:
            return False
        return True

    def isPreviousRank(self, anotherCardNode):
        answer = False
        for i in range(12):
            if self.VALID_RANKS[i] == self.__rank and self.VALID_RANKS[i + 1] == anotherCardNode.getRank():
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

    def pop(self):
        # gives back None if theres nothing
        popped = self.__tail
        if self.__size > 1:
            self.__tail = popped.getPrevious()
            self.__tail.setNext(None)
            self.__size -= 1
        elif self.__size == 1:
            self.__head = None
            self.__tail = None
            self.__size = 0
        return popped

    def sort(self):
        # insertion sort. done is always in order, the big ones wait in side while the new card goes in
        done = CardList()
        while self.__size > 0:
            newCard = self.pop()
            side = CardList()
            while done.getSize() > 0 and done.getTail() > newCard:
                side.append(done.pop())
            done.append(newCard)
            while side.getSize() > 0:
                done.append(side.pop())
            #print(done)
        # now put them all back
        while done.getSize() > 0:
            self.add(done.pop())

    def __str__(self):
        inside = ""
        now = self.__head
        while now:
            inside = inside + str(now) + " "
            now = now.getNext()
        return "| " + inside[:-1] + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        # True if it went on
        if self.isEmpty() == True:
            self.__cards.append(card)
            return True
        else:
            topCard = self.peak()
            if topCard.isPreviousRank(card) == True:
                self.__cards.append(card)
                return True
            else:
                return False

    def pop(self):
        return self.__cards.pop()

    def peak(self):
        # take it off and put it back
        t = self.__cards.pop()
        if t != None:
            self.__cards.append(t)
        return t

    def isEmpty(self):
        return self.__cards.getSize() < 1

    def __str__(self):
        if self.isEmpty() == True:
            return "--"
        else:
            return self.peak().__str__()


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
        self.__deck.sort()

    def dealGame(self):
        # deal first, flip after
        for r in range(7):
            for c in range(7 - r):
                self.__columns[r + c].append(self.__deck.pop())
        for pile in self.__columns:
            pile.getTail().turnOver()

    def drawThree(self):
        print("Dealing three cards to playing pile...")
        for x in range(3):
            if self.__deck.getSize() > 0:
                card1 = self.__deck.pop()
                card1.turnOver()
                self.__playingPile.append(card1)

    def playPileToFoundation(self):
        # pop it, try it, put it back if it didnt work
        card2 = self.__playingPile.pop()
        if card2 == None:
            return False
        stacks = [self.__clubs, self.__hearts, self.__spades, self.__diamonds]
        stack = stacks["CHSD".index(card2.getSuit())]
        moved = False
        if card2.getRank() == "A" or stack.isEmpty() == False:
            moved = stack.push(card2)
        if moved:
            print("Moving {} from playing pile to foundation pile...".format(card2))
            return True
        else:
            self.__playingPile.append(card2)
            return False

    def columnToFoundation(self, fromIndex):
        # same idea
        card3 = self.__columns[fromIndex].pop()
        if card3 == None:
            return False
        stacks = [self.__clubs, self.__hearts, self.__spades, self.__diamonds]
        stack = stacks["CHSD".index(card3.getSuit())]
        moved = False
        if card3.getRank() == "A" or stack.isEmpty() == False:
            moved = stack.push(card3)
        if moved:
            print("Moving {} from column {} to foundation pile...".format(card3, fromIndex))
            under = self.__columns[fromIndex].getTail()
            if under != None and under.isFaceUp() == False:
                under.turnOver()
            return True
        else:
            #print("nope")
            self.__columns[fromIndex].append(card3)
            return False

    def displayTable(self):
        # makes one big string
        big = "\nFoundation Piles:\n"
        big += "{}, {}, {}, {}\n".format(self.__clubs, self.__hearts, self.__spades, self.__diamonds)
        big += "\nBoard:\n"
        for i in range(len(self.__columns)):
            big += "Column {}: {}\n".format(i, self.__columns[i])
        big += "\nPlaying Cards:\n"
        if self.__playingPile.getSize() == 0:
            big += "--\n"
        else:
            big += str(self.__playingPile.getTail()) + "\n"
        print(big)
        print("-" * 25)

    def gameWon(self):
        # every foundation needs its king
        won = True
        for st in (self.__clubs, self.__hearts, self.__spades, self.__diamonds):
            if st.isEmpty():
                won = False
            elif st.peak().getRank() != "K":
                won = False
        return won


def testCardNode():
    """Test the CardNode class."""
    card = CardNode("A", "S")
    print(card)
    # TO DO: add your own tests


def testCardList():
    cards = CardList()
    for r in "K2A7":
        cards.add(CardNode(r, "H"))
    cards.sort()
    assert str(cards) == "| [ AH ] [ 2H ] [ 7H ] [ KH ] |"
    assert cards.pop().getRank() == "K"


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
