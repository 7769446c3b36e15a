# riggedSolitaire.py
# Name: Desmond Achterberg
# Collaborators/References: I worked alone

NUM_COLUMNS = 7
DECK_SIZE = 52
DRAW_AMOUNT = 3
FIRST_RANK = 'A'
PLACEHOLDER = '--'


def cardKey(card):
  '''Return a (rank, suit) pair of numbers that compares like the card.'''
  return (CardNode.VALID_RANKS.index(card.getRank()), CardNode.VALID_SUITS.index(card.getSuit()))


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

  def __lt__(self, anotherCardNode):
    '''Checks whether this card comes before the other one.'''
    return cardKey(self) < cardKey(anotherCardNode)

  def __gt__(self, anotherCardNode):
    '''Checks whether this card comes after the other one.'''
    return cardKey(self) > cardKey(anotherCardNode)

  def isPreviousRank(self, anotherCardNode):
    '''Checks whether the other card has the very next rank.'''
    return cardKey(self)[0] == cardKey(anotherCardNode)[0] - 1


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

  def __toList(self):
    '''Return the nodes in a Python list, head first.'''
    nodes = []
    node = self.__head
    while node:
      nodes.append(node)
      node = node.getNext()
    return nodes

  def pop(self):
    '''Takes the last card off the list and hands it back.'''
    card = self.__tail
    if card:
      self.__size -= 1
      self.__tail = card.getPrevious()
      if self.__size == 0:
        self.__head = None
      else:
        self.__tail.setNext(None)
    return card

  def sort(self):
    '''Insertion sorts the cards so the lowest is at the head.'''
    nodes = self.__toList()
    for index in range(1, len(nodes)):
      card = nodes[index]
      position = index
      # shift higher cards right to open a gap
      while position > 0 and nodes[position - 1] > card:
        nodes[position] = nodes[position - 1]
        position -= 1
      nodes[position] = card
    # rebuild the links in the new order
    self.__head = None
    self.__tail = None
    self.__size = 0
    for card in nodes:
      self.append(card)

  def __str__(self):
    '''Builds the text for a row of cards.'''
    return f"| {' '.join(str(node) for node in self.__toList())} |"


class CardStack:
  '''A foundation pile.'''

  def __init__(self):
    '''Starts a foundation with no cards.'''
    self.__cards = CardList()

  def push(self, card):
    '''Tries to put card on top. Returns True if it fits, else False.'''
    top = self.peak()
    if top is None:
      self.__cards.append(card)
      return True
    elif top.isPreviousRank(card):
      self.__cards.append(card)
      return True
    else:
      return False

  def pop(self):
    '''Takes the top card off the stack.'''
    if self.isEmpty():
      return None
    return self.__cards.pop()

  def peak(self):
    '''Looks at the top card.'''
    return self.__cards.getTail()

  def isEmpty(self):
    '''Checks for an empty stack.'''
    return not self.__cards.getSize()

  def __str__(self):
    '''Builds the text for a foundation.'''
    top = self.peak()
    return f'{top}' if top else PLACEHOLDER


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
    '''Rigs the game by putting the deck in order.'''
    self.__deck.sort()

  def dealGame(self):
    '''Lays out the board from the top of the deck.'''
    self.__cardsPlayed = 0
    row = 0
    while row < NUM_COLUMNS:
      for index in range(NUM_COLUMNS):
        # columns left of this row are already full
        if index >= row:
          self.__columns[index].append(self.__deck.pop())
      self.__columns[row].getTail().turnOver()
      row += 1

  def drawThree(self):
    '''Turns three deck cards face up onto the playing pile.'''
    if self.__deck.getSize() < DRAW_AMOUNT:
      return False
    drawn = [self.__deck.pop() for count in range(DRAW_AMOUNT)]
    for card in drawn:
      card.turnOver()
      self.__playingPile.append(card)
    return True

  def __foundationOf(self, suit):
    '''Return the stack that collects suit.'''
    if suit == 'C':
      return self.__clubs
    elif suit == 'H':
      return self.__hearts
    elif suit == 'S':
      return self.__spades
    return self.__diamonds

  def __play(self, cards, origin):
    '''Play the last of cards if it is legal, and return whether it was.'''
    card = cards.getTail()
    if card is None:
      return False
    foundation = self.__foundationOf(card.getSuit())
    top = foundation.peak()
    legal = top.isPreviousRank(card) if top else card.getRank() == FIRST_RANK
    if legal:
      foundation.push(cards.pop())
      self.__cardsPlayed += 1
      print(f'Moving {card} from {origin} to foundation pile...')
    return legal

  def playPileToFoundation(self):
    '''Tries the top playing card on its foundation. Returns a bool.'''
    return self.__play(self.__playingPile, 'playing pile')

  def columnToFoundation(self, fromIndex):
    '''Tries a column's last card on its foundation. Returns a bool.'''
    played = self.__play(self.__columns[fromIndex], f'column {fromIndex}')
    lastCard = self.__columns[fromIndex].getTail()
    if lastCard and not lastCard.isFaceUp():
      lastCard.turnOver()
    return played

  def displayTable(self):
    '''Shows the whole table on screen.'''
    print('Foundation Piles:')
    print(f'{self.__clubs}, {self.__hearts}, {self.__spades}, {self.__diamonds}\n')
    print('Board:')
    for index, column in enumerate(self.__columns):
      print(f'Column {index}: {column}')
    print(f'\nPlaying Cards:\n{self.__playingPile.getTail() or PLACEHOLDER}')

  def gameWon(self):
    '''Checks whether the game has been won.'''
    return self.__cardsPlayed == DECK_SIZE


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
