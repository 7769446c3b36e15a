class Library:
    def __init__(self):
        self.stock = {}
        self.borrowed = {}

    def add_book(self, title, copies=1):
        if title not in self.stock:
            self.stock[title] = 0
        self.stock[title] += copies

    def available(self, title):
        return self.stock.get(title, 0)

    def borrow(self, member, title):
        if self.stock[title] < 1:
            raise ValueError("No copies left")
        if member not in self.borrowed:
            self.borrowed[member] = []
        self.borrowed[member].append(title)
        self.stock[title] -= 1

    def give_back(self, member, title):
        if member not in self.borrowed or title not in self.borrowed[member]:
            raise ValueError("Not borrowed")
        self.borrowed[member].remove(title)
        self.stock[title] += 1

    def books_of(self, member):
        return sorted(self.borrowed.get(member, []))

    def on_loan(self):
        total = 0
        for books in self.borrowed.values():
            total += len(books)
        return total
