# Title: Rigged Solitaire
# Author: Yevgenia Marchbanks
# Collaborators/References: talked about linked lists with my lab TA

NUM_COLUMNS = 7
DRAW_SIZE = 3
FULL_DECK = 52
ACE_RANK = "A"
EMPTY_SLOT = "--"


def copyOf(card):
    """Return a new, unlinked node showing the same card the same way up."""
    return CardNode(card.getRank(), card.getSuit(), card.isFaceUp())


class CardNode:
    """One playing card, which is also a list node."""

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        """Create one playing card with no neighbours."""
        assert isinstance(suit, str) and suit.upper() in CardNode.VALID_SUITS, 'Bad suit'
        assert isinstance(rank, str) and rank.upper() in CardNode.VALID_RANKS, 'Bad rank'
        assert isinstance(faceUp, bool), 'Bad faceUp value'
        self.__suit = suit.upper()
        self.__rank = rank.upper()
        self.__faceUp = faceUp
        self.__next = None
        self.__previous = None

    def getRank(self):
        """Return the rank."""
        return self.__rank

    def getSuit(self):
        """Return the suit."""
        return self.__suit

    def isFaceUp(self):
        """Return True if the card is showing."""
        return self.__faceUp

    def turnOver(self):
        """Flip the card."""
        if self.__faceUp:
            self.__faceUp = False
        else:
            self.__faceUp = True

    def getNext(self):
        """Return the following node, or None."""
        return self.__next

    def getPrevious(self):
        """Return the preceding node, or None."""
        return self.__previous

    def setNext(self, newNext):
        """Link forward to newNext."""
        assert isinstance(newNext, CardNode) or newNext is None, 'can only link to a CardNode or None'
        self.__next = newNext

    def setPrevious(self, newPrevious):
        """Link back to newPrevious."""
        assert isinstance(newPrevious, CardNode) or newPrevious is None, 'can only link to a CardNode or None'
        self.__previous = newPrevious

    def __str__(self):
        """Return the card as text, blank when face down."""
        if not self.__faceUp:
            return '[ ]'
        else:
            return '[ %s%s ]' % (self.__rank, self.__suit)

    def __lt__(self, anotherCardNode):
        """Checks whether this card comes before the other one."""
        higherRanks = self.VALID_RANKS[self.VALID_RANKS.index(self.__rank) + 1:]
        higherSuits = self.VALID_SUITS[self.VALID_SUITS.index(self.__suit) + 1:]
        if anotherCardNode.__rank == self.__rank:
            return anotherCardNode.__suit in higherSuits
        return anotherCardNode.__rank in higherRanks

    def __gt__(self, anotherCardNode):
        """Checks whether this card comes after the other one."""
        lowerRanks = self.VALID_RANKS[:self.VALID_RANKS.index(self.__rank)]
        lowerSuits = self.VALID_SUITS[:self.VALID_SUITS.index(self.__suit)]
        if anotherCardNode.__rank == self.__rank:
            return anotherCardNode.__suit in lowerSuits
        return anotherCardNode.__rank in lowerRanks

    def isPreviousRank(self, anotherCardNode):
        """Checks whether the other card has the very next rank."""
        for index in range(1, len(self.VALID_RANKS)):
            if self.VALID_RANKS[index] == anotherCardNode.__rank:
                return self.VALID_RANKS[index - 1] == self.__rank
        # nothing comes before an ace
        return False


