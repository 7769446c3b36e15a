# Assignment 3 - Rigged Solitaire
#
# Author:
#     Anselm Okonkwo-Pratt
# Collaborators/References:
#     None

NUM_COLUMNS = 7
DRAW_SIZE = 3
EMPTY_STACK = '--'
TURN_DIVIDER = '-' * 25


class EmptyError(IndexError):
    """There was no card to take."""

    def __init__(self, place):
        """Say which place had no cards."""
        super().__init__('No cards in the ' + place)


class CardNode:
    '''One playing card, which is also a list node.'''

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        '''Make an unlinked card.'''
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
        '''Gives the rank character.'''
        return self.__rank

    def getSuit(self):
        '''Gives the suit character.'''
        return self.__suit

    def isFaceUp(self):
        '''Tells whether the face can be seen.'''
        return self.__faceUp

    def turnOver(self):
        '''Swaps face up and face down.'''
        self.__faceUp = not self.__faceUp

    def getNext(self):
        '''Gives the card after this one.'''
        return self.__next

    def getPrevious(self):
        '''Gives the card before this one.'''
        return self.__previous

    def setNext(self, newNext):
        '''Changes the card after this one.'''
        assert newNext == None or isinstance(newNext, CardNode), 'Error: not a card'
        self.__next = newNext

    def setPrevious(self, newPrevious):
        '''Changes the card before this one.'''
        assert newPrevious == None or isinstance(newPrevious, CardNode), 'Error: not a card'
        self.__previous = newPrevious

    def __str__(self):
        '''Shows the rank and suit of a face up card only.'''
        if self.__faceUp:
            return '[ ' + self.__rank + self.__suit + ' ]'
        return '[ ]'

    def _rankNumber(self):
        """Return 0 for an ace, up to 12 for a king."""
        return CardNode.VALID_RANKS.index(self.__rank)

    def _suitNumber(self):
        """Return 0 for diamonds, up to 3 for clubs."""
        return CardNode.VALID_SUITS.index(self.__suit)

    def __lt__(self, anotherCardNode):
        '''Return True if this card is lower, by rank and then suit.'''
        if self._rankNumber() < anotherCardNode._rankNumber():
            lower = True
        elif self._rankNumber() > anotherCardNode._rankNumber():
            lower = False
        else:
            lower = self._suitNumber() < anotherCardNode._suitNumber()
        return lower

    def __gt__(self, anotherCardNode):
        '''Return True if this card is higher, by rank and then suit.'''
        mine = [self._rankNumber(), self._suitNumber()]
        theirs = [anotherCardNode._rankNumber(), anotherCardNode._suitNumber()]
        return mine > theirs

    def isPreviousRank(self, anotherCardNode):
        '''Return True if this card is exactly one rank lower.'''
        return self._rankNumber() == anotherCardNode._rankNumber() - 1


class CardList:
    '''A doubly linked list of cards.'''

    def __init__(self):
        '''Starts off with no cards.'''
        self.__head = None
        self.__tail = None
        self.__size = 0

    def getHead(self):
        '''Gives the card at the head.'''
        return self.__head

    def getTail(self):
        '''Gives the card at the tail.'''
        return self.__tail

    def getSize(self):
        '''Gives how many cards there are.'''
        return self.__size

    def add(self, cardNode):
        '''Makes cardNode the first card.'''
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__size == 0:
            self.__tail = cardNode
        else:
            cardNode.setNext(self.__head)
            self.__head.setPrevious(cardNode)
        self.__head = cardNode
        self.__size = self.__size + 1

    def append(self, cardNode):
        '''Makes cardNode the last card.'''
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__size == 0:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size = self.__size + 1

    def _nodeAt(self, index):
        """Return the node index steps from the head."""
        node = self.__head
        for step in range(index):
            node = node.getNext()
        return node

    def _relink(self, nodes):
        """Make the list hold exactly nodes, in that order."""
        self.__head = None
        self.__tail = None
        self.__size = 0
        for node in nodes:
            self.append(node)

    def _swapWithPrevious(self, index):
        """Exchange the node at index with the one before it."""
        nodes = []
        node = self.__head
        while node is not None:
            nodes.append(node)
            node = node.getNext()
        nodes[index - 1], nodes[index] = nodes[index], nodes[index - 1]
        self._relink(nodes)

    def pop(self):
        '''Remove and return the tail node.'''
        if self.__size == 0:
            raise EmptyError('list')
        last = self.__tail
        if self.__size == 1:
            self._relink([])
        else:
            self.__size -= 1
            self.__tail = self._nodeAt(self.__size - 1)
            self.__tail.setNext(None)
        return last

    def sort(self):
        '''Sort into ascending order by insertion sort.'''
        # the array version from class; finding each index is slow but simple
        for boundary in range(1, self.__size):
            position = boundary
            while position > 0 and self._nodeAt(position - 1) > self._nodeAt(position):
                self._swapWithPrevious(position)
                position = position - 1

    def __str__(self):
        '''Return the cards, head first, between two bars.'''
        return '| ' + ' '.join([str(self._nodeAt(index)) for index in range(self.__size)]) + ' |'


