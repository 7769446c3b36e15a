class SortedList:
    def __init__(self):
        self._tally = {}

    def add(self, value):
        self._tally[value] = self._tally.get(value, 0) + 1

    def remove(self, value):
        if value not in self._tally:
            raise ValueError(value)
        self._tally[value] -= 1
        if self._tally[value] == 0:
            del self._tally[value]

    def count(self, value):
        return self._tally.get(value, 0)

    def pop_max(self):
        if not self._tally:
            raise IndexError("empty")
        top = max(self._tally)
        self.remove(top)
        return top

    def between(self, low, high):
        found = []
        for value in sorted(self._tally):
            if low <= value <= high:
                found += [value] * self._tally[value]
        return found

    def __getitem__(self, index):
        for value in sorted(self._tally):
            if index < self._tally[value]:
                return value
            index -= self._tally[value]
        raise IndexError("too far")

    def __len__(self):
        return sum(self._tally.values())
