#----------------------------------------------------
# Rigged Solitaire: cards, lists, stacks and the table
#
# Author: Tobias Fenwick-Adair
# Collaborators/References: lecture slides on doubly linked lists
#----------------------------------------------------

NUM_COLUMNS = 7
CARDS_PER_DRAW = 3
LINE_WIDTH = 25
NO_CARD = "--"


def withoutHead(cardList):
	'''
	Empties cardList and returns a new list of all its cards but the head.
	'''
	rest = CardList()
	while cardList.getSize() > 1:
		rest.add(cardList.pop())
	cardList.pop()
	return rest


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

	def __position(self):
		'''
		Gives this card's place in a sorted deck.
		'''
		rankIndex = self.VALID_RANKS.index(self.__rank)
		return rankIndex * len(self.VALID_SUITS) + self.VALID_SUITS.index(self.__suit)

	def __lt__(self, anotherCardNode):
		'''
		Checks whether this card comes before the other one.
		'''
		return self.__position() < anotherCardNode.__position()

	def __gt__(self, anotherCardNode):
		'''
		Checks whether this card comes after the other one.
		'''
		return self.__position() > anotherCardNode.__position()

	def isPreviousRank(self, anotherCardNode):
		'''
		Checks whether the other card has the very next rank.
		'''
		gap = self.VALID_RANKS.index(anotherCardNode.__rank) - self.VALID_RANKS.index(self.__rank)
		return gap == 1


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
		Takes the last card off the list and hands it back.
		'''
		if self.__size == 0:
			raise IndexError("pop from an empty CardList")
		removed = self.__tail
		if self.__size == 1:
			self.__head = None
			self.__tail = None
		else:
			self.__tail = removed.getPrevious()
			self.__tail.setNext(None)
		self.__size = self.__size - 1
		return removed

	def __swap(self, left, right):
		'''
		Swaps two neighbouring nodes.
		'''
		outerLeft = left.getPrevious()
		outerRight = right.getNext()
		right.setPrevious(outerLeft)
		right.setNext(left)
		left.setPrevious(right)
		left.setNext(outerRight)
		# the nodes on either side (or the ends of the list) must follow
		if outerLeft == None:
			self.__head = right
		else:
			outerLeft.setNext(right)
		if outerRight == None:
			self.__tail = left
		else:
			outerRight.setPrevious(left)

	def sort(self):
		'''
		Insertion sorts the cards so the lowest is at the head.
		'''
		unsorted = self.__head
		while unsorted != None:
			card = unsorted
			unsorted.getNext()
			# sink the new card into the sorted part on its left
			while card.getPrevious() != None and card < card.getPrevious():
				self.__swap(card.getPrevious(), card)

	def __str__(self):
		'''
		Builds the text for a row of cards.
		'''
		text = ""
		card = self.__head
		while card != None:
			text += str(card)
			if card != self.__tail:
				text += " "
			card = card.getNext()
		return "| " + text + " |"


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
		Tries to put card on top. Returns True if it fits, else False.
		'''
		# the head of the list is the top of the stack
		top = self.__cards.getHead()
		fits = top == None or top.isPreviousRank(card)
		if fits:
			self.__cards.add(card)
		return fits

	def pop(self):
		'''
		Takes the top card off the stack.
		'''
		top = self.peak()
		self.__cards = withoutHead(self.__cards)
		return top

	def peak(self):
		'''
		Looks at the top card.
		'''
		if self.isEmpty():
			raise IndexError("the stack is empty")
		return self.__cards.getHead()

	def isEmpty(self):
		'''
		Checks for an empty stack.
		'''
		return self.__cards.getHead() == None

	def __str__(self):
		'''
		Builds the text for a foundation.
		'''
		return NO_CARD if self.isEmpty() else str(self.__cards.getHead())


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
		self.__columns = [CardList() for column in range(NUM_COLUMNS)]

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
		Rigs the game by putting the deck in order.
		'''
		if self.__deck.getSize() > 1:
			self.__deck.sort()

	def dealGame(self):
		'''
		Lays out the board from the top of the deck.
		'''
		for first in range(NUM_COLUMNS):
			shown = self.__deck.pop()
			shown.turnOver()
			self.__columns[first].append(shown)
			# the rest of this row stays face down
			for column in self.__columns[first + 1:]:
				column.append(self.__deck.pop())

	def drawThree(self):
		'''
		Turns three deck cards face up onto the playing pile.
		'''
		drawn = 0
		while drawn < CARDS_PER_DRAW:
			# the head of the playing pile is its top
			self.__playingPile.add(self.__deck.pop())
			self.__playingPile.getHead().turnOver()
			drawn += 1

	def __stackFor(self, card):
		'''
		Gives the foundation for the suit of card.
		'''
		stacks = [self.__diamonds, self.__spades, self.__hearts, self.__clubs]
		return stacks[CardNode.VALID_SUITS.index(card.getSuit())]

	def __isPlayable(self, card):
		'''
		Checks whether card is the one its foundation needs next.
		'''
		stack = self.__stackFor(card)
		if stack.isEmpty():
			return card.getRank() == CardNode.VALID_RANKS[0]
		return stack.peak().isPreviousRank(card)

	def playPileToFoundation(self):
		'''
		Tries the top playing card on its foundation. Returns a bool.
		'''
		card = self.__playingPile.getHead()
		if card == None or not self.__isPlayable(card):
			return False
		self.__playingPile = withoutHead(self.__playingPile)
		self.__stackFor(card).push(card)
		print("Moving %s from playing pile to foundation pile..." % card)
		return True

	def columnToFoundation(self, fromIndex):
		'''
		Tries a column's last card on its foundation. Returns a bool.
		'''
		card = self.__columns[fromIndex].getTail()
		if card == None or not self.__isPlayable(card):
			return False
		uncovered = card.getPrevious()
		self.__stackFor(card).push(self.__columns[fromIndex].pop())
		if uncovered != None and not uncovered.isFaceUp():
			uncovered.turnOver()
		print("Moving %s from column %d to foundation pile..." % (card, fromIndex))
		return True

	def displayTable(self):
		'''
		Shows the whole table on screen.
		'''
		print()
		print("Foundation Piles:")
		print("%s, %s, %s, %s" % (self.__clubs, self.__hearts, self.__spades, self.__diamonds))
		print()
		print("Board:")
		for number, column in enumerate(self.__columns):
			print("Column %d: %s" % (number, column))
		print()
		print("Playing Cards:")
		top = self.__playingPile.getHead()
		print(NO_CARD if top == None else top)
		print()
		print("-" * LINE_WIDTH)

	def gameWon(self):
		'''
		Checks whether the game has been won.
		'''
		finished = 0
		for stack in (self.__diamonds, self.__spades, self.__hearts, self.__clubs):
			if not stack.isEmpty() and stack.peak().getRank() == CardNode.VALID_RANKS[-1]:
				finished += 1
		return finished == len(CardNode.VALID_SUITS)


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
