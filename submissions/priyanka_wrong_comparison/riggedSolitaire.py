"""
Classes for Rigged Solitaire.

Written by Priyanka Valdersen
Collaborators: none. References: the course notes.
"""

NUM_COLUMNS = 7
DRAW_COUNT = 3
LOWEST_RANK = 'A'
HIGHEST_RANK = 'K'
BLANK = '--'
RULE = '-' * 25


class OutOfCardsError(Exception):
    """Raised when a card is wanted and there is none."""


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
        """Less than: rank decides, and suit settles a tie."""
        if self.getRank() == anotherCardNode.getRank():
            order = self.VALID_SUITS
            return order.index(self.getSuit()) < order.index(anotherCardNode.getSuit())
        return self.getRank() < anotherCardNode.getRank()

    def __gt__(self, anotherCardNode):
        """Greater than: rank decides, and suit settles a tie."""
        # the same question asked the other way round
        return anotherCardNode < self

    def isPreviousRank(self, anotherCardNode):
        """True when this rank is just below the other, in any suit."""
        if self.getRank() == HIGHEST_RANK:
            return False
        nextRank = self.VALID_RANKS[self.VALID_RANKS.index(self.getRank()) + 1]
        return anotherCardNode.getRank() == nextRank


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
        """Unlink the card at the tail and return it."""
        if self.__tail is None:
            raise OutOfCardsError('The list has no cards')
        oldTail = self.__tail
        newTail = oldTail.getPrevious()
        if newTail is not None:
            newTail.setNext(None)
        else:
            self.__head = None
        self.__tail = newTail
        self.__size -= 1
        oldTail.setPrevious(None)
        return oldTail

    def __insertInOrder(self, card):
        """Insert card at its place in this already sorted list."""
        higher = self.__head
        while higher is not None and higher < card:
            higher = higher.getNext()
        if higher is None:
            self.append(card)
        elif higher is self.__head:
            self.add(card)
        else:
            card.setPrevious(higher.getPrevious())
            card.setNext(higher)
            higher.getPrevious().setNext(card)
            higher.setPrevious(card)
            self.__size += 1

    def sort(self):
        """Order the cards from low to high, inserting one at a time."""
        ordered = CardList()
        while self.__size > 0:
            ordered.__insertInOrder(self.pop())
        # take over the finished chain
        self.__head = ordered.getHead()
        self.__tail = ordered.getTail()
        self.__size = ordered.getSize()

    def __str__(self):
        """Show every card from head to tail."""
        faces = []
        node = self.getHead()
        for step in range(self.getSize()):
            faces.append(str(node))
            node = node.getNext()
        return '| {} |'.format(' '.join(faces))


class CardStack:
    """A foundation pile."""

    def __init__(self):
        """Make an empty stack."""
        self.__cards = CardList()

    def push(self, card):
        """Add card to an empty stack or onto the rank below it."""
        if not self.isEmpty():
            if not self.__cards.getTail().isPreviousRank(card):
                return False
        self.__cards.append(card)
        return True

    def pop(self):
        """Lift off the top card and return it."""
        return self.__cards.pop()

    def peak(self):
        """Return the top card and leave the stack alone."""
        if self.__cards.getSize() == 0:
            raise OutOfCardsError('The stack has no cards')
        return self.__cards.getTail()

    def isEmpty(self):
        """True when the stack holds nothing."""
        return self.__cards.getTail() is None

    def __str__(self):
        """Show the top card only."""
        try:
            return str(self.peak())
        except OutOfCardsError:
            return BLANK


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
        """Cheat: order the deck with the king of clubs on top."""
        deck = self.__deck
        deck.sort()

    def dealGame(self):
        """Deal the board, with the last card of each column showing."""
        # foundations are only needed once there are cards on the board
        self.__foundations = {'C': self.__clubs, 'H': self.__hearts, 'S': self.__spades, 'D': self.__diamonds}
        for start in range(NUM_COLUMNS):
            for column in self.__columns[start:]:
                column.append(self.__deck.pop())
        for column in self.__columns:
            column.getTail().turnOver()
        self.displayTable()

    def __report(self, message):
        """Print what just happened and the table it left."""
        print(message)
        self.displayTable()

    def drawThree(self):
        """Draw three cards, one by one, onto the pile."""
        if self.__deck.getSize() < DRAW_COUNT:
            raise OutOfCardsError('The deck is used up')
        for draw in range(DRAW_COUNT):
            self.__deck.getTail().turnOver()
            self.__playingPile.append(self.__deck.pop())
        self.__report('Dealing three cards to playing pile...')

    def __moveFrom(self, source):
        """Move the tail of source to its foundation, or put it back."""
        card = source.pop()
        target = self.__foundations[card.getSuit()]
        moved = (card.getRank() == LOWEST_RANK or not target.isEmpty()) and target.push(card)
        if not moved:
            source.append(card)
        return moved

    def playPileToFoundation(self):
        """Move the top of the pile to its foundation, True on success."""
        card = self.__playingPile.getTail()
        moved = self.__moveFrom(self.__playingPile)
        if moved:
            self.__report('Moving {} from playing pile to foundation pile...'.format(card))
        return moved

    def columnToFoundation(self, fromIndex):
        """Move the end of a column to its foundation, True on success."""
        source = self.__columns[fromIndex]
        card = source.getTail()
        moved = self.__moveFrom(source)
        if moved:
            if source.getTail() is not None:
                source.getTail().turnOver()
            self.__report('Moving {} from column {} to foundation pile...'.format(card, fromIndex))
        return moved

    def displayTable(self):
        """Print the current state of the game."""
        lines = ['', 'Foundation Piles:']
        lines.append(', '.join([str(self.__foundations[suit]) for suit in reversed(CardNode.VALID_SUITS)]))
        lines += ['', 'Board:']
        for number in range(len(self.__columns)):
            lines.append('Column {}: {}'.format(number, self.__columns[number]))
        lines += ['', 'Playing Cards:', str(self.__playingPile.getTail() or BLANK), '', RULE]
        print('\n'.join(lines))

    def gameWon(self):
        """True once all four foundations are complete."""
        return all(not stack.isEmpty() and stack.peak().getRank() == HIGHEST_RANK
                   for stack in self.__foundations.values())


if __name__ == '__main__':
    # CardNode: rank comes first, then suit
    seven = CardNode('7', 'C')
    eight = CardNode('8', 'D')
    assert seven < eight, 'a lower rank is less'
    assert seven > CardNode('7', 'H'), 'clubs is the top suit'
    assert seven.isPreviousRank(eight), 'seven comes before eight'

    # CardList: sort two cards, then take the higher one off
    pair = CardList()
    pair.append(eight)
    pair.append(seven)
    pair.sort()
    assert str(pair) == '| [ 7C ] [ 8D ] |', 'sorted low to high'
    assert str(pair.pop()) == '[ 8D ]', 'pop takes the tail'

    # CardStack: the same rank twice is refused
    diamonds = CardStack()
    assert diamonds.push(CardNode('A', 'D')), 'an empty stack takes a card'
    assert not diamonds.push(CardNode('A', 'S')), 'the rank must go up'
    assert str(diamonds.peak()) == str(diamonds), 'the top card is shown'
    diamonds.pop()
    assert diamonds.isEmpty(), 'nothing is left'

    # Table: a king cannot start a foundation
    sampleTable = Table()
    sampleTable.populateDeck('startDeck.txt')
    sampleTable.rigGame()
    sampleTable.dealGame()
    assert not sampleTable.columnToFoundation(0), 'the king stays put'
    assert not sampleTable.gameWon(), 'the game has only begun'
    sampleTable.displayTable()
