from __future__ import annotations


class Interval:
    """A closed interval of the number line, with integer ends."""

    def __init__(self, low: int, high: int) -> None:
        """Create [low, high]. Raise ValueError if low > high."""
        if low > high:
            raise ValueError("low is above high")
        self._low = low
        self._high = high

    @property
    def low(self) -> int:
        """The lower end."""
        return self._low

    @property
    def high(self) -> int:
        """The upper end."""
        return self._high

    def length(self) -> int:
        """Return the distance between the ends."""
        return self._high - self._low

    def contains(self, x: int) -> bool:
        """Return whether x is in the interval, ends included."""
        return self._low <= x <= self._high

    def overlaps(self, other: Interval) -> bool:
        """Return whether the two intervals share at least one point."""
        return self._low <= other._high and other._low <= self._high

    def intersection(self, other: Interval) -> Interval | None:
        """Return a new Interval of the shared points, or None if there are none."""
        low, high = max(self._low, other._low), min(self._high, other._high)
        return Interval(low, high) if low <= high else None

    def shift(self, amount: int) -> None:
        """Move this interval right by amount (left if it is negative)."""
        self._low += amount
        self._high += amount

    def __str__(self) -> str:
        """Return text such as "[2, 5]"."""
        return f"[{self._low}, {self._high}]"
