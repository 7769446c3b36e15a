class _Node:
    def __init__(self, value, before, after):
        self.value = value
        self.before = before
        self.after = after


class DoubleEndedQueue:
    def __init__(self):
        self.head = None
        self.tail = None

    def push_front(self, item):
        node = _Node(item, None, self.head)
        if self.head is None:
            self.tail = node
        else:
            self.head.before = node
        self.head = node

    def push_back(self, item):
        node = _Node(item, self.tail, None)
        if self.tail is None:
            self.head = node
        else:
            self.tail.after = node
        self.tail = node

    def pop_front(self):
        if self.head is None:
            raise IndexError("empty deque")
        node = self.head
        self.head = node.after
        if self.head is None:
            self.tail = None
        else:
            self.head.before = None
        return node.value

    def pop_back(self):
        if self.tail is None:
            raise IndexError("empty deque")
        node = self.tail
        self.tail = node.before
        if self.tail is None:
            self.head = None
        else:
            self.tail.after = None
        return node.value

    def front(self):
        return self.head.value

    def back(self):
        return self.tail.value

    def is_empty(self):
        return self.head is None

    def __len__(self):
        n = 0
        node = self.head
        while node is not None:
            n += 1
            node = node.after
        return n
