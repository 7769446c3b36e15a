#!/usr/bin/env python3
# Rigged Solitaire
# Author: Ines Quillfeather
# Collaborators/References: the recursion lab

NUM_COLUMNS = 7
DRAW_SIZE = 3
STARTING_RANK = 'A'
TOP_RANK = 'K'
EMPTY_MARK = '--'
SEPARATOR = '-' * 25


class CardNode:
    """
    One playing card, which is also a list node.
    """

    VALID_SUITS = ['D', 'S', 'H', 'C']
    VALID_RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', 'T', 'J', 'Q', 'K']

    def __init__(self, rank, suit, faceUp=True):
        """
        Sets up a card from its rank, suit and facing.
        """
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
        """
        Return the rank.
        """
        return self.__rank

    def getSuit(self):
        """
        Return the suit.
        """
        return self.__suit

    def isFaceUp(self):
        """
        Return True if the card is showing.
        """
        return self.__faceUp

    def turnOver(self):
        """
        Flip the card.
        """
        self.__faceUp = not self.__faceUp

    def getNext(self):
        """
        Return the following node, or None.
        """
        return self.__next

    def getPrevious(self):
        """
        Return the preceding node, or None.
        """
        return self.__previous

    def setNext(self, newNext):
        """
        Link forward to newNext.
        """
        assert isinstance(newNext, CardNode) or newNext is None, 'can only link to a CardNode or None'
        self.__next = newNext

    def setPrevious(self, newPrevious):
        """
        Link back to newPrevious.
        """
        assert isinstance(newPrevious, CardNode) or newPrevious is None, 'can only link to a CardNode or None'
        self.__previous = newPrevious

    def __str__(self):
        """
        Return the card as text, blank when face down.
        """
        text = '[ ]'
        if self.isFaceUp():
            text = '[ {}{} ]'.format(self.__rank, self.__suit)
        return text

    def __compare(self, other):
        """Return a number below, at or above 0 as self is lower, equal or higher."""
        difference = self.VALID_RANKS.index(self.__rank) - self.VALID_RANKS.index(other.getRank())
        if difference == 0:
            difference = self.VALID_SUITS.index(self.__suit) - self.VALID_SUITS.index(other.getSuit())
        return difference

    def __lt__(self, other):
        """
        Less than: rank decides, and suit settles a tie.
        """
        return self.__compare(other) < 0

    def __gt__(self, other):
        """
        Greater than: rank decides, and suit settles a tie.
        """
        return self.__compare(other) > 0

    def isPreviousRank(self, other):
        """
        True when this rank is just below the other, in any suit.
        """
        # the two ranks must sit side by side in the run A23...K
        return self.__rank + other.getRank() in ''.join(self.VALID_RANKS)


class CardList:
    """
    A doubly linked list of cards.
    """

    def __init__(self):
        """
        Make an empty list.
        """
        self.__head = None
        self.__tail = None
        self.__size = 0

    def getHead(self):
        """
        Return the first node.
        """
        return self.__head

    def getTail(self):
        """
        Return the last node.
        """
        return self.__tail

    def getSize(self):
        """
        Return the number of cards.
        """
        return self.__size

    def add(self, cardNode):
        """
        Put cardNode at the head.
        """
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__head is None:
            self.__tail = cardNode
        else:
            cardNode.setNext(self.__head)
            self.__head.setPrevious(cardNode)
        self.__head = cardNode
        self.__size += 1

    def append(self, cardNode):
        """
        Put cardNode at the tail.
        """
        cardNode.setNext(None)
        cardNode.setPrevious(None)
        if self.__head is None:
            self.__head = cardNode
        else:
            cardNode.setPrevious(self.__tail)
            self.__tail.setNext(cardNode)
        self.__tail = cardNode
        self.__size += 1

    def pop(self):
        """
        Unlink the card at the tail and return it.
        """
        if self.__head is None:
            return None
        node = self.__tail
        if node is self.__head:
            self.__head = self.__tail = None
        else:
            node.getPrevious().setNext(None)
            self.__tail = node.getPrevious()
            node.setPrevious(None)
        self.__size -= 1
        return node

    def sort(self):
        """
        Order the cards from low to high, inserting one at a time.
        """
        # sort all but the last card, then insert that one
        if self.__size > 1:
            last = self.pop()
            self.sort()
            self.__insert(last)

    def __insert(self, card):
        """Insert card into the sorted list, lifting higher cards out of its way."""
        if self.__size == 0 or not self.__tail > card:
            self.append(card)
        else:
            higher = self.pop()
            self.__insert(card)
            self.append(higher)

    def __textFrom(self, node):
        """Return the text of node and of every card after it."""
        if node is None:
            return ''
        if node.getNext() is None:
            return str(node)
        return str(node) + ' ' + self.__textFrom(node.getNext())

    def __str__(self):
        """
        Show every card from head to tail.
        """
        return '| ' + self.__textFrom(self.__head) + ' |'


