class Multiset:
    """A collection of strings in which an item may occur many times."""

    def __init__(self) -> None:
        """Make an empty multiset."""
        self._counts: dict[str, int] = {}

    def add(self, item: str, times: int = 1) -> None:
        """Add times (>= 1) occurrences of item."""
        assert times >= 1
        self._counts[item] = self.count(item) + times

    def remove(self, item: str) -> None:
        """Remove one occurrence of item. Raise KeyError if there is none."""
        if item not in self._counts:
            raise KeyError(item)
        self._counts[item] -= 1
        if self._counts[item] == 0:
            del self._counts[item]

    def count(self, item: str) -> int:
        """Return how often item occurs; 0 if it is absent."""
        return self._counts.get(item, 0)

    def distinct(self) -> list[str]:
        """Return a new sorted list of the items that occur, each once."""
        return sorted(self._counts)

    def __len__(self) -> int:
        """Return the total number of occurrences."""
        return sum(self._counts.values())

    def __contains__(self, item: str) -> bool:
        """Return whether item occurs at least once."""
        return item in self._counts
