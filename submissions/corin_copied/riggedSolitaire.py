'''
Rigged Solitaire
Author: Corin Vasseur
References: class notes only, and no collaborators
'''

NUM_COLUMNS = 7
DRAW_SIZE = 3
RANK_ORDER = 'A23456789TJQK'
SUIT_ORDER = 'DSHC'
VACANT = '--'
DASH_LINE = '-------------------------'


def cardValue(myCard):
    '''Gives a card a number, 0 for AD up to 51 for KC.'''
    return RANK_ORDER.find(myCard.getRank()) * len(SUIT_ORDER) + SUIT_ORDER.find(myCard.getSuit())


def removeHead(cards):
    '''Takes the head off cards and returns it, leaving the rest in order.'''
    myLifted = []
    while cards.getSize() > 1:
        myLifted.append(cards.pop())
    myHead = cards.pop()
    for myCard in myLifted:
        cards.add(myCard)
    return myHead


class CardNode:
    '''
    One playing card, which is also a list node.
    '''

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, myRank, mySuit, myFaceUp=True):
        '''
        Sets up a card from its rank, suit and facing.
        '''
        assert type(myRank) == str and type(mySuit) == str, 'Error: rank and suit are strings'
        assert len(myRank) == 1 and len(mySuit) == 1, 'Error: use one character each'
        myRank = myRank.upper()
        mySuit = mySuit.upper()
        assert myRank in self.VALID_RANKS, 'Error: no such rank'
        assert mySuit in self.VALID_SUITS, 'Error: no such suit'
        assert type(myFaceUp) == bool, 'Error: faceUp is True or False'
        self.__rank = myRank
        self.__suit = mySuit
        self.__faceUp = myFaceUp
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
        myText = '[ ]'
        if self.isFaceUp():
            myText = '[ {}{} ]'.format(self.__rank, self.__suit)
        return myText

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
        myEndCard = self.__tail
        self.__detach(myEndCard)
        return myEndCard

    def __detach(self, myCard):
        '''Takes card out of the chain, wherever it is.'''
        myLeft, myRight = myCard.getPrevious(), myCard.getNext()
        if myLeft == None:
            self.__head = myRight
        else:
            myLeft.setNext(myRight)
        if myRight == None:
            self.__tail = myLeft
        else:
            myRight.setPrevious(myLeft)
        self.__size -= 1

    def __attachAfter(self, myLeft, myCard):
        '''Puts card back into the chain just after left.'''
        if myLeft == self.__tail:
            self.append(myCard)
        else:
            myCard.setNext(myLeft.getNext())
            myCard.setPrevious(myLeft)
            myLeft.getNext().setPrevious(myCard)
            myLeft.setNext(myCard)
            self.__size += 1

    def sort(self):
        '''
        Sort into ascending order by insertion sort.
        '''
        # the sorted part grows from the tail towards the head
        myCard = self.__tail
        while myCard != None:
            myUpcoming = myCard.getPrevious()
            myValue = cardValue(myCard)
            mySpot = myCard
            while mySpot.getNext() != None and cardValue(mySpot.getNext()) < myValue:
                mySpot = mySpot.getNext()
            if mySpot != myCard:
                self.__detach(myCard)
                self.__attachAfter(mySpot, myCard)
            myCard = myUpcoming
        return self

    def __str__(self):
        '''
        Return the cards, head first, between two bars.
        '''
        myInside = ''
        myCard = self.getHead()
        while myCard != None:
            myInside += str(myCard) + ' '
            myCard = myCard.getNext()
        return '| ' + myInside.rstrip() + ' |'


