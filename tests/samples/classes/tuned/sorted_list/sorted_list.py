import bisect as _bisect


class SortedList:
    """Integers kept in ascending order. Duplicates are allowed."""

    def __init__(self) -> None:
        """Make an empty list."""
        self._values: list[int] = []

    def add(self, value: int) -> None:
        """Insert value at its place."""
        _bisect.insort(self._values, value)

    def remove(self, value: int) -> None:
        """Remove one occurrence of value. Raise ValueError if there is none."""
        if value not in self._values:
            raise ValueError("not in list")
        self._values.remove(value)

    def count(self, value: int) -> int:
        """Return how often value occurs."""
        return self._values.count(value)

    def pop_max(self) -> int:
        """Remove and return one largest value. Raise IndexError if empty."""
        if not self._values:
            raise IndexError("empty list")
        return self._values.pop()

    def between(self, low: int, high: int) -> list[int]:
        """Return the values from low to high inclusive, ascending. Requires low <= high."""
        assert low <= high
        return [v for v in self._values if low <= v <= high]

    def __getitem__(self, index: int) -> int:
        """Return the value at a non-negative index. Raise IndexError past the end."""
        assert index >= 0
        if index >= len(self._values):
            raise IndexError(index)
        return self._values[index]

    def __len__(self) -> int:
        """Return the number of values, duplicates included."""
        return len(self._values)
