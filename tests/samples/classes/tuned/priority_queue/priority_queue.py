class PriorityQueue:
    """Items leave lowest priority number first; ties leave in order of arrival."""

    def __init__(self) -> None:
        """Make an empty queue."""
        self._entries: list[tuple[int, str]] = []

    def push(self, item: str, priority: int) -> None:
        """Add item. The same item may be in the queue more than once."""
        self._entries.append((priority, item))
        self._entries.sort(key=lambda entry: entry[0])

    def pop(self) -> str:
        """Remove and return the next item. Raise IndexError if the queue is empty."""
        if not self._entries:
            raise IndexError("empty queue")
        return self._entries.pop(0)[1]

    def peek(self) -> str:
        """Return the next item without removing it. The queue must not be empty."""
        assert self._entries
        return self._entries[0][1]

    def is_empty(self) -> bool:
        """Return whether the queue has no items."""
        return not self._entries

    def __len__(self) -> int:
        """Return the number of items."""
        return len(self._entries)