class CardStack:
    """
    A foundation pile.
    """

    def __init__(self):
        """
        Make an empty stack.
        """
        self.__cards = CardList()

    def push(self, card):
        """
        Add card to an empty stack or onto the rank below it.
        """
        sizeBefore = self.__cards.getSize()
        if sizeBefore == 0 or self.__cards.getTail().isPreviousRank(card):
            self.__cards.append(card)
        return self.__cards.getSize() > sizeBefore

    def pop(self):
        """
        Lift off the top card and return it.
        """
        top = self.__cards.pop()
        return top

    def peak(self):
        """
        Return the top card and leave the stack alone.
        """
        if not self.isEmpty():
            return self.__cards.getTail()

    def isEmpty(self):
        """
        True when the stack holds nothing.
        """
        if self.__cards.getSize() > 0:
            return False
        return True

    def __str__(self):
        """
        Show the top card only.
        """
        text = EMPTY_MARK
        if not self.isEmpty():
            text = self.peak().__str__()
        return text


class Table:
    """
    Everything on the table in a game of Klondike.
    """

    def __init__(self):
        """
        Make a table with no cards on it.
        """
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
        """
        Read the deck from a file whose first line is the top card.
        """
        inFile = open(filename)
        lines = inFile.readlines()
        inFile.close()
        for line in lines:
            line = line.strip()
            newCard = CardNode(line[0], line[1], False)
            self.__deck.add(newCard)

    def rigGame(self):
        """
        Cheat: order the deck with the king of clubs on top.
        """
        self.__deck.sort()
        # look-up table for the two move methods
        self.__bySuit = dict(zip(CardNode.VALID_SUITS, [self.__diamonds, self.__spades, self.__hearts, self.__clubs]))

    def __dealRows(self, columns):
        """Deal one row across columns, then the shorter rows under it."""
        if len(columns) > 0:
            for column in columns:
                column.append(self.__deck.pop())
            columns[0].getTail().turnOver()
            self.__dealRows(columns[1:])

    def dealGame(self):
        """
        Deal the board, with the last card of each column showing.
        """
        self.__dealRows(self.__columns)

    def drawThree(self):
        """
        Draw three cards, one by one, onto the pile.
        """
        if self.__deck.getSize() == 0
            return False
        print(SEPARATOR)
        print('Dealing three cards to playing pile...')
        for cardNumber in range(min(DRAW_SIZE, self.__deck.getSize())):
            topCard = self.__deck.pop()
            if not topCard.isFaceUp():
                topCard.turnOver()
            self.__playingPile.append(topCard)
        return True

    def __canPlay(self, card):
        """Return True if card exists and is next for its foundation."""
        if card is None:
            return False
        top = self.__bySuit[card.getSuit()].peak()
        if top is None:
            return card.getRank() == STARTING_RANK
        return top.isPreviousRank(card)

    def playPileToFoundation(self):
        """
        Move the top of the pile to its foundation, True on success.
        """
        if self.__canPlay(self.__playingPile.getTail()):
            card = self.__playingPile.pop()
            print(SEPARATOR)
            print('Moving ' + str(card) + ' from playing pile to foundation pile...')
            return self.__bySuit[card.getSuit()].push(card)
        return False

    def columnToFoundation(self, fromIndex):
        """
        Move the end of a column to its foundation, True on success.
        """
        column = self.__columns[fromIndex]
        if self.__canPlay(column.getTail()):
            card = column.pop()
            if column.getSize() != 0:
                column.getTail().turnOver()
            print(SEPARATOR)
            print('Moving ' + str(card) + ' from column ' + str(fromIndex) + ' to foundation pile...')
            return self.__bySuit[card.getSuit()].push(card)
        return False

    def __showFoundations(self):
        """Print the top of each foundation."""
        print('\nFoundation Piles:')
        print(', '.join(map(str, [self.__clubs, self.__hearts, self.__spades, self.__diamonds])))

    def __showBoard(self):
        """Print the seven columns."""
        print('\nBoard:')
        for index in range(NUM_COLUMNS):
            print('Column', index, end=': ')
            print(self.__columns[index])

    def __showPile(self):
        """Print the top of the playing pile."""
        print('\nPlaying Cards:')
        if self.__playingPile.getSize() > 0:
            print(self.__playingPile.getTail(), '\n')
        else:
            print(EMPTY_MARK, '\n')

    def displayTable(self):
        """
        Print the current state of the game.
        """
        self.__showFoundations()
        self.__showBoard()
        self.__showPile()

    def gameWon(self):
        """
        True once all four foundations are complete.
        """
        tops = [stack.peak() for stack in self.__bySuit.values()]
        kings = [top for top in tops if top is not None and top.getRank() == TOP_RANK]
        return len(kings) == len(tops)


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
