class Multiset:
    def __init__(self):
        self._bag = {}

    def _store(self, item, n):
        if n > 0:
            self._bag[item] = n
        else:
            del self._bag[item]

    def add(self, item, times=1):
        self._store(item, self.count(item) + times)

    def remove(self, item):
        if item not in self:
            raise KeyError("not in the multiset")
        self._store(item, self.count(item) - 1)

    def count(self, item):
        if item in self._bag:
            return self._bag[item]
        return 0

    def distinct(self):
        return sorted(self._bag)

    def __len__(self):
        total = 0
        for item in self.distinct():
            total += self.count(item)
        return total

    def __contains__(self, item):
        return self.count(item) > 0
