class Node:
    def __init__(self, data):
        self.data = data
        self.link = None


class LinkedQueue:
    def __init__(self):
        self.first = None
        self.last = None

    def enqueue(self, item):
        new = Node(item)
        if self.last is None:
            self.first = new
        else:
            self.last.link = new
        self.last = new

    def dequeue(self):
        if self.first is None:
            raise IndexError("Queue is empty")
        data = self.first.data
        self.first = self.first.link
        if self.first is None:
            self.last = None
        return data

    def front(self):
        if self.first is None:
            raise IndexError("Queue is empty")
        return self.first.data

    def is_empty(self):
        return self.first is None

    def to_list(self):
        out = []
        cur = self.first
        while cur:
            out.append(cur.data)
            cur = cur.link
        return out

    def __len__(self):
        count = 0
        cur = self.first
        while cur:
            count += 1
            cur = cur.link
        return count
