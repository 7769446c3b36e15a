class _Cell:
    def __init__(self, value, below):
        self.value = value
        self.below = below


class Stack:
    def __init__(self):
        self._top = None

    def push(self, item):
        self._top = _Cell(item, self._top)

    def pop(self):
        if self._top is None:
            raise IndexError("nothing to pop")
        cell = self._top
        self._top = cell.below
        return cell.value

    def peek(self):
        return self._top.value

    def is_empty(self):
        return self._top is None

    def clear(self):
        self._top = None

    def __len__(self):
        n = 0
        cell = self._top
        while cell is not None:
            n += 1
            cell = cell.below
        return n
