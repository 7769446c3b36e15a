class Inventory:
    def __init__(self):
        self.__counts = {}
        self.__units = 0

    def add(self, name, quantity=1):
        self.__counts.setdefault(name, 0)
        self.__counts[name] += quantity
        self.__units += quantity

    def remove(self, name, quantity=1):
        if name not in self.__counts:
            raise KeyError(name)
        left = self.__counts[name] - quantity
        if left < 0:
            raise ValueError(name)
        if left:
            self.__counts[name] = left
        else:
            del self.__counts[name]
        self.__units -= quantity

    def quantity(self, name):
        return self.__counts.get(name, 0)

    def total(self):
        return self.__units

    def low_stock(self, limit):
        names = [n for n, c in self.__counts.items() if c < limit]
        names.sort()
        return names

    def __contains__(self, name):
        return name in self.__counts
