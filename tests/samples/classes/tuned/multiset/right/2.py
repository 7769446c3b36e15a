class Multiset:
    def __init__(self):
        self.__counts = {}
        self.__size = 0

    def add(self, item, times=1):
        self.__counts[item] = self.__counts.get(item, 0) + times
        self.__size += times

    def remove(self, item):
        if self.__counts.get(item, 0) == 0:
            raise KeyError(item)
        self.__counts[item] -= 1
        self.__size -= 1

    def count(self, item):
        return self.__counts.get(item, 0)

    def distinct(self):
        return sorted(k for k, n in self.__counts.items() if n > 0)

    def __len__(self):
        return self.__size

    def __contains__(self, item):
        return self.__counts.get(item, 0) > 0
