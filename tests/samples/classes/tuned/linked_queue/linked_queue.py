class _Node:
    def __init__(self, item: int) -> None:
        self._item = item
        self._next: "_Node | None" = None


class LinkedQueue:
    """A first-in, first-out queue of integers."""

    def __init__(self) -> None:
        """Make an empty queue."""
        self._head: _Node | None = None
        self._tail: _Node | None = None

    def enqueue(self, item: int) -> None:
        """Add item at the back."""
        node = _Node(item)
        if self._tail is None:
            self._head = node
        else:
            self._tail._next = node
        self._tail = node

    def dequeue(self) -> int:
        """Remove and return the front item. Raise IndexError if empty."""
        if self._head is None:
            raise IndexError("empty queue")
        node = self._head
        self._head = node._next
        if self._head is None:
            self._tail = None
        return node._item

    def front(self) -> int:
        """Return the front item. Raise IndexError if empty."""
        if self._head is None:
            raise IndexError("empty queue")
        return self._head._item

    def is_empty(self) -> bool:
        """Return whether there are no items."""
        return self._head is None

    def to_list(self) -> list[int]:
        """Return a new list of the items, front first."""
        items = []
        node = self._head
        while node is not None:
            items.append(node._item)
            node = node._next
        return items

    def __len__(self) -> int:
        """Return the number of items."""
        return len(self.to_list())
