FREE_DAYS = 14
DAILY_FINE = 0.25
MAX_FINE = 5.0


class Book:
    def __init__(self, title, year, copies):
        self.title = title
        self.year = year
        self.copies = copies
        self.available = copies

    def __str__(self):
        text = self.title + " (" + str(self.year) + "): "
        text += f"{self.available} of {self.copies} in"
        return text


class Library:
    def __init__(self):
        self.books = {}

    def load(self, file_name):
        total = 0
        file = open(file_name, "r")
        for line in file:
            line = line.strip()
            if line != "" and not line.startswith("#"):
                parts = line.split(",")
                title = parts[0]
                year = int(parts[1])
                copies = int(parts[2])
                if title in self.books:
                    self.books[title].copies += copies
                    self.books[title].available += copies
                else:
                    self.books[title] = Book(title, year, copies)
                total += copies
        file.close()
        return total

    def search(self, text):
        titles = list(self.books.keys())
        titles.sort()
        matches = []
        for title in titles:
            if text.lower() in title.lower():
                matches.append(self.books[title])
        return matches

    def borrow(self, title):
        if title not in self.books:
            return False
        book = self.books[title]
        if book.available > 0:
            book.available -= 1
            return True
        else:
            return False

    def give_back(self, title, days):
        if title not in self.books:
            raise ValueError("unknown book")
        book = self.books[title]
        if book.available == book.copies:
            raise ValueError("not on loan")
        book.available += 1
        fine = 0.0
        if days > FREE_DAYS:
            fine = (days - FREE_DAYS) * DAILY_FINE
        if fine > MAX_FINE:
            fine = MAX_FINE
        return fine
