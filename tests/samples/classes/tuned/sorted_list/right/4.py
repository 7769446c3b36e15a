class SortedList:
    def __init__(self):
        self._data = []

    def _position(self, value):
        lo, hi = 0, len(self)
        while lo < hi:
            mid = (lo + hi) // 2
            if self[mid] < value:
                lo = mid + 1
            else:
                hi = mid
        return lo

    def add(self, value):
        self._data.insert(self._position(value), value)

    def remove(self, value):
        if self.count(value) == 0:
            raise ValueError("missing")
        del self._data[self._position(value)]

    def count(self, value):
        return len(self.between(value, value))

    def pop_max(self):
        value = self[len(self) - 1]
        self.remove(value)
        return value

    def between(self, low, high):
        return self._data[self._position(low):self._position(high + 1)]

    def __getitem__(self, index):
        return self._data[index]

    def __len__(self):
        return len(self._data)
