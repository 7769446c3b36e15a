class _Node:
    def __init__(self, value: int, next: "_Node | None" = None) -> None:
        self._value = value
        self._next = next


class LinkedList:
    """A sequence of integers."""

    def __init__(self) -> None:
        """Make an empty list."""
        self._head: _Node | None = None

    def prepend(self, value: int) -> None:
        """Add value at the front."""
        self._head = _Node(value, self._head)

    def append(self, value: int) -> None:
        """Add value at the back."""
        if self._head is None:
            self._head = _Node(value)
            return
        node = self._head
        while node._next is not None:
            node = node._next
        node._next = _Node(value)

    def pop_front(self) -> int:
        """Remove and return the front value. Raise IndexError if the list is empty."""
        if self._head is None:
            raise IndexError("empty list")
        value = self._head._value
        self._head = self._head._next
        return value

    def reverse(self) -> None:
        """Reverse the list in place."""
        node, self._head = self._head, None
        while node is not None:
            self.prepend(node._value)
            node = node._next

    def to_list(self) -> list[int]:
        """Return a new Python list of the values, front first."""
        values = []
        node = self._head
        while node is not None:
            values.append(node._value)
            node = node._next
        return values

    def __len__(self) -> int:
        """Return the number of values."""
        return len(self.to_list())
