class DoubleEndedQueue:
    def __init__(self):
        self._line = []

    def _require_item(self):
        if self.is_empty():
            raise IndexError("the queue is empty")

    def push_front(self, item):
        self._line[:0] = [item]

    def push_back(self, item):
        self._line.insert(len(self), item)

    def pop_front(self):
        item = self.front()
        del self._line[0]
        return item

    def pop_back(self):
        item = self.back()
        del self._line[-1]
        return item

    def front(self):
        self._require_item()
        return self._line[0]

    def back(self):
        self._require_item()
        return self._line[-1]

    def is_empty(self):
        return len(self) == 0

    def __len__(self):
        return len(self._line)
