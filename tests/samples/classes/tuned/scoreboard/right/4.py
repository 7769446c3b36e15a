class Scoreboard:
    def __init__(self):
        self._names = []
        self._points = []

    def _index(self, name):
        for i in range(len(self._names)):
            if self._names[i] == name:
                return i
        raise KeyError(name)

    def join(self, name):
        if name in self._names:
            raise ValueError("name in use")
        self._names.append(name)
        self._points.append(0)

    def award(self, name, points):
        self._points[self._index(name)] = self.score(name) + points

    def score(self, name):
        return self._points[self._index(name)]

    def ranking(self):
        return sorted(sorted(self._names), key=self.score, reverse=True)

    def reset(self):
        self._points = [0] * len(self._names)

    @property
    def total(self):
        return sum(self.score(name) for name in self.ranking())
