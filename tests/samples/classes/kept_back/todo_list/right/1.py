class TodoList:
    def __init__(self):
        self.items = {}

    def add(self, title):
        if title in self.items:
            raise ValueError("already there")
        self.items[title] = False

    def complete(self, title):
        if title not in self.items:
            raise KeyError(title)
        self.items[title] = True

    def remove(self, title):
        del self.items[title]

    def is_done(self, title):
        return self.items[title]

    def pending(self):
        result = []
        for title in self.items:
            if not self.items[title]:
                result.append(title)
        return result

    @property
    def done_count(self):
        return list(self.items.values()).count(True)

    def clear_done(self):
        before = len(self.items)
        self.items = {t: d for t, d in self.items.items() if not d}
        return before - len(self.items)
