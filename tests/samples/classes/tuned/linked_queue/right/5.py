from dataclasses import dataclass


@dataclass(eq=False)
class _Ring:
    item: int
    next: object = None


class LinkedQueue:
    """Circular list: the rear node points to the front one."""

    __slots__ = ("rear", "size")

    def __init__(self):
        self.rear = None
        self.size = 0

    def enqueue(self, item):
        node = _Ring(item)
        if self.size:
            node.next = self.rear.next
            self.rear.next = node
        else:
            node.next = node
        self.rear = node
        self.size += 1

    def dequeue(self):
        if not self.size:
            raise IndexError
        node = self.rear.next
        self.rear.next = node.next
        self.size -= 1
        return node.item

    def front(self):
        if not self.size:
            raise IndexError
        return self.rear.next.item

    def is_empty(self):
        return not self.size

    def to_list(self):
        result, node = [], self.rear
        while len(result) < self.size:
            node = node.next
            result.append(node.item)
        return result

    def __len__(self):
        return self.size
