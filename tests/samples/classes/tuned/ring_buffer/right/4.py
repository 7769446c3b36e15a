class RingBuffer:
    def __init__(self, capacity):
        self._cells = [None] * capacity
        self._reads = 0
        self._writes = 0

    def _slot(self, position):
        return position % self.capacity

    @property
    def capacity(self):
        return len(self._cells)

    def write(self, item):
        if len(self) >= self.capacity:
            self.read()
        self._cells[self._slot(self._writes)] = item
        self._writes += 1

    def read(self):
        if len(self) == 0:
            raise IndexError("nothing to read")
        item = self._cells[self._slot(self._reads)]
        self._reads += 1
        return item

    def clear(self):
        while len(self) > 0:
            self.read()

    def to_list(self):
        return [self._cells[self._slot(p)] for p in range(self._reads, self._writes)]

    def __len__(self):
        return self._writes - self._reads
