class Deck:
    # cards live in a dict from position to card; top and end move along
    def __init__(self, cards):
        self.at = dict(enumerate(cards))
        self.top = 0
        self.end = len(cards)

    def __len__(self):
        return self.end - self.top

    def peek(self):
        return self.at[self.top]

    def draw(self):
        if self.top == self.end:
            raise IndexError("empty")
        card = self.at.pop(self.top)
        self.top += 1
        return card

    def deal(self, n):
        if self.top + n > self.end:
            raise ValueError("too many")
        hand = [self.at.pop(self.top + i) for i in range(n)]
        self.top += n
        return hand

    def put_bottom(self, card):
        self.at[self.end] = card
        self.end += 1

    def cut(self, n):
        for i in range(n):
            self.at[self.end + i] = self.at.pop(self.top + i)
        self.top += n
        self.end += n

    def count(self, card):
        return list(self.at.values()).count(card)
