class PriorityQueue:
    def __init__(self):
        self._items = []
        self._ranks = []

    def _best(self):
        best = 0
        for i in range(1, len(self)):
            if self._ranks[i] < self._ranks[best]:
                best = i
        return best

    def push(self, item, priority):
        self._items.append(item)
        self._ranks.append(priority)

    def pop(self):
        if self.is_empty():
            raise IndexError("nothing queued")
        i = self._best()
        del self._ranks[i]
        return self._items.pop(i)

    def peek(self):
        return self._items[self._best()]

    def is_empty(self):
        return len(self) == 0

    def __len__(self):
        return len(self._items)
