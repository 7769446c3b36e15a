class SortedList:
    def __init__(self):
        self.__a = []
        self.__n = 0

    def add(self, value):
        i = self.__n
        while i > 0 and self.__a[i - 1] > value:
            i -= 1
        self.__a.insert(i, value)
        self.__n += 1

    def remove(self, value):
        del self.__a[self.__a.index(value)]
        self.__n -= 1

    def count(self, value):
        return sum(1 for x in self.__a if x == value)

    def pop_max(self):
        if self.__n == 0:
            raise IndexError("empty")
        self.__n -= 1
        return self.__a.pop(self.__n)

    def between(self, low, high):
        return [x for x in self.__a if low <= x <= high]

    def __getitem__(self, index):
        if not 0 <= index < self.__n:
            raise IndexError(index)
        return self.__a[index]

    def __len__(self):
        return self.__n
