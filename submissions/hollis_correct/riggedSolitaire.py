'''
Rigged Solitaire
Author: Hollis Nakagawa-Reyes
References: class notes only, and no collaborators
'''

NUM_COLUMNS = 7
DRAW_SIZE = 3
RANK_ORDER = 'A23456789TJQK'
SUIT_ORDER = 'DSHC'
VACANT = '--'
DASH_LINE = '-------------------------'


def cardValue(card):
    '''Gives a card a number, 0 for AD up to 51 for KC.'''
    return RANK_ORDER.find(card.getRank()) * len(SUIT_ORDER) + SUIT_ORDER.find(card.getSuit())


def removeHead(cards):
    '''Takes the head off cards and returns it, leaving the rest in order.'''
    lifted = []
    while cards.getSize() > 1:
        lifted.append(cards.pop())
    head = cards.pop()
    for card in lifted:
        cards.add(card)
    return head


class CardNode:
    '''
    One playing card, which is also a list node.
    '''

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        '''
        Sets up a card from its rank, suit and facing.
        '''
        assert type(rank) == str and type(suit) == str, 'Error: rank and suit are strings'
        assert len(rank) == 1 and len(suit) == 1, 'Error: use one character each'
        rank = rank.upper()
        suit = suit.upper()
        assert rank in self.VALID_RANKS, 'Error: no such rank'
        assert suit in self.VALID_SUITS, 'Error: no such suit'
        assert type(faceUp) == bool, 'Error: faceUp is True or False'
        self.__rank = rank
        self.__suit = suit
        self.__faceUp = faceUp
        self.__next = None
        self.__previous = None

    def getRank(self):
        '''
        Gives the rank character.
        '''
        return self.__rank

    def getSuit(self):
        '''
        Gives the suit character.
        '''
        return self.__suit

    def isFaceUp(self):
        '''
        Tells whether the face can be seen.
        '''
        return self.__faceUp

    def turnOver(self):
        '''
        Swaps face up and face down.
        '''
        self.__faceUp = not self.__faceUp

    def getNext(self):
        '''
        Gives the card after this one.
        '''
        return self.__next

    def getPrevious(self):
        '''
        Gives the card before this one.
        '''
        return self.__previous

    def setNext(self, newNext):
        '''
        Changes the card after this one.
        '''
        assert newNext == None or isinstance(newNext, CardNode), 'Error: not a card'
        self.__next = newNext

    def setPrevious(self, newPrevious):
        '''
        Changes the card before this one.
        '''
        assert newPrevious == None or isinstance(newPrevious, CardNode), 'Error: not a card'
        self.__previous = newPrevious

    def __str__(self):
        '''
        Shows the rank and suit of a face up card only.
        '''
        text = '[ ]'
        if self.isFaceUp():
            text = '[ {}{} ]'.format(self.__rank, self.__suit)
        return text

    def __lt__(self, anotherCardNode):
        '''
        Return True if this card is lower, by rank and then suit.
        '''
        if cardValue(self) < cardValue(anotherCardNode):
            return True
        return False

    def __gt__(self, anotherCardNode):
        '''
        Return True if this card is higher, by rank and then suit.
        '''
        if cardValue(self) > cardValue(anotherCardNode):
            return True
        return False

    def isPreviousRank(self, anotherCardNode):
        '''
        Return True if this card is exactly one rank lower.
        '''
        return RANK_ORDER.find(self.getRank()) + 1 == RANK_ORDER.find(anotherCardNode.getRank())


class CardList:
    '''
    A doubly linked list of cards.
    '''

    def __init__(self):
        '''
        Starts off with no cards.
        '''
        self.__head = None
        self.__tail = None
        self.__size = 0

    def getHead(self):
        '''
        Gives the card at the head.
        '''
        return self.__head

    def getTail(self):
        '''
        Gives the card at the tail.
        '''
        return self.__tail

    def getSize(self):
        '''
        Gives how many cards there are.
        '''
        return self.__size

    def add(self, cardNode):
        '''
        Makes cardNode the first card.
        '''
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__head is None:
            self.__tail = cardNode
        else:
            cardNode.setNext(self.__head)
            self.__head.setPrevious(cardNode)
        self.__head = cardNode
        self.__size = self.__size + 1

    def append(self, cardNode):
        '''
        Makes cardNode the last card.
        '''
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__head is None:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size = self.__size + 1

    def pop(self):
        '''
        Remove and return the tail node.
        '''
        assert self.__tail != None, 'Error: empty list'
        endCard = self.__tail
        self.__detach(endCard)
        return endCard

    def __detach(self, card):
        '''Takes card out of the chain, wherever it is.'''
        left, right = card.getPrevious(), card.getNext()
        if left == None:
            self.__head = right
        else:
            left.setNext(right)
        if right == None:
            self.__tail = left
        else:
            right.setPrevious(left)
        self.__size -= 1

    def __attachAfter(self, left, card):
        '''Puts card back into the chain just after left.'''
        if left == self.__tail:
            self.append(card)
        else:
            card.setNext(left.getNext())
            card.setPrevious(left)
            left.getNext().setPrevious(card)
            left.setNext(card)
            self.__size += 1

    def sort(self):
        '''
        Sort into ascending order by insertion sort.
        '''
        # the sorted part grows from the tail towards the head
        card = self.__tail
        while card != None:
            upcoming = card.getPrevious()
            value = cardValue(card)
            spot = card
            while spot.getNext() != None and cardValue(spot.getNext()) < value:
                spot = spot.getNext()
            if spot != card:
                self.__detach(card)
                self.__attachAfter(spot, card)
            card = upcoming
        return self

    def __str__(self):
        '''
        Return the cards, head first, between two bars.
        '''
        inside = ''
        card = self.getHead()
        while card != None:
            inside += str(card) + ' '
            card = card.getNext()
        return '| ' + inside.rstrip() + ' |'


