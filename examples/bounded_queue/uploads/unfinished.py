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
        pass

    def dequeue(self):
        """Remove and return the oldest item. Raise IndexError if there is none."""
        item = self.peek()
        self.head = self.head.next
        self.size -= 1
        if self.size == 0:
            self.tail = None
        return item

    def peek(self):
        """Return the oldest item. Raise IndexError if there is none."""
        if self.size == 0:
            raise IndexError("empty")
        return self.head.item

    def __str__(self):
        """Return the items, oldest first, as in "7 <- 8"."""
        text = ""
        current = self.head
        while current:
            text += " <- " + str(current.item)
            current = current.next
        return text[4:]


if __name__ == "__main__":
    queue = Queue(2)
    assert queue.enqueue("a")
    assert queue.dequeue() == "a"
