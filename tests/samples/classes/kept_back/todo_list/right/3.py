class TodoList:
    def __init__(self):
        self.todo = []
        self.finished = set()

    def add(self, title):
        if title in self.todo or title in self.finished:
            raise ValueError("duplicate")
        self.todo.append(title)

    def complete(self, title):
        if title in self.todo:
            self.todo.remove(title)
            self.finished.add(title)
        elif title not in self.finished:
            raise KeyError(title)

    def remove(self, title):
        if title in self.todo:
            self.todo.remove(title)
        else:
            self.finished.remove(title)

    def is_done(self, title):
        return title in self.finished

    def pending(self):
        return list(self.todo)

    @property
    def done_count(self):
        return len(self.finished)

    def clear_done(self):
        n = len(self.finished)
        self.finished.clear()
        return n
