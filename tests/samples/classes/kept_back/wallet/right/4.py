class Wallet:
    def __init__(self, cents=0):
        self._amount = 0
        self._stack = []
        self._change(cents)

    def _change(self, delta):
        self._amount += delta

    @property
    def balance(self):
        return self._amount

    def add(self, cents):
        self._change(cents)

    def spend(self, cents):
        if not self.can_afford(cents):
            raise ValueError("not enough")
        self._change(-cents)
        self._stack.append(cents)

    def can_afford(self, cents):
        return cents <= self.balance

    def total_spent(self):
        return sum(self._stack)

    def refund(self):
        if self.total_spent() == 0:
            raise IndexError("nothing spent")
        cents = self._stack.pop()
        self.add(cents)
        return cents
