class CookieJar:
    """A jar that holds a limited number of cookies."""

    def __init__(self, capacity: int = 12) -> None:
        """Make an empty jar. Raise ValueError if capacity is negative."""
        if capacity < 0:
            raise ValueError("negative capacity")
        self._capacity = capacity
        self._size = 0

    @property
    def capacity(self) -> int:
        """The most cookies the jar can hold."""
        return self._capacity

    @property
    def size(self) -> int:
        """The number of cookies in the jar."""
        return self._size

    def deposit(self, n: int) -> None:
        """Add n cookies (n >= 0). Raise ValueError, adding none, if they do not all fit."""
        assert n >= 0
        if self._size + n > self._capacity:
            raise ValueError("too many cookies")
        self._size += n

    def withdraw(self, n: int) -> None:
        """Take n cookies (n >= 0). Raise ValueError, taking none, if there are too few."""
        assert n >= 0
        if n > self._size:
            raise ValueError("too few cookies")
        self._size -= n

    def is_full(self) -> bool:
        """Return whether there is no room for another cookie."""
        return self._size == self._capacity

    def __str__(self) -> str:
        """Return one '*' for each cookie in the jar."""
        return "*" * self._size
