class RingBuffer:
    def __init__(self, capacity):
        self.data = [None] * capacity
        self.head = 0
        self.n = 0

    @property
    def capacity(self):
        return len(self.data)

    def write(self, item):
        self.data[(self.head + self.n) % len(self.data)] = item
        if self.n == len(self.data):
            self.head = (self.head + 1) % len(self.data)
        else:
            self.n += 1

    def read(self):
        if self.n == 0:
            raise IndexError("Buffer is empty")
        value = self.data[self.head]
        self.head = (self.head + 1) % len(self.data)
        self.n -= 1
        return value

    def clear(self):
        self.head = 0
        self.n = 0

    def to_list(self):
        out = []
        for i in range(self.n):
            out.append(self.data[(self.head + i) % len(self.data)])
        return out

    def __len__(self):
        return self.n
