class Deck:
    """A pile of cards. A card is a string such as "AS" or "10H"; repeats are allowed."""

    def __init__(self, cards: list[str]) -> None:
        """Make a deck from a copy of cards. The first card is the top."""
        self._cards = list(cards)

    def __len__(self) -> int:
        """The number of cards."""
        return len(self._cards)

    def peek(self) -> str:
        """The top card, left in place. The deck must not be empty."""
        assert self._cards
        return self._cards[0]

    def draw(self) -> str:
        """Remove and return the top card. IndexError if the deck is empty."""
        if not self._cards:
            raise IndexError("empty deck")
        return self._cards.pop(0)

    def deal(self, n: int) -> list[str]:
        """Remove and return the top n >= 0 cards, top first. ValueError, and no change, if there are too few."""
        assert n >= 0
        if n > len(self._cards):
            raise ValueError("too few cards")
        hand, self._cards = self._cards[:n], self._cards[n:]
        return hand

    def put_bottom(self, card: str) -> None:
        """Put a card under the deck."""
        self._cards.append(card)

    def cut(self, n: int) -> None:
        """Move the top n cards to the bottom, keeping their order. Requires 0 <= n <= len(self)."""
        assert 0 <= n <= len(self._cards)
        self._cards = self._cards[n:] + self._cards[:n]

    def count(self, card: str) -> int:
        """How many copies of this card the deck has."""
        return self._cards.count(card)
