from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Inventory:
    counter: Counter = field(default_factory=Counter)

    def add(self, name, quantity=1):
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        self.counter[name] += quantity

    def remove(self, name, quantity=1):
        if self.counter[name] == 0:
            raise KeyError(name)
        if self.counter[name] < quantity:
            raise ValueError(name)
        self.counter[name] -= quantity

    def quantity(self, name):
        return self.counter[name]

    def total(self):
        return self.counter.total()

    def low_stock(self, limit):
        return sorted(k for k, v in self.counter.items() if 0 < v < limit)

    def __contains__(self, name):
        return self.counter[name] != 0
