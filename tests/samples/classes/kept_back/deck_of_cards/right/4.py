class Deck:
    def __init__(self, cards):
        self._deck = []
        for card in cards:
            self.put_bottom(card)

    def _need(self, n, error):
        if len(self) < n:
            raise error("not enough cards")

    def __len__(self):
        return len(self._deck)

    def peek(self):
        return self._deck[0]

    def draw(self):
        self._need(1, IndexError)
        card = self.peek()
        del self._deck[0]
        return card

    def deal(self, n):
        self._need(n, ValueError)
        return [self.draw() for _ in range(n)]

    def put_bottom(self, card):
        self._deck.append(card)

    def cut(self, n):
        for card in self.deal(n):
            self.put_bottom(card)

    def count(self, card):
        return len([c for c in self._deck if c == card])
