class BankAccount:
    """A bank account. All amounts are whole cents."""

    def __init__(self, owner: str, balance: int = 0) -> None:
        """Open an account with a non-negative starting balance."""
        assert balance >= 0
        self._owner = owner
        self._balance = balance
        self._history: list[int] = []

    @property
    def owner(self) -> str:
        """The owner's name."""
        return self._owner

    @property
    def balance(self) -> int:
        """The current balance."""
        return self._balance

    def deposit(self, amount: int) -> None:
        """Add amount. Raise ValueError unless it is positive."""
        if amount <= 0:
            raise ValueError("amount must be positive")
        self._balance += amount
        self._history.append(amount)

    def withdraw(self, amount: int) -> None:
        """Take out amount. Raise ValueError unless 0 < amount <= balance."""
        if amount <= 0 or amount > self._balance:
            raise ValueError("cannot withdraw that amount")
        self._balance -= amount
        self._history.append(-amount)

    def transfer(self, other: "BankAccount", amount: int) -> None:
        """Withdraw amount (same refusals) and deposit it in a different account."""
        assert other is not self
        self.withdraw(amount)
        other.deposit(amount)

    def history(self) -> list[int]:
        """Return a new list of deposits (+) and withdrawals (-), oldest first.

        The starting balance is not included.
        """
        return list(self._history)