class CardList:
    """A doubly linked list of cards."""

    def __init__(self):
        """Make an empty list."""
        self.__head = None
        self.__tail = None
        self.__size = 0

    def getHead(self):
        """Return the first node."""
        return self.__head

    def getTail(self):
        """Return the last node."""
        return self.__tail

    def getSize(self):
        """Return the number of cards."""
        return self.__size

    def add(self, cardNode):
        """Put cardNode at the head."""
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.getSize() == 0:
            self.__tail = cardNode
        else:
            cardNode.setNext(self.__head)
            self.__head.setPrevious(cardNode)
        self.__head = cardNode
        self.__size += 1

    def append(self, cardNode):
        """Put cardNode at the tail."""
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.getSize() == 0:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size += 1

    def pop(self):
        """Takes the last card off the list and hands it back."""
        if not self.__size:
            raise IndexError("CardList is empty")
        taken = self.getTail()
        try:
            taken.getPrevious().setNext(None)
        except AttributeError:
            # there was no card before it
            self.__head = None
        self.__tail = taken.getPrevious()
        self.__size = self.__size - 1
        taken.setPrevious(None)
        return taken

    def sort(self):
        """Insertion sorts the cards so the lowest is at the head."""
        # keep hold of the old chain and insert a copy of each card into a fresh one
        original = self.__head
        self.__head = None
        self.__tail = None
        self.__size = 0
        while original is not None:
            self.__place(copyOf(original))
            original = original.getNext()

    def __place(self, newCard):
        """Insert newCard so that the list stays in order."""
        if self.__size == 0 or not newCard > self.__head:
            self.add(newCard)
        elif newCard > self.__tail:
            self.append(newCard)
        else:
            lower = self.__tail
            while not newCard > lower:
                lower = lower.getPrevious()
            newCard.setNext(lower.getNext())
            newCard.getNext().setPrevious(newCard)
            lower.setNext(newCard)
            newCard.setPrevious(lower)
            self.__size += 1

    def __str__(self):
        """Builds the text for a row of cards."""
        output = "| "
        gap = ""
        cursor = self.__head
        while cursor is not None:
            output += gap + str(cursor)
            gap = " "
            cursor = cursor.getNext()
        return output + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Tries to put card on top. Returns True if it fits, else False."""
        try:
            allowed = self.peak().isPreviousRank(card)
        except IndexError:
            # an empty stack takes any card
            allowed = True
        if allowed:
            self.__cards.append(card)
        return allowed

    def pop(self):
        """Takes the top card off the stack."""
        topCard = self.peak()
        self.__cards.pop()
        return topCard

    def peak(self):
        """Looks at the top card."""
        topCard = self.__cards.getTail()
        if topCard is None:
            raise IndexError("CardStack is empty")
        return topCard

    def isEmpty(self):
        """Checks for an empty stack."""
        return self.__cards.getHead() is None

    def __str__(self):
        """Builds the text for a foundation."""
        if not self.isEmpty():
            return str(self.__cards.getTail())
        return EMPTY_SLOT


class Table:
    """Everything on the table in a game of Klondike."""

    def __init__(self):
        """Make a table with no cards on it."""
        self.__deck = CardList()
        self.__playingPile = CardList()
        self.__clubs = CardStack()
        self.__hearts = CardStack()
        self.__spades = CardStack()
        self.__diamonds = CardStack()
        self.__columns = []
        for columnIndex in range(NUM_COLUMNS):
            self.__columns.append(CardList())

    def populateDeck(self, filename):
        """Read the deck from a file whose first line is the top card."""
        with open(filename) as source:
            entries = source.read().splitlines()
        for entry in entries:
            cardText = entry.strip()
            self.__deck.add(CardNode(cardText[0], cardText[1], faceUp=False))

    def rigGame(self):
        """Rigs the game by putting the deck in order."""
        self.__deck.sort()
        self.__score = 0

    def __dealTo(self, index, faceUp):
        """Deal the top card of the deck to one column."""
        card = self.__deck.pop()
        if faceUp:
            card.turnOver()
        self.__columns[index].append(card)

    def dealGame(self):
        """Lays out the board from the top of the deck."""
        for row in range(NUM_COLUMNS):
            self.__dealTo(row, True)
            for index in range(row + 1, NUM_COLUMNS):
                self.__dealTo(index, False)

    def drawThree(self):
        """Turns three deck cards face up onto the playing pile."""
        targetSize = self.__playingPile.getSize() + DRAW_SIZE
        while self.__playingPile.getSize() < targetSize:
            card = self.__deck.pop()
            card.turnOver()
            # the newest card sits at the head of the pile
            self.__playingPile.add(card)

    def __offer(self, card):
        """Offer a copy of card to its foundation; return whether it was taken."""
        homes = {"D": self.__diamonds, "S": self.__spades, "H": self.__hearts, "C": self.__clubs}
        home = homes[card.getSuit()]
        taken = False
        if not (home.isEmpty() and card.getRank() != ACE_RANK):
            taken = home.push(copyOf(card))
        if taken:
            self.__score += 1
        return taken

    def playPileToFoundation(self):
        """Tries the top playing card on its foundation. Returns a bool."""
        card = self.__playingPile.getHead()
        if card is None:
            raise IndexError("The playing pile is empty")
        if not self.__offer(card):
            return False
        # pop only works at the tail, so cycle the other cards round to the head
        for turn in range(self.__playingPile.getSize() - 1):
            self.__playingPile.add(self.__playingPile.pop())
        self.__playingPile.pop()
        print("Moving " + str(card) + " from playing pile to foundation pile...")
        return True

    def columnToFoundation(self, fromIndex):
        """Tries a column's last card on its foundation. Returns a bool."""
        cards = self.__columns[fromIndex]
        if cards.getSize() == 0:
            raise IndexError("That column is empty")
        if not self.__offer(cards.getTail()):
            return False
        print("Moving " + str(cards.pop()) + " from column " + str(fromIndex) + " to foundation pile...")
        if cards.getSize() >= 1:
            cards.getTail().turnOver()
        return True

    def displayTable(self):
        """Shows the whole table on screen."""
        foundations = [str(self.__clubs), str(self.__hearts), str(self.__spades), str(self.__diamonds)]
        board = ["Column " + str(index) + ": " + str(self.__columns[index]) for index in range(NUM_COLUMNS)]
        showing = self.__playingPile.getHead()
        if showing is None:
            showing = EMPTY_SLOT
        print("", "Foundation Piles:", ", ".join(foundations), sep="\n")
        print("", "Board:", *board, sep="\n")
        print("", "Playing Cards:", showing, "", sep="\n")

    def gameWon(self):
        """Checks whether the game has been won."""
        return self.__score >= FULL_DECK


