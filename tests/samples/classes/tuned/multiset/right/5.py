from collections import Counter


class Multiset:
    __slots__ = ["counter"]

    def __init__(self):
        self.counter = Counter()

    def add(self, item, times=1):
        self.counter[item] += times

    def remove(self, item):
        if not self.counter[item]:
            raise KeyError(item)
        self.counter -= Counter([item])

    def count(self, item):
        return self.counter[item]

    def distinct(self):
        names = list(self.counter)
        names.sort()
        return names

    def __len__(self):
        return self.counter.total()

    def __contains__(self, item):
        return self.counter[item] >= 1
