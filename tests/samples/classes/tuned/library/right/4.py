class Library:
    def __init__(self):
        self._counts = {}
        self._held = {}

    def _account(self, member):
        if member not in self._held:
            self._held[member] = []
        return self._held[member]

    def add_book(self, title, copies=1):
        self._counts[title] = self.available(title) + copies

    def available(self, title):
        return self._counts.get(title, 0)

    def borrow(self, member, title):
        if title not in self._counts:
            raise KeyError("unknown title")
        if self.available(title) <= 0:
            raise ValueError("unavailable")
        self._counts[title] -= 1
        self._account(member).append(title)

    def give_back(self, member, title):
        if title not in self.books_of(member):
            raise ValueError("not yours")
        self._account(member).remove(title)
        self.add_book(title)

    def books_of(self, member):
        return sorted(self._account(member))

    def on_loan(self):
        return sum(len(self.books_of(m)) for m in self._held)
