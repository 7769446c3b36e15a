class Inventory:
    """Counts of named items in a warehouse."""

    def __init__(self) -> None:
        """Start with nothing in stock."""
        self._stock: dict[str, int] = {}

    def add(self, name: str, quantity: int = 1) -> None:
        """Add a positive quantity of the item."""
        assert quantity > 0
        self._stock[name] = self._stock.get(name, 0) + quantity

    def remove(self, name: str, quantity: int = 1) -> None:
        """Remove a positive quantity; an item that reaches 0 is no longer in stock.

        Raise KeyError if it is not in stock, ValueError if there are too few.
        """
        assert quantity > 0
        if name not in self._stock:
            raise KeyError(name)
        if quantity > self._stock[name]:
            raise ValueError("not enough in stock")
        self._stock[name] -= quantity
        if self._stock[name] == 0:
            del self._stock[name]

    def quantity(self, name: str) -> int:
        """Return how many of the item there are (0 if none)."""
        return self._stock.get(name, 0)

    def total(self) -> int:
        """Return the number of units of all items together."""
        return sum(self._stock.values())

    def low_stock(self, limit: int) -> list[str]:
        """Return the sorted names of items in stock with fewer than limit units."""
        return sorted(n for n, q in self._stock.items() if q < limit)

    def __contains__(self, name: str) -> bool:
        """Return whether the item is in stock."""
        return name in self._stock
