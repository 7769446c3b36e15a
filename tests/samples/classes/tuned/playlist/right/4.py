class Playlist:
    def __init__(self):
        self._names = []
        self._times = []

    def _find(self, title):
        for i in range(len(self)):
            if self._names[i] == title:
                return i
        return -1

    def add(self, title, seconds):
        if self._find(title) != -1:
            raise ValueError("already added")
        self._names.append(title)
        self._times.append(seconds)

    def remove(self, title):
        i = self._find(title)
        if i == -1:
            raise KeyError(title)
        self._names.pop(i)
        self._times.pop(i)

    def play_next(self):
        if len(self) == 0:
            raise IndexError("no songs")
        title = self.titles()[0]
        self.remove(title)
        return title

    def titles(self):
        return self._names[:]

    def total_seconds(self):
        return sum(self._times)

    def longest(self):
        if len(self) == 0:
            return None
        return self.titles()[self._times.index(max(self._times))]

    def __len__(self):
        return len(self._names)
