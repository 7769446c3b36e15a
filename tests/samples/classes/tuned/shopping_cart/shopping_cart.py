class ShoppingCart:
    """A shopping cart. Prices are whole cents."""

    def __init__(self) -> None:
        """Make an empty cart with no discount."""
        self._lines: list[tuple[str, int, int]] = []
        self._discount = 0

    def add_item(self, name: str, price: int, quantity: int = 1) -> None:
        """Add quantity (positive) units at price (non-negative) each.

        Units already in the cart keep their own price.
        """
        assert price >= 0 and quantity > 0
        self._lines.append((name, price, quantity))

    def remove_item(self, name: str) -> None:
        """Remove all units with this name. Raise KeyError if there are none."""
        kept = [line for line in self._lines if line[0] != name]
        if len(kept) == len(self._lines):
            raise KeyError(name)
        self._lines = kept

    def set_discount(self, percent: int) -> None:
        """Replace the discount. Raise ValueError unless percent is 0 to 100."""
        if not 0 <= percent <= 100:
            raise ValueError("bad percentage")
        self._discount = percent

    @property
    def item_count(self) -> int:
        """The number of units."""
        return sum(q for _, _, q in self._lines)

    @property
    def subtotal(self) -> int:
        """The cost before the discount."""
        return sum(p * q for _, p, q in self._lines)

    def total(self) -> int:
        """Return the cost after the discount, rounded down to a whole cent."""
        return self.subtotal * (100 - self._discount) // 100

    def clear(self) -> None:
        """Remove all items and the discount."""
        self._lines = []
        self._discount = 0
