class TallyCounter:
    def __init__(self):
        self.__tally = {}
        self.__total = 0

    def add(self, name, times=1):
        self.__tally[name] = self.__tally.get(name, 0) + times
        self.__total += times

    def subtract(self, name):
        if self.__tally.get(name, 0) == 0:
            raise KeyError(name)
        self.__tally[name] -= 1
        self.__total -= 1

    def count(self, name):
        return self.__tally.get(name, 0)

    def total(self):
        return self.__total

    def leaders(self):
        if self.__total == 0:
            return []
        most = max(self.__tally.values())
        return sorted(k for k in self.__tally if self.__tally[k] == most)

    def reset(self):
        self.__tally = {}
        self.__total = 0
