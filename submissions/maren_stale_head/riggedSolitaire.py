# Assignment 3: Rigged Solitaire classes
# Author: Maren Oakhollow
# Collaborators/References: none

NUM_COLUMNS = 7
DRAW_SIZE = 3
ACE = 'A'
KING = 'K'
EMPTY_PILE = '--'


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
        """Return True if this card is lower, by rank and then suit."""
        myRank = CardNode.VALID_RANKS.index(self.__rank)
        otherRank = CardNode.VALID_RANKS.index(anotherCardNode.getRank())
        if myRank != otherRank:
            return myRank < otherRank
        # the ranks tie, so the suit decides
        mySuit = CardNode.VALID_SUITS.index(self.__suit)
        otherSuit = CardNode.VALID_SUITS.index(anotherCardNode.getSuit())
        return mySuit < otherSuit

    def __gt__(self, anotherCardNode):
        """Return True if this card is higher, by rank and then suit."""
        myRank = CardNode.VALID_RANKS.index(self.__rank)
        otherRank = CardNode.VALID_RANKS.index(anotherCardNode.getRank())
        if myRank != otherRank:
            return myRank > otherRank
        mySuit = CardNode.VALID_SUITS.index(self.__suit)
        otherSuit = CardNode.VALID_SUITS.index(anotherCardNode.getSuit())
        return mySuit > otherSuit

    def isPreviousRank(self, anotherCardNode):
        """Return True if this card is exactly one rank lower."""
        myRank = CardNode.VALID_RANKS.index(self.__rank)
        otherRank = CardNode.VALID_RANKS.index(anotherCardNode.getRank())
        return myRank + 1 == otherRank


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
        """Remove and return the tail node."""
        assert self.__size > 0, 'cannot pop an empty list'
        lastCard = self.__tail
        self.__tail = lastCard.getPrevious()
        if self.__tail is not None:
            self.__tail.setNext(None)
        lastCard.setPrevious(None)
        self.__size -= 1
        return lastCard

    def sort(self):
        """Sort into ascending order by insertion sort."""
        current = self.__head
        while current is not None:
            following = current.getNext()
            # walk back past every sorted card that is too high
            before = current.getPrevious()
            while before is not None and before > current:
                before = before.getPrevious()
            if before is not current.getPrevious():
                self.__unlink(current)
                self.__linkAfter(before, current)
            current = following

    def __unlink(self, node):
        """Close the gap around a node that is not the head."""
        node.getPrevious().setNext(node.getNext())
        if node is self.__tail:
            self.__tail = node.getPrevious()
        else:
            node.getNext().setPrevious(node.getPrevious())

    def __linkAfter(self, before, node):
        """Link node in after before, or at the head if before is None."""
        if before is None:
            after = self.__head
            self.__head = node
        else:
            after = before.getNext()
            before.setNext(node)
        node.setPrevious(before)
        node.setNext(after)
        after.setPrevious(node)

    def __str__(self):
        """Return the cards, head first, between two bars."""
        cardStrings = []
        current = self.__head
        while current is not None:
            cardStrings.append(str(current))
            current = current.getNext()
        return '| ' + ' '.join(cardStrings) + ' |'


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Push card if it is next in rank; return whether it was pushed."""
        if self.isEmpty() or self.peak().isPreviousRank(card):
            self.__cards.append(card)
            return True
        return False

    def pop(self):
        """Remove and return the top card."""
        assert not self.isEmpty(), 'cannot pop an empty stack'
        return self.__cards.pop()

    def peak(self):
        """Return the top card without removing it."""
        assert not self.isEmpty(), 'cannot peak at an empty stack'
        return self.__cards.getTail()

    def isEmpty(self):
        """Return True if there are no cards."""
        return self.__cards.getSize() == 0

    def __str__(self):
        """Return the top card as text, or dashes when empty."""
        if self.isEmpty():
            return EMPTY_PILE
        return str(self.peak())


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
        with open(filename, 'r') as deckFile:
            for line in deckFile:
                code = line.strip()
                self.__deck.add(CardNode(code[0], code[1], False))

    def rigGame(self):
        """Sort the deck so the game can be won."""
        self.__deck.sort()

    def dealGame(self):
        """Deal the seven columns row by row."""
        for row in range(NUM_COLUMNS):
            for column in range(row, NUM_COLUMNS):
                card = self.__deck.pop()
                # the first card of each row finishes its column
                if column == row:
                    card.turnOver()
                self.__columns[column].append(card)

    def drawThree(self):
        """Move three cards from the deck to the playing pile."""
        assert self.__deck.getSize() >= DRAW_SIZE, 'not enough cards to draw'
        print('Dealing three cards to playing pile...')
        for count in range(DRAW_SIZE):
            card = self.__deck.pop()
            card.turnOver()
            self.__playingPile.append(card)

    def __tryFoundation(self, card):
        """Push card on its suit's foundation if allowed; return whether it went."""
        foundations = {'C': self.__clubs, 'H': self.__hearts,
                       'S': self.__spades, 'D': self.__diamonds}
        foundation = foundations[card.getSuit()]
        # push takes anything when empty, so the ace rule is checked here
        if foundation.isEmpty() and card.getRank() != ACE:
            return False
        return foundation.push(card)

    def playPileToFoundation(self):
        """Play the pile's top card if possible; return whether it moved."""
        card = self.__playingPile.pop()
        if self.__tryFoundation(card):
            print('Moving', card, 'from playing pile to foundation pile...')
            return True
        self.__playingPile.append(card)
        return False

    def columnToFoundation(self, fromIndex):
        """Play the last card of column fromIndex; return whether it moved."""
        column = self.__columns[fromIndex]
        card = column.pop()
        if not self.__tryFoundation(card):
            column.append(card)
            return False
        print('Moving', card, 'from column', fromIndex, 'to foundation pile...')
        if column.getSize() > 0:
            column.getTail().turnOver()
        return True

    def displayTable(self):
        """Print the foundations, columns and playing pile."""
        print('\nFoundation Piles:')
        print(self.__clubs, self.__hearts, self.__spades, self.__diamonds, sep=', ')
        print('\nBoard:')
        for index in range(NUM_COLUMNS):
            print('Column ' + str(index) + ':', self.__columns[index])
        print('\nPlaying Cards:')
        if self.__playingPile.getSize() == 0:
            print(EMPTY_PILE)
        else:
            print(self.__playingPile.getTail())

    def gameWon(self):
        """Return True if every card is on the foundations."""
        for foundation in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:
            if foundation.isEmpty() or foundation.peak().getRank() != KING:
                return False
        return True


