class Deck:
    def __init__(self, cards):
        self.pile = cards[:]

    def __len__(self):
        return len(self.pile)

    def peek(self):
        return self.pile[0]

    def draw(self):
        if self.pile == []:
            raise IndexError("no cards")
        return self.pile.pop(0)

    def deal(self, n):
        if n > len(self.pile):
            raise ValueError("not enough cards")
        hand = self.pile[:n]
        self.pile = self.pile[n:]
        return hand

    def put_bottom(self, card):
        self.pile.append(card)

    def cut(self, n):
        top = self.pile[:n]
        rest = self.pile[n:]
        self.pile = rest + top

    def count(self, card):
        return self.pile.count(card)
