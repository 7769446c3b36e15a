class SortedList:
    """Sorts only when somebody needs the order."""

    __slots__ = ("values", "dirty")

    def __init__(self):
        self.values = []
        self.dirty = False

    def _ordered(self):
        if self.dirty:
            self.values.sort()
            self.dirty = False
        return self.values

    def add(self, value):
        self.values.append(value)
        self.dirty = True

    def remove(self, value):
        self.values.remove(value)

    def count(self, value):
        return self.values.count(value)

    def pop_max(self):
        return self._ordered().pop()

    def between(self, low, high):
        return [v for v in self._ordered() if low <= v <= high]

    def __getitem__(self, index):
        return self._ordered()[index]

    def __len__(self):
        return len(self.values)
