class Node:
    def __init__(self, data):
        self.data = data
        self.link = None


class LinkedList:
    def __init__(self):
        self.first = None

    def prepend(self, value):
        node = Node(value)
        node.link = self.first
        self.first = node

    def append(self, value):
        if self.first is None:
            self.first = Node(value)
        else:
            cur = self.first
            while cur.link is not None:
                cur = cur.link
            cur.link = Node(value)

    def pop_front(self):
        if self.first is None:
            raise IndexError("List is empty")
        node = self.first
        self.first = node.link
        return node.data

    def reverse(self):
        prev = None
        cur = self.first
        while cur is not None:
            following = cur.link
            cur.link = prev
            prev = cur
            cur = following
        self.first = prev

    def to_list(self):
        result = []
        cur = self.first
        while cur is not None:
            result.append(cur.data)
            cur = cur.link
        return result

    def __len__(self):
        n = 0
        cur = self.first
        while cur is not None:
            n += 1
            cur = cur.link
        return n
