class Node:
    def __init__(self, item):
        self.item = item
        self.next = None


class Queue:
    def __init__(self, capacity):
        self.capacity = capacity
        self.head = None
        self.tail = None
        self.size = 0

    def enqueue(self, item):
        """Put the item at the tail. Return False, and change nothing, if the queue is full."""
        if self.size == self.capacity:
            return False
        node = Node(item)
        if self.tail is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node
        self.size += 1
        return True

    def dequeue(self):
        """Remove and return the oldest item. Raise IndexError if there is none."""
        node = self._oldest()
        self.head = node.next
        if self.head is None:
            self.tail = None
        self.size -= 1
        return node.item

    def peek(self):
        """Return the oldest item. Raise IndexError if there is none."""
        return self._oldest().item

    def __str__(self):
        """Return the items, oldest first, as in "7 <- 8"."""
        items = []
        node = self.head
        while node is not None:
            items.append(str(node.item))
            node = node.next
        return " <- ".join(items)

    def _oldest(self):
        if self.head is None:
            raise IndexError("the queue is empty")
        return self.head


def test_queue():
    """The oldest item comes out first."""
    queue = Queue(2)
    queue.enqueue(7)
    queue.enqueue(8)
    assert queue.dequeue() == 7
