class Stack:
    """A last-in, first-out stack of integers."""

    def __init__(self) -> None:
        """Make an empty stack."""
        self._items: list[int] = []

    def push(self, item: int) -> None:
        """Put item on top."""
        self._items.append(item)

    def pop(self) -> int:
        """Remove and return the top item. Raise IndexError if empty."""
        if not self._items:
            raise IndexError("pop from empty stack")
        return self._items.pop()

    def peek(self) -> int:
        """Return the top item. The stack must not be empty."""
        assert self._items
        return self._items[-1]

    def is_empty(self) -> bool:
        """Return whether there are no items."""
        return not self._items

    def clear(self) -> None:
        """Remove every item."""
        self._items = []

    def __len__(self) -> int:
        """Return the number of items."""
        return len(self._items)
