class DoubleEndedQueue:
    def __init__(self):
        self.data = []

    def push_front(self, item):
        self.data.insert(0, item)

    def push_back(self, item):
        self.data.append(item)

    def pop_front(self):
        if len(self.data) == 0:
            raise IndexError("empty")
        return self.data.pop(0)

    def pop_back(self):
        if len(self.data) == 0:
            raise IndexError("empty")
        return self.data.pop()

    def front(self):
        return self.data[0]

    def back(self):
        return self.data[len(self.data) - 1]

    def is_empty(self):
        return len(self.data) == 0

    def __len__(self):
        return len(self.data)
