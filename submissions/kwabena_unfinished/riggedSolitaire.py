# Rigged Solitaire: data structures
# Author: Kwabena Lindqvist
# Collaborators/References: textbook chapter on binary search; no collaborators

NUM_COLUMNS: int = 7
DRAW_SIZE: int = 3
ACE: str = 'A'
NOTHING: str = '--'
RANK_VALUES: dict = {rank: value for value, rank in enumerate('A23456789TJQK')}
SUIT_VALUES: dict = {suit: value for value, suit in enumerate('DSHC')}


class CardNode:
    '''One playing card, which is also a list node.'''

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        '''Create one playing card with no neighbours.'''
        assert isinstance(suit, str) and suit.upper() in CardNode.VALID_SUITS, 'Bad suit'
        assert isinstance(rank, str) and rank.upper() in CardNode.VALID_RANKS, 'Bad rank'
        assert isinstance(faceUp, bool), 'Bad faceUp value'
        self.__suit = suit.upper()
        self.__rank = rank.upper()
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
        if self.__faceUp:
            self.__faceUp = False
        else:
            self.__faceUp = True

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
        if not self.__faceUp:
            return '[ ]'
        else:
            return '[ %s%s ]' % (self.__rank, self.__suit)

    def __lt__(self, anotherCardNode: 'CardNode') -> bool:
        '''Return True if this card is lower, by rank and then suit.'''
        rankGap: int = RANK_VALUES[self.__rank] - RANK_VALUES[anotherCardNode.getRank()]
        lowerSuit: bool = SUIT_VALUES[self.__suit] < SUIT_VALUES[anotherCardNode.getSuit()]
        return rankGap < 0 or (rankGap == 0 and lowerSuit)

    def __gt__(self, anotherCardNode: 'CardNode') -> bool:
        '''Return True if this card is higher, by rank and then suit.'''
        # higher means neither the same card nor lower
        same: bool = self.__rank == anotherCardNode.getRank() and self.__suit == anotherCardNode.getSuit()
        return not same and not self.__lt__(anotherCardNode)

    def isPreviousRank(self, anotherCardNode: 'CardNode') -> bool:
        '''Return True if this card is exactly one rank lower.'''
        return RANK_VALUES[anotherCardNode.getRank()] - RANK_VALUES[self.__rank] == 1


def findSlot(ordered: list, card: CardNode) -> int:
    """Binary search for the index where card belongs in ordered."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        if card < ordered[middle]:
            high = middle
        else:
            low = middle + 1
    return low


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
        if self.getSize() == 0:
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
        if self.getSize() == 0:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size = self.__size + 1

    def pop(self) -> CardNode:
        '''Remove and return the tail node.'''
        if self.getSize() < 1:
            raise Exception('There is no card to pop')
        popped, self.__tail = self.__tail, self.__tail.getPrevious()
        self.__size -= 1
        if self.__tail:
            self.__tail.setNext(None)
        else:
            self.__head = None
        return popped

    def sort(self) -> None:
        '''Sort into ascending order by insertion sort.'''
        ordered: list = []
        while self.getSize() > 0:
            card = self.pop()
            ordered.insert(findSlot(ordered, card), card)
        for card in ordered:
            self.append(card)

    def __str__(self) -> str:
        '''Return the cards, head first, between two bars.'''
        # walk from the tail, putting each card in front of the rest
        shown: list = []
        node = self.__tail
        while node is not None:
            shown.insert(0, str(node))
            node = node.getPrevious()
        return '| %s |' % ' '.join(shown)


class CardStack:
    '''A foundation pile.'''

    def __init__(self):
        '''Starts a foundation with no cards.'''
        self.__cards = CardList()

    def push(self, card: CardNode) -> bool:
        '''Push card if it is next in rank; return whether it was pushed.'''
        accepted: bool = True
        if not self.isEmpty():
            accepted = self.peak().isPreviousRank(card)
        if accepted:
            self.__cards.append(card)
        return accepted

    def pop(self) -> CardNode:
        '''Remove and return the top card.'''
        if self.isEmpty():
            raise Exception('The stack is empty')
        return self.__cards.pop()

    def peak(self) -> CardNode:
        '''Return the top card without removing it.'''
        top = self.__cards.pop()
        self.__cards.append(top)
        return top

    def isEmpty(self) -> bool:
        '''Return True if there are no cards.'''
        return self.__cards.getSize() < 1

    def __str__(self) -> str:
        '''Return the top card as text, or dashes when empty.'''
        if self.__cards.getSize() > 0:
            return str(self.__cards.getTail())
        return NOTHING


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
        with open(filename) as source:
            entries = source.read().splitlines()
        for entry in entries:
            cardText = entry.strip()
            self.__deck.add(CardNode(cardText[0], cardText[1], faceUp=False))

    def rigGame(self) -> None:
        '''Sort the deck so the game can be won.'''
        self.__deck.sort()

    def dealGame(self) -> None:
        '''Deal the seven columns row by row.'''
        places = [(row, column) for row in range(NUM_COLUMNS) for column in range(row, NUM_COLUMNS)]
        for row, column in places:
            card: CardNode = self.__deck.pop()
            if card.isFaceUp() != (row == column):
                card.turnOver()
            self.__columns[column].append(card)

    def drawThree(self) -> None:
        '''Move three cards from the deck to the playing pile.'''
        remaining: int = DRAW_SIZE
        while remaining > 0 and self.__deck.getSize() > 0:
            self.__playingPile.append(self.__deck.pop())
            self.__playingPile.getTail().turnOver()
            remaining -= 1

    def _foundations(self) -> dict:
        """Return the foundations by suit, in the order they are displayed."""
        return {'C': self.__clubs, 'H': self.__hearts, 'S': self.__spades, 'D': self.__diamonds}

    def _place(self, card: CardNode) -> bool:
        """Put card on its foundation if it may go there."""
        stack: CardStack = self._foundations()[card.getSuit()]
        if card.getRank() == ACE or not stack.isEmpty():
            return stack.push(card)
        return False

    def playPileToFoundation(self) -> bool:
        '''Play the pile's top card if possible; return whether it moved.'''
        # TO DO
        pass

    def columnToFoundation(self, fromIndex: int) -> bool:
        '''Play the last card of column fromIndex; return whether it moved.'''
        # TO DO
        pass

    def displayTable(self) -> None:
        '''Print the foundations, columns and playing pile.'''
        pileTop = self.__playingPile.getTail()
        print('\nFoundation Piles:')
        print(*self._foundations().values(), sep=', ')
        print('\nBoard:')
        for index, column in enumerate(self.__columns):
            print(f'Column {index}:', column)
        print('\nPlaying Cards:')
        print(pileTop if pileTop is not None else NOTHING, end='\n\n')

    def gameWon(self) -> bool:
        '''Return True if every card is on the foundations.'''
        # TO DO
        pass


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
