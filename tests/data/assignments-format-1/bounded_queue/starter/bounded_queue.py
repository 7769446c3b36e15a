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
        pass

    def peek(self):
        """Return the oldest item. Raise IndexError if there is none."""
        pass

    def __str__(self):
        """Return the items, oldest first, as in "7 <- 8"."""
        pass
