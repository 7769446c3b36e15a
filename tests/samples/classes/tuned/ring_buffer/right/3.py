from collections import deque


class RingBuffer:
    def __init__(self, capacity):
        self.q = deque(maxlen=capacity)

    @property
    def capacity(self):
        return self.q.maxlen

    def write(self, item):
        self.q.appendleft(item)

    def read(self):
        return self.q.pop()

    def clear(self):
        self.q.clear()

    def to_list(self):
        return list(reversed(self.q))

    def __len__(self):
        return len(self.q)