class CardStack:
    '''
    A foundation pile.
    '''

    def __init__(self):
        '''
        Starts a foundation with no cards.
        '''
        self.__cards = CardList()

    def push(self, myCard):
        '''
        Push card if it is next in rank; return whether it was pushed.
        '''
        # new cards go on at the head
        if self.isEmpty() or self.__cards.getHead().isPreviousRank(myCard):
            self.__cards.add(myCard)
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
        myColumnCount = 7
        self.__columns = [CardList() for myColumn in range(myColumnCount)]

    def populateDeck(self, filename):
        '''
        Fills the deck, face down, from the named file.
        '''
        myInFile = open(filename)
        myLines = myInFile.readlines()
        myInFile.close()
        for myLine in myLines:
            myLine = myLine.strip()
            myNewCard = CardNode(myLine[0], myLine[1], False)
            self.__deck.add(myNewCard)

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
        for myRow in range(NUM_COLUMNS):
            myFaceUp = True
            for myColumn in self.__columns:
                # column n is full once it has n + 1 cards
                if myColumn.getSize() <= self.__columns.index(myColumn):
                    myColumn.append(self.__deck.pop())
                    if myFaceUp:
                        myColumn.getTail().turnOver()
                    myFaceUp = False

    def drawThree(self):
        '''
        Move three cards from the deck to the playing pile.
        '''
        for myDrawn in range(DRAW_SIZE):
            myNextCard = self.__deck.pop()
            self.__playingPile.append(myNextCard)
            myNextCard.turnOver()
        print('Dealing three cards to playing pile...')
        self.displayTable()

    def __wantedBy(self, myCard):
        '''Gives the foundation that needs card next, or None.'''
        myStack = [self.__diamonds, self.__spades, self.__hearts, self.__clubs][SUIT_ORDER.find(myCard.getSuit())]
        myHeight = 0
        if not myStack.isEmpty():
            myHeight = RANK_ORDER.find(myStack.peak().getRank()) + 1
        if RANK_ORDER.find(myCard.getRank()) == myHeight:
            return myStack
        return None

    def playPileToFoundation(self):
        '''
        Play the pile's top card if possible; return whether it moved.
        '''
        assert self.__playingPile.getSize() > 0, 'Error: empty playing pile'
        myStack = self.__wantedBy(self.__playingPile.getTail())
        if myStack != None:
            myStack.push(self.__playingPile.pop())
            print('Moving', myStack, 'from playing pile to foundation pile...')
            self.displayTable()
        return myStack != None

    def columnToFoundation(self, fromIndex):
        '''
        Play the last card of column fromIndex; return whether it moved.
        '''
        myColumn = self.__columns[fromIndex]
        if myColumn.getSize() == 0:
            return None
        myStack = self.__wantedBy(myColumn.getTail())
        if myStack != None:
            myStack.push(myColumn.pop())
            if myColumn.getHead() != None:
                myColumn.getTail().turnOver()
            print('Moving', myStack, 'from column', fromIndex, 'to foundation pile...')
            self.displayTable()
        return myStack != None

    def displayTable(self):
        '''
        Print the foundations, columns and playing pile.
        '''
        print('\nFoundation Piles:')
        for myStack in (self.__clubs, self.__hearts, self.__spades):
            print(myStack, end=', ')
        print(self.__diamonds)
        print('\nBoard:')
        myNumber = 0
        for myColumn in self.__columns:
            print('Column ', myNumber, ': ', myColumn, sep='')
            myNumber += 1
        myPileText = VACANT
        if self.__playingPile.getTail() != None:
            myPileText = str(self.__playingPile.getTail())
        print('\nPlaying Cards:\n' + myPileText + '\n\n' + DASH_LINE)

    def gameWon(self):
        '''
        Return True if every card is on the foundations.
        '''
        myWon = True
        for myStack in (self.__clubs, self.__hearts, self.__spades, self.__diamonds):
            myWon = myWon and not myStack.isEmpty() and myStack.peak().getRank() == RANK_ORDER[-1]
        return myWon


if __name__ == '__main__':
    # CardNode: rank comes first, then suit
    mySeven = CardNode('7', 'C')
    myEight = CardNode('8', 'D')
    assert mySeven < myEight, 'a lower rank is less'
    assert mySeven > CardNode('7', 'H'), 'clubs is the top suit'
    assert mySeven.isPreviousRank(myEight), 'seven comes before eight'

    # CardList: sort two cards, then take the higher one off
    myPair = CardList()
    myPair.append(myEight)
    myPair.append(mySeven)
    myPair.sort()
    assert str(myPair) == '| [ 7C ] [ 8D ] |', 'sorted low to high'
    assert str(myPair.pop()) == '[ 8D ]', 'pop takes the tail'

    # CardStack: the same rank twice is refused
    myDiamonds = CardStack()
    assert myDiamonds.push(CardNode('A', 'D')), 'an empty stack takes a card'
    assert not myDiamonds.push(CardNode('A', 'S')), 'the rank must go up'
    assert str(myDiamonds.peak()) == str(myDiamonds), 'the top card is shown'
    myDiamonds.pop()
    assert myDiamonds.isEmpty(), 'nothing is left'

    # Table: a king cannot start a foundation
    mySampleTable = Table()
    mySampleTable.populateDeck('startDeck.txt')
    mySampleTable.rigGame()
    mySampleTable.dealGame()
    assert not mySampleTable.columnToFoundation(0), 'the king stays put'
    assert not mySampleTable.gameWon(), 'the game has only begun'
    mySampleTable.displayTable()