def testCardNode():
    """Check the card comparisons."""
    lowCard = CardNode('9', 'c')
    highCard = CardNode('T', 'D')
    assert lowCard < highCard and highCard > lowCard
    assert not lowCard < CardNode('9', 'C')
    # with equal ranks the suit decides
    assert CardNode('9', 'S') < CardNode('9', 'H')
    assert lowCard.isPreviousRank(highCard)
    assert not CardNode('K', 'D').isPreviousRank(CardNode('A', 'D'))


def testCardList():
    """Check sorting, popping and printing a list."""
    cards = CardList()
    assert str(cards) == '|  |'
    for rank, suit in ['QH', '2C', 'AS', '2D']:
        cards.append(CardNode(rank, suit))
    cards.sort()
    assert str(cards) == '| [ AS ] [ 2D ] [ 2C ] [ QH ] |'
    assert cards.pop().getRank() == 'Q'
    assert cards.getTail().getNext() is None


def testCardStack():
    """Check that a stack only takes the next rank."""
    stack = CardStack()
    assert stack.isEmpty() and str(stack) == '--'
    assert stack.push(CardNode('A', 'H'))
    assert not stack.push(CardNode('3', 'H'))
    assert stack.push(CardNode('2', 'H'))
    assert stack.pop().getRank() == '2'
    assert stack.peak().getRank() == 'A'


def testTable():
    """Check the first moves of a rigged game."""
    table = Table()
    table.populateDeck('startDeck.txt')
    table.rigGame()
    table.dealGame()
    table.drawThree()
    table.displayTable()
    # no ace is showing yet, so nothing can be played
    assert not table.playPileToFoundation()
    assert not table.columnToFoundation(0)
    assert not table.gameWon()


if __name__ == '__main__':
    testCardNode()
    testCardList()
    testCardStack()
    testTable()
    print('All tests passed')
