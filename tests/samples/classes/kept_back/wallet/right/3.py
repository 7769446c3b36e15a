class Wallet:
    """Keeps a ledger: income is positive, payments are negative."""

    def __init__(self, cents=0):
        self._ledger = [cents]

    @property
    def balance(self):
        return sum(self._ledger)

    def add(self, cents):
        self._ledger.append(cents)

    def spend(self, cents):
        if sum(self._ledger) - cents < 0:
            raise ValueError("cannot pay")
        self._ledger.append(-cents)

    def can_afford(self, cents):
        return sum(self._ledger) >= cents

    def total_spent(self):
        total = 0
        for entry in self._ledger:
            if entry < 0:
                total -= entry
        return total

    def refund(self):
        for i in range(len(self._ledger) - 1, 0, -1):
            if self._ledger[i] < 0:
                return -self._ledger.pop(i)
        raise IndexError("no payment to undo")