class CardStack:
    '''
    A foundation pile.
    '''

    def __init__(self):
        '''
        Starts a foundation with no cards.
        '''
        self.__cards = CardList()

    def push(self, card):
        '''
        Push card if it is next in rank; return whether it was pushed.
        '''
        # new cards go on at the head
        if self.isEmpty() or self.__cards.getHead().isPreviousRank(card):
            self.__cards.add(card)
            return True
        else:
            return False

    def pop(self):
        '''
        Remove and return the top card.
        '''
        return removeHead(self.__cards)

    def peak(self):
        '''
        Return the top card without removing it.
        '''
        return self.__cards.getHead()

    def isEmpty(self):
        '''
        Return True if there are no cards.
        '''
        return self.peak() == None

    def __str__(self):
        '''
        Return the top card as text, or dashes when empty.
        '''
        return str(self.peak() or VACANT)


class Table:
    '''
    Everything on the table in a game of Klondike.
    '''

    def __init__(self):
        '''
        Sets out the empty deck, pile, foundations and columns.
        '''
        self.__deck = CardList()
        self.__playingPile = CardList()
        self.__clubs = CardStack()
        self.__hearts = CardStack()
        self.__spades = CardStack()
        self.__diamonds = CardStack()
        columnCount = 7
        self.__columns = [CardList() for column in range(columnCount)]

    def populateDeck(self, filename):
        '''
        Fills the deck, face down, from the named file.
        '''
        inFile = open(filename)
        lines = inFile.readlines()
        inFile.close()
        for line in lines:
            line = line.strip()
            newCard = CardNode(line[0], line[1], False)
            self.__deck.add(newCard)

    def rigGame(self):
        '''
        Sort the deck so the game can be won.
        '''
        self.__deck = self.__deck.sort()
        return self.__deck

    def dealGame(self):
        '''
        Deal the seven columns row by row.
        '''
        for row in range(NUM_COLUMNS):
            faceUp = True
            for column in self.__columns:
                # column n is full once it has n + 1 cards
                if column.getSize() <= self.__columns.index(column):
                    column.append(self.__deck.pop())
                    if faceUp:
                        column.getTail().turnOver()
                    faceUp = False

    def drawThree(self):
        '''
        Move three cards from the deck to the playing pile.
        '''
        for drawn in range(DRAW_SIZE):
            nextCard = self.__deck.pop()
            self.__playingPile.append(nextCard)
            nextCard.turnOver()
        print('Dealing three cards to playing pile...')
        self.displayTable()

    def __wantedBy(self, card):
        '''Gives the foundation that needs card next, or None.'''
        stack = [self.__diamonds, self.__spades, self.__hearts, self.__clubs][SUIT_ORDER.find(card.getSuit())]
        height = 0
        if not stack.isEmpty():
            height = RANK_ORDER.find(stack.peak().getRank()) + 1
        if RANK_ORDER.find(card.getRank()) == height:
            return stack
        return None

    def playPileToFoundation(self):
        '''
        Play the pile's top card if possible; return whether it moved.
        '''
        assert self.__playingPile.getSize() > 0, 'Error: empty playing pile'
        stack = self.__wantedBy(self.__playingPile.getTail())
        if stack != None:
            stack.push(self.__playingPile.pop())
            print('Moving', stack, 'from playing pile to foundation pile...')
            self.displayTable()
        return stack != None

    def columnToFoundation(self, fromIndex):
        '''
        Play the last card of column fromIndex; return whether it moved.
        '''
        column = self.__columns[fromIndex]
        if column.getSize() == 0:
            return None
        stack = self.__wantedBy(column.getTail())
        if stack != None:
            stack.push(column.pop())
            if column.getHead() != None:
                column.getTail().turnOver()
            print('Moving', stack, 'from column', fromIndex, 'to foundation pile...')
            self.displayTable()
        return stack != None

    def displayTable(self):
        '''
        Print the foundations, columns and playing pile.
        '''
        print('\nFoundation Piles:')
        for stack in (self.__clubs, self.__hearts, self.__spades):
            print(stack, end=', ')
        print(self.__diamonds)
        print('\nBoard:')
        number = 0
        for column in self.__columns:
            print('Column ', number, ': ', column, sep='')
            number += 1
        pileText = VACANT
        if self.__playingPile.getTail() != None:
            pileText = str(self.__playingPile.getTail())
        print('\nPlaying Cards:\n' + pileText + '\n\n' + DASH_LINE)

    def gameWon(self):
        '''
        Return True if every card is on the foundations.
        '''
        won = True
        for stack in (self.__clubs, self.__hearts, self.__spades, self.__diamonds):
            won = won and not stack.isEmpty() and stack.peak().getRank() == RANK_ORDER[-1]
        return won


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
