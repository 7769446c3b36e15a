class TodoList:
    def __init__(self):
        self._rows = []

    def _find(self, title):
        for i, row in enumerate(self._rows):
            if row[0] == title:
                return i
        raise KeyError(title)

    def _titles(self):
        return [row[0] for row in self._rows]

    def add(self, title):
        if title in self._titles():
            raise ValueError("task exists")
        self._rows.append([title, False])

    def complete(self, title):
        self._rows[self._find(title)][1] = True

    def remove(self, title):
        self._rows.pop(self._find(title))

    def is_done(self, title):
        return self._rows[self._find(title)][1]

    def pending(self):
        return [t for t in self._titles() if not self.is_done(t)]

    @property
    def done_count(self):
        return len(self._rows) - len(self.pending())

    def clear_done(self):
        count = self.done_count
        for title in self._titles():
            if self.is_done(title):
                self.remove(title)
        return count
