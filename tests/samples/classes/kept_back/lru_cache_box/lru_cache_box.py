class LRUCacheBox:
    """A cache that drops the least recently used key when full. Only put and get count as use."""

    def __init__(self, capacity: int) -> None:
        """An empty cache with room for capacity >= 1 keys."""
        assert capacity >= 1
        self._capacity = capacity
        self._items: dict[str, int] = {}

    def put(self, key: str, value: int) -> None:
        """Store or replace a value. A new key in a full cache pushes out the least recently used one."""
        self._items.pop(key, None)
        self._items[key] = value
        if len(self._items) > self._capacity:
            del self._items[next(iter(self._items))]

    def get(self, key: str) -> int:
        """The value for key. KeyError if it is absent."""
        if key not in self._items:
            raise KeyError(key)
        self._items[key] = self._items.pop(key)
        return self._items[key]

    def discard(self, key: str) -> bool:
        """Remove the key if it is present, and return whether it was."""
        return self._items.pop(key, None) is not None

    def keys(self) -> list[str]:
        """A new list of the keys, least recently used first."""
        return list(self._items)

    def is_full(self) -> bool:
        """Whether the cache holds as many keys as its capacity."""
        return len(self._items) == self._capacity

    def __contains__(self, key: str) -> bool:
        """Whether the key is present."""
        return key in self._items

    def __len__(self) -> int:
        """The number of keys."""
        return len(self._items)
