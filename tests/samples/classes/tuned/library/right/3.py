class Library:
    def __init__(self):
        self.copies = []  # [title, holder or None]

    def add_book(self, title, copies=1):
        for _ in range(copies):
            self.copies.append([title, None])

    def available(self, title):
        return self.copies.count([title, None])

    def borrow(self, member, title):
        matches = [c for c in self.copies if c[0] == title]
        if not matches:
            raise KeyError(title)
        for copy in matches:
            if copy[1] is None:
                copy[1] = member
                return
        raise ValueError("all out")

    def give_back(self, member, title):
        for copy in self.copies:
            if copy[0] == title and copy[1] == member:
                copy[1] = None
                return
        raise ValueError("no such loan")

    def books_of(self, member):
        return sorted(t for t, who in self.copies if who == member)

    def on_loan(self):
        return len([c for c in self.copies if c[1] is not None])
