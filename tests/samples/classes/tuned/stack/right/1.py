class Stack:
    def __init__(self):
        self.data = []

    def push(self, item):
        self.data.append(item)

    def pop(self):
        if len(self.data) == 0:
            raise IndexError("Stack is empty")
        return self.data.pop()

    def peek(self):
        return self.data[len(self.data) - 1]

    def is_empty(self):
        return len(self.data) == 0

    def clear(self):
        self.data.clear()

    def __len__(self):
        return len(self.data)
