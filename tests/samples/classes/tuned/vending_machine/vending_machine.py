class VendingMachine:
    """A machine that sells one product. Money is in cents."""

    def __init__(self, price: int) -> None:
        """Make a machine with no stock and no money. price is positive."""
        assert price > 0
        self._price = price
        self._stock = 0
        self._credit = 0
        self._takings = 0

    @property
    def credit(self) -> int:
        """The money inserted and not yet spent or refunded."""
        return self._credit

    @property
    def stock(self) -> int:
        """The number of items left."""
        return self._stock

    def restock(self, n: int) -> None:
        """Add n (>= 1) items."""
        assert n >= 1
        self._stock += n

    def insert(self, coin: int) -> None:
        """Add coin to the credit. Raise ValueError unless it is 5, 10 or 25."""
        if coin not in (5, 10, 25):
            raise ValueError("bad coin")
        self._credit += coin

    def vend(self) -> int:
        """Sell one item and return the change, leaving no credit.

        Raise ValueError, changing nothing, if sold out or the credit is below the price.
        """
        if self._stock == 0 or self._credit < self._price:
            raise ValueError("cannot vend")
        change = self._credit - self._price
        self._stock -= 1
        self._takings += self._price
        self._credit = 0
        return change

    def refund(self) -> int:
        """Return the credit, leaving none."""
        amount, self._credit = self._credit, 0
        return amount

    def takings(self) -> int:
        """Return the money earned by all sales so far."""
        return self._takings
