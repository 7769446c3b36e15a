class CookieJar:
    def __init__(self, capacity=12):
        if capacity < 0:
            raise ValueError("invalid capacity")
        self._cap = capacity
        self._n = 0

    def _change(self, delta):
        new = self.size + delta
        if new < 0 or new > self.capacity:
            raise ValueError("invalid amount")
        self._n = new

    @property
    def capacity(self):
        return self._cap

    @property
    def size(self):
        return self._n

    def deposit(self, n):
        self._change(n)

    def withdraw(self, n):
        self._change(-n)

    def is_full(self):
        return self.size == self.capacity

    def __str__(self):
        return "*" * self.size
