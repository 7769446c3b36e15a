from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Library:
    owned: Counter = field(default_factory=Counter)
    loans: list = field(default_factory=list)

    def add_book(self, title, copies=1):
        self.owned[title] += copies

    def available(self, title):
        out = sum(1 for _, t in self.loans if t == title)
        return self.owned[title] - out

    def borrow(self, member, title):
        if title not in self.owned:
            raise KeyError(title)
        if not self.available(title):
            raise ValueError(title)
        self.loans.append((member, title))

    def give_back(self, member, title):
        self.loans.remove((member, title))

    def books_of(self, member):
        return sorted(t for m, t in self.loans if m == member)

    def on_loan(self):
        return len(self.loans)
