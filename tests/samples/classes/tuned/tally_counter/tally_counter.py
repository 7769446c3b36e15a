class TallyCounter:
    """Counts votes for named things."""

    def __init__(self) -> None:
        """Start with nothing counted."""
        self._counts: dict[str, int] = {}

    def add(self, name: str, times: int = 1) -> None:
        """Count `name` another `times` times (times >= 1)."""
        assert times >= 1
        self._counts[name] = self._counts.get(name, 0) + times

    def subtract(self, name: str) -> None:
        """Take one off name's count. Raise KeyError if its count is 0."""
        if name not in self._counts:
            raise KeyError(name)
        self._counts[name] -= 1
        if self._counts[name] == 0:
            del self._counts[name]

    def count(self, name: str) -> int:
        """Return name's count, which is 0 if it was never added."""
        return self._counts.get(name, 0)

    def total(self) -> int:
        """Return the sum of all counts."""
        return sum(self._counts.values())

    def leaders(self) -> list[str]:
        """Return the names with the highest count, sorted; [] if the total is 0."""
        top = max(self._counts.values(), default=0)
        return sorted(name for name, n in self._counts.items() if n == top)

    def reset(self) -> None:
        """Set every count back to 0."""
        self._counts = {}
