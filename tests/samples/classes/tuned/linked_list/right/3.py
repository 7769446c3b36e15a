class LinkedList:
    def __init__(self):
        self.stack = []  # the front is the last element

    def prepend(self, value):
        self.stack.append(value)

    def append(self, value):
        self.stack.insert(0, value)

    def pop_front(self):
        return self.stack.pop()

    def reverse(self):
        self.stack.reverse()

    def to_list(self):
        return self.stack[::-1]

    def __len__(self):
        return len(self.stack)
