class Stack:
    def __init__(self):
        self._pile = []

    def _top_index(self):
        if self.is_empty():
            raise IndexError("empty stack")
        return len(self) - 1

    def push(self, item):
        self._pile.insert(len(self), item)

    def pop(self):
        item = self.peek()
        del self._pile[self._top_index()]
        return item

    def peek(self):
        return self._pile[self._top_index()]

    def is_empty(self):
        return len(self) == 0

    def clear(self):
        while not self.is_empty():
            self.pop()

    def __len__(self):
        return len(self._pile)