def testCardNode():
    '''Prints card comparisons beside the answers I expect.'''
    jack = CardNode('J', 'S')
    queen = CardNode('Q', 'D')
    print('JS < QD should be True:', jack < queen)
    print('JS > QD should be False:', jack > queen)
    print('JS > JD should be True:', jack > CardNode('J', 'D'))
    print('J is before Q, should be True:', jack.isPreviousRank(queen))


def testCardList():
    '''Prints a list as it is sorted and popped.'''
    hand = CardList()
    hand.add(CardNode('4', 'H'))
    hand.add(CardNode('K', 'S'))
    hand.append(CardNode('A', 'C'))
    print('Expect KS 4H AC:', hand)
    hand.sort()
    print('Expect AC 4H KS:', hand)
    print('Expect KS:', hand.pop())
    print('Expect size 2:', hand.getSize())


def testCardStack():
    '''Prints what a stack accepts and refuses.'''
    spades = CardStack()
    print('Expect True and two dashes:', spades.isEmpty(), spades)
    print('Expect True:', spades.push(CardNode('A', 'S')))
    print('Expect False:', spades.push(CardNode('5', 'S')))
    print('Expect AS twice:', spades.peak(), spades.pop())


def testTable():
    '''Prints a rigged table after one draw.'''
    game = Table()
    game.populateDeck('startDeck.txt')
    game.rigGame()
    game.dealGame()
    game.drawThree()
    print('Expect KC in column 0 and 6S on the playing pile:')
    game.displayTable()
    print('Expect False:', game.playPileToFoundation())
    print('Expect False:', game.columnToFoundation(1))
    print('Expect False:', game.gameWon())


if __name__ == "__main__":
    testCardNode()
    testCardList()
    testCardStack()
    testTable()
