class PriorityQueue:
    def __init__(self):
        self.line = []

    def push(self, item, priority):
        i = 0
        while i < len(self.line) and self.line[i][0] <= priority:
            i += 1
        self.line.insert(i, (priority, item))

    def pop(self):
        if len(self.line) == 0:
            raise IndexError("Queue is empty")
        priority, item = self.line.pop(0)
        return item

    def peek(self):
        return self.line[0][1]

    def is_empty(self):
        return len(self.line) == 0

    def __len__(self):
        return len(self.line)
