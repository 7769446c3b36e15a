class Wallet:
    """A wallet that holds a whole number of cents."""

    def __init__(self, cents: int = 0) -> None:
        """Start with this many cents (not negative). Nothing has been spent yet."""
        assert cents >= 0
        self._cents = cents
        self._payments: list[int] = []

    @property
    def balance(self) -> int:
        """The cents in the wallet now."""
        return self._cents

    def add(self, cents: int) -> None:
        """Put a positive number of cents in."""
        assert cents > 0
        self._cents += cents

    def spend(self, cents: int) -> None:
        """Pay a positive amount. If it exceeds the balance, raise ValueError and change nothing."""
        assert cents > 0
        if cents > self._cents:
            raise ValueError("not enough money")
        self._cents -= cents
        self._payments.append(cents)

    def can_afford(self, cents: int) -> bool:
        """Whether the balance is at least this positive amount."""
        assert cents > 0
        return cents <= self._cents

    def total_spent(self) -> int:
        """The sum of all payments that have not been refunded."""
        return sum(self._payments)

    def refund(self) -> int:
        """Undo the latest payment not yet refunded and return its amount. IndexError if there is none."""
        if not self._payments:
            raise IndexError("nothing to refund")
        cents = self._payments.pop()
        self._cents += cents
        return cents
