class Library:
    def __init__(self):
        self.__books = {}
        self.__members = {}
        self.__out = 0

    def add_book(self, title, copies=1):
        self.__books[title] = self.__books.get(title, 0) + copies

    def available(self, title):
        if title in self.__books:
            return self.__books[title]
        return 0

    def borrow(self, member, title):
        if title not in self.__books:
            raise KeyError(title)
        if self.__books[title] == 0:
            raise ValueError(title)
        self.__books[title] -= 1
        self.__members[member] = self.__members.get(member, []) + [title]
        self.__out += 1

    def give_back(self, member, title):
        self.__members.get(member, []).remove(title)
        self.__books[title] += 1
        self.__out -= 1

    def books_of(self, member):
        titles = list(self.__members.get(member, []))
        titles.sort()
        return titles

    def on_loan(self):
        return self.__out