class CardStack:
    '''A foundation pile.'''

    def __init__(self):
        '''Starts a foundation with no cards.'''
        self.__cards = CardList()

    def push(self, card):
        '''Push card if it is next in rank; return whether it was pushed.'''
        wasPushed = self.isEmpty()
        if not wasPushed:
            wasPushed = self.__cards.getTail().isPreviousRank(card)
        if wasPushed:
            self.__cards.append(card)
        return wasPushed

    def pop(self):
        '''Remove and return the top card.'''
        if self.__cards.getSize() == 0:
            raise EmptyError('stack')
        return self.__cards.pop()

    def peak(self):
        '''Return the top card without removing it.'''
        node = self.__cards.getHead()
        while node is not None and node.getNext() is not None:
            node = node.getNext()
        return node

    def isEmpty(self):
        '''Return True if there are no cards.'''
        return not self.__cards.getSize() > 0

    def __str__(self):
        '''Return the top card as text, or dashes when empty.'''
        topCard = self.peak()
        if topCard is None:
            return EMPTY_STACK
        return str(topCard)


class Table:
    '''Everything on the table in a game of Klondike.'''

    def __init__(self):
        '''Sets out the empty deck, pile, foundations and columns.'''
        self.__deck = CardList()
        self.__playingPile = CardList()
        self.__clubs = CardStack()
        self.__hearts = CardStack()
        self.__spades = CardStack()
        self.__diamonds = CardStack()
        self.__columns = [CardList() for column in range(NUM_COLUMNS)]

    def populateDeck(self, filename):
        '''Fills the deck, face down, from the named file.'''
        with open(filename, 'r') as deckFile:
            for line in deckFile:
                code = line.strip()
                self.__deck.add(CardNode(code[0], code[1], False))

    def rigGame(self):
        '''Sort the deck so the game can be won.'''
        self.__deck.sort()

    def dealGame(self):
        '''Deal the seven columns row by row.'''
        openColumns = list(self.__columns)
        while openColumns:
            for column in openColumns:
                column.append(self.__deck.pop())
            # the leftmost open column is now complete
            openColumns.pop(0).getTail().turnOver()

    def drawThree(self):
        '''Move three cards from the deck to the playing pile.'''
        if self.__deck.getSize() < DRAW_SIZE:
            raise EmptyError('deck')
        packet = CardList()
        while packet.getSize() < DRAW_SIZE:
            packet.add(self.__deck.pop())
            packet.getHead().turnOver()
        while packet.getSize() > 0:
            self.__playingPile.append(packet.pop())
        print('Dealing three cards to playing pile...')

    def _stacks(self):
        """Return the foundations from the highest suit to the lowest."""
        return [self.__clubs, self.__hearts, self.__spades, self.__diamonds]

    def _build(self, source, label):
        """Try the last card of source on its foundation; return whether it stayed."""
        card = source.pop()
        stack = self._stacks()[-1 - CardNode.VALID_SUITS.index(card.getSuit())]
        if stack.isEmpty():
            built = card.getRank() == CardNode.VALID_RANKS[0] and stack.push(card)
        else:
            built = stack.push(card)
        if built:
            print('Moving {0} from {1} to foundation pile...'.format(card, label))
        else:
            source.append(card)
        return built

    def playPileToFoundation(self):
        '''Play the pile's top card if possible; return whether it moved.'''
        if self.__playingPile.getSize() == 0:
            return False
        return self._build(self.__playingPile, 'playing pile')

    def columnToFoundation(self, fromIndex):
        '''Play the last card of column fromIndex; return whether it moved.'''
        column = self.__columns[fromIndex]
        if column.getSize() == 0 or not self._build(column, 'column ' + str(fromIndex)):
            return False
        if column.getSize() > 0:
            column.getTail().turnOver()
        return True

    def displayTable(self):
        '''Print the foundations, columns and playing pile.'''
        sections = [
            ('Foundation Piles:', [', '.join(str(stack) for stack in self._stacks())]),
            ('Board:', ['Column {0}: {1}'.format(*entry) for entry in enumerate(self.__columns)]),
            ('Playing Cards:', [self.__playingPile.getTail() or EMPTY_STACK]),
        ]
        print()
        for heading, rows in sections:
            print(heading)
            for row in rows:
                print(row)
            print()
        print(TURN_DIVIDER)

    def gameWon(self):
        '''Return True if every card is on the foundations.'''
        topRanks = [stack.peak().getRank() for stack in self._stacks() if not stack.isEmpty()]
        return topRanks.count(CardNode.VALID_RANKS[-1]) == len(CardNode.VALID_SUITS)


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
