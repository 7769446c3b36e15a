class Book:
    def __init__(self, title, year, copies):
        self.title, self.year, self.copies, self.out = title, year, copies, 0

    def __str__(self):
        return f"{self.title} ({self.year}): {self.copies - self.out} of {self.copies} in"


class Library:
    def __init__(self):
        self.books = {}

    def load(self, file_name):
        """Read title,year,copies lines, skipping blanks and # comments; repeats add copies. Return copies read."""
        with open(file_name) as file:
            rows = [line.split(",") for line in file if line.strip() and line[0] != "#"]
        for title, year, copies in rows:
            self.books.setdefault(title, Book(title, int(year), 0)).copies += int(copies)
        return sum(int(row[2]) for row in rows)

    def search(self, text):
        """Return the books with the text in their title, ignoring case, sorted by title."""
        return [self.books[title] for title in sorted(self.books) if text.lower() in title.lower()]

    def borrow(self, title):
        """Lend a copy if there is one, and return whether there was."""
        book = self.books.get(title)
        if book is None or book.out == book.copies:
            return False
        book.out += 1
        return True

    def give_back(self, title, days):
        """Return the fine: 0.25 a day after 14 days, at most 5. ValueError if the book is not on loan."""
        book = self.books.get(title)
        if book is None or not book.out:
            raise ValueError(title)
        book.out -= 1
        return min(5.0, max(0, days - 14) * 0.25)
