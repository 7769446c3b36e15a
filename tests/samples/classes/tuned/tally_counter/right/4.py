class TallyCounter:
    def __init__(self):
        self.reset()

    def _change(self, name, amount):
        self._data[name] = self.count(name) + amount

    def add(self, name, times=1):
        self._change(name, times)

    def subtract(self, name):
        if self.count(name) < 1:
            raise KeyError(name)
        self._change(name, -1)

    def count(self, name):
        return self._data.get(name, 0)

    def total(self):
        return sum(self.count(name) for name in self._data)

    def leaders(self):
        if self.total() == 0:
            return []
        top = max(self.count(name) for name in self._data)
        return [name for name in sorted(self._data) if self.count(name) == top]

    def reset(self):
        self._data = {}
