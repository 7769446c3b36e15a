from bisect import bisect_left


class PhoneBook:
    __slots__ = ("names", "numbers")

    def __init__(self):
        self.names = []
        self.numbers = []

    def add(self, name: str, number: str):
        if name in self.names:
            raise ValueError(f"{name} is already listed")
        i = bisect_left(self.names, name)
        self.names.insert(i, name)
        self.numbers.insert(i, number)

    def change(self, name: str, number: str):
        if name not in self.names:
            raise KeyError(name)
        i = self.names.index(name)
        old = self.numbers[i]
        self.numbers[i] = number
        return old

    def remove(self, name: str):
        if name not in self.names:
            raise KeyError(name)
        i = self.names.index(name)
        del self.names[i]
        del self.numbers[i]

    def lookup(self, name: str):
        return dict(zip(self.names, self.numbers)).get(name)

    def search(self, prefix: str):
        return list(filter(lambda n: n.startswith(prefix), self.names))

    def __contains__(self, name):
        return name in self.names

    def __len__(self):
        return len(self.names)
