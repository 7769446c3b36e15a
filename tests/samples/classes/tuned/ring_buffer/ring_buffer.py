class RingBuffer:
    """A queue of fixed capacity that drops its oldest item to make room."""

    def __init__(self, capacity: int) -> None:
        """Make an empty buffer. capacity is at least 1."""
        assert capacity >= 1
        self._slots = [0] * capacity
        self._start = 0
        self._count = 0

    @property
    def capacity(self) -> int:
        """The most items the buffer can hold."""
        return len(self._slots)

    def write(self, item: int) -> None:
        """Add item as the newest. If the buffer is full, drop the oldest first."""
        if self._count == self.capacity:
            self.read()
        self._slots[(self._start + self._count) % self.capacity] = item
        self._count += 1

    def read(self) -> int:
        """Remove and return the oldest item. Raise IndexError if there is none."""
        if self._count == 0:
            raise IndexError("empty buffer")
        item = self._slots[self._start]
        self._start = (self._start + 1) % self.capacity
        self._count -= 1
        return item

    def clear(self) -> None:
        """Remove every item."""
        self._count = 0

    def to_list(self) -> list[int]:
        """Return a new list of the items, oldest first."""
        return [self._slots[(self._start + i) % self.capacity] for i in range(self._count)]

    def __len__(self) -> int:
        """Return the number of items held."""
        return self._count
