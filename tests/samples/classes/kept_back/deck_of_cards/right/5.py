from collections import deque


class Deck:
    __slots__ = ("cards",)

    def __init__(self, cards):
        self.cards = deque(cards)

    def __repr__(self):
        return f"Deck({list(self.cards)})"

    def __len__(self):
        return len(self.cards)

    def peek(self):
        return self.cards[0] if self.cards else None

    def draw(self):
        return self.cards.popleft()

    def deal(self, n):
        if n > len(self.cards):
            raise ValueError(n)
        return [self.cards.popleft() for _ in range(n)]

    def put_bottom(self, card):
        self.cards.append(card)

    def cut(self, n):
        self.cards.rotate(-n)

    def count(self, card):
        return self.cards.count(card)
