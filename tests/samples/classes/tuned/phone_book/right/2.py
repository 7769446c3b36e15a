class PhoneBook:
    def __init__(self):
        self.__book = dict()
        self.__size = 0

    def add(self, name, number):
        if name in self.__book:
            raise ValueError("duplicate name")
        self.__book[name] = number
        self.__size += 1

    def change(self, name, number):
        if name not in self.__book:
            raise KeyError(name)
        old, self.__book[name] = self.__book[name], number
        return old

    def remove(self, name):
        del self.__book[name]
        self.__size -= 1

    def lookup(self, name):
        return self.__book.get(name)

    def search(self, prefix):
        return [n for n in sorted(self.__book) if n[:len(prefix)] == prefix]

    def __contains__(self, name):
        return name in self.__book.keys()

    def __len__(self):
        return self.__size
