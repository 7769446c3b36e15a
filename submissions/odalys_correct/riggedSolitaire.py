#######################################
# Rigged Solitaire classes
# Author: Odalys Brennerman
# Collaborators/References: N/A
#######################################

NUM_COLUMNS = 7
DRAW_SIZE = 3
ACE = "A"
EMPTY_TEXT = "--"


class CardNode:
    """One playing card, which is also a list node."""

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        """Make an unlinked card."""
        assert isinstance(rank, str) and len(rank) == 1, 'rank must be one character'
        assert isinstance(suit, str) and len(suit) == 1, 'suit must be one character'
        assert rank.upper() in CardNode.VALID_RANKS, 'unknown rank'
        assert suit.upper() in CardNode.VALID_SUITS, 'unknown suit'
        assert isinstance(faceUp, bool), 'faceUp must be a bool'

        self.__rank = rank.upper()
        self.__suit = suit.upper()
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
        self.__faceUp = not self.__faceUp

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
        if self.__faceUp:
            return '[ ' + self.__rank + self.__suit + ' ]'
        return '[ ]'

    def __lt__(self, anotherCardNode):
        """Less than: rank decides, and suit settles a tie."""
        # whichever card turns up first in a sorted deck is the lower one
        for rank in CardNode.VALID_RANKS:
            for suit in CardNode.VALID_SUITS:
                if rank == anotherCardNode.getRank() and suit == anotherCardNode.getSuit():
                    return False
                if rank == self.__rank and suit == self.__suit:
                    return True
        return False

    def __gt__(self, anotherCardNode):
        """Greater than: rank decides, and suit settles a tie."""
        return anotherCardNode.__lt__(self)

    def isPreviousRank(self, anotherCardNode):
        """True when this rank is just below the other, in any suit."""
        neighbours = zip(CardNode.VALID_RANKS, CardNode.VALID_RANKS[1:])
        return (self.__rank, anotherCardNode.getRank()) in list(neighbours)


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
        if self.__size == 0:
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
        if self.__size == 0:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size += 1

    def pop(self):
        """Unlink the card at the tail and return it."""
        if self.__size <= 0:
            raise ValueError("No cards in the list")
        self.__size -= 1
        answer = self.__tail
        if self.__size > 0:
            self.__tail = answer.getPrevious()
            self.__tail.setNext(None)
            answer.setPrevious(None)
        else:
            self.__tail = None
            self.__head = None
        return answer

    def sort(self):
        """Order the cards from low to high, inserting one at a time."""
        hand = []
        card = self.__head
        while card is not None:
            # the new card goes in after all the lower cards already in hand
            lowerCount = 0
            for held in hand:
                if held < card:
                    lowerCount += 1
            hand.insert(lowerCount, card)
            card = card.getNext()
        self.__refill(hand)

    def __refill(self, cards):
        """Replace the contents of the list with cards, in order."""
        self.__head, self.__tail, self.__size = None, None, 0
        for card in reversed(cards):
            self.add(card)

    def __str__(self):
        """Show every card from head to tail."""
        if self.__size == 0:
            return "|  |"
        result = "|"
        card = self.__head
        while card is not None:
            result = result + " " + str(card)
            card = card.getNext()
        return result + " |"


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Add card to an empty stack or onto the rank below it."""
        if self.__cards.getSize() != 0 and not self.peak().isPreviousRank(card):
            return False
        else:
            self.__cards.append(card)
            return True

    def pop(self):
        """Lift off the top card and return it."""
        if self.isEmpty():
            raise ValueError("No cards in the stack")
        else:
            return self.__cards.pop()

    def peak(self):
        """Return the top card and leave the stack alone."""
        if self.isEmpty():
            raise ValueError("No cards in the stack")
        else:
            return self.__cards.getTail()

    def isEmpty(self):
        """True when the stack holds nothing."""
        return 0 == self.__cards.getSize()

    def __str__(self):
        """Show the top card only."""
        if self.isEmpty():
            return EMPTY_TEXT
        else:
            return "{}".format(self.peak())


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
        columnCount = 7
        self.__columns = []
        for columnIndex in range(columnCount):
            self.__columns.append(CardList())

    def populateDeck(self, filename):
        """Read the deck from a file whose first line is the top card."""
        with open(filename, 'r') as deckFile:
            for line in deckFile:
                code = line.strip()
                self.__deck.add(CardNode(code[0], code[1], False))

    def rigGame(self):
        """Cheat: order the deck with the king of clubs on top."""
        # the tail is the top, so ascending order puts KC on top
        self.__deck.sort()

    def dealGame(self):
        """Deal the board, with the last card of each column showing."""
        for row in range(NUM_COLUMNS):
            for offset in range(NUM_COLUMNS - row):
                dealt = self.__deck.pop()
                self.__columns[row + offset].append(dealt)
                if offset == 0:
                    dealt.turnOver()

    def __drawOne(self):
        """Turn the top card of the deck onto the playing pile."""
        card = self.__deck.pop()
        card.turnOver()
        self.__playingPile.append(card)

    def drawThree(self):
        """Draw three cards, one by one, onto the pile."""
        for turn in range(DRAW_SIZE):
            self.__drawOne()

    def __sendHome(self, cards):
        """Move the last of cards to its foundation; return whether it could go."""
        card = cards.pop()
        for suit, stack in zip(CardNode.VALID_SUITS, (self.__diamonds, self.__spades, self.__hearts, self.__clubs)):
            mayStart = card.getRank() == ACE
            if suit == card.getSuit() and stack.isEmpty() == mayStart and stack.push(card):
                return True
        cards.append(card)
        return False

    def playPileToFoundation(self):
        """Move the top of the pile to its foundation, True on success."""
        return self.__playingPile.getSize() > 0 and self.__sendHome(self.__playingPile)

    def columnToFoundation(self, fromIndex):
        """Move the end of a column to its foundation, True on success."""
        cards = self.__columns[fromIndex]
        success = cards.getSize() > 0 and self.__sendHome(cards)
        if success and cards.getSize() > 0:
            cards.getTail().turnOver()
        return success

    def displayTable(self):
        """Print the current state of the game."""
        picture = "Foundation Piles:\n"
        picture += "{}, {}, {}, {}\n".format(self.__clubs, self.__hearts, self.__spades, self.__diamonds)
        picture += "\nBoard:\n"
        for number in range(NUM_COLUMNS):
            picture += "Column {}: {}\n".format(number, self.__columns[number])
        picture += "\nPlaying Cards:\n"
        if self.__playingPile.getSize() == 0:
            picture += EMPTY_TEXT
        else:
            picture += str(self.__playingPile.getTail())
        print(picture)

    def gameWon(self):
        """True once all four foundations are complete."""
        # once play has begun, a card that is nowhere else is on a foundation
        cardsLeft = self.__deck.getSize() + self.__playingPile.getSize()
        for column in self.__columns:
            cardsLeft += column.getSize()
        return cardsLeft == 0 and not self.__clubs.isEmpty()


def check(label, actual, expected):
    """Print whether one test gave the expected value."""
    if actual == expected:
        print('pass:', label)
    else:
        print('FAIL:', label, 'gave', actual, 'instead of', expected)


def testCardNode():
    """Test ordering and ranks."""
    ace = CardNode('a', 'c')
    two = CardNode('2', 'd')
    check('ace is low', ace < two, True)
    check('ace is not high', ace > two, False)
    check('clubs beat hearts', ace > CardNode('A', 'H'), True)
    check('ace then two', ace.isPreviousRank(two), True)
    check('two then ace', two.isPreviousRank(ace), False)


def testCardList():
    """Test a list that starts out backwards."""
    row = CardList()
    for rank in '5TK':
        row.add(CardNode(rank, 'D'))
    row.sort()
    check('sorted', str(row), '| [ 5D ] [ TD ] [ KD ] |')
    check('pop', str(row.pop()), '[ KD ]')
    check('new tail', str(row.getTail()), '[ TD ]')


def testCardStack():
    """Test building a whole suit."""
    clubs = CardStack()
    check('starts empty', clubs.isEmpty(), True)
    for rank in CardNode.VALID_RANKS:
        check('push ' + rank, clubs.push(CardNode(rank, 'C')), True)
    check('no wrap', clubs.push(CardNode('A', 'C')), False)
    check('pop', str(clubs.pop()), '[ KC ]')
    check('peak', str(clubs.peak()), '[ QC ]')


def testTable():
    """Test a table that has no cards on it yet."""
    table = Table()
    table.rigGame()
    check('nothing won yet', table.gameWon(), False)
    print('Expect empty foundations and seven empty columns:')
    table.displayTable()


if __name__ == '__main__':
    for test in (testCardNode, testCardList, testCardStack, testTable):
        test()
