class DoubleEndedQueue:
    """A queue of integers that grows and shrinks at both ends."""

    def __init__(self) -> None:
        """Start empty."""
        self._items: list[int] = []

    def push_front(self, item: int) -> None:
        """Add an item at the front."""
        self._items.insert(0, item)

    def push_back(self, item: int) -> None:
        """Add an item at the back."""
        self._items.append(item)

    def pop_front(self) -> int:
        """Remove and return the front item. IndexError if the queue is empty."""
        if not self._items:
            raise IndexError("empty queue")
        return self._items.pop(0)

    def pop_back(self) -> int:
        """Remove and return the back item. IndexError if the queue is empty."""
        if not self._items:
            raise IndexError("empty queue")
        return self._items.pop()

    def front(self) -> int:
        """The front item, left in place. The queue must not be empty."""
        assert self._items
        return self._items[0]

    def back(self) -> int:
        """The back item, left in place. The queue must not be empty."""
        assert self._items
        return self._items[-1]

    def is_empty(self) -> bool:
        """Whether there are no items."""
        return not self._items

    def __len__(self) -> int:
        """The number of items."""
        return len(self._items)
