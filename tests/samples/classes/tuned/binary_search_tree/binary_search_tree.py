class _Node:
    def __init__(self, key: int) -> None:
        self._key = key
        self._left: "_Node | None" = None
        self._right: "_Node | None" = None


def _insert(node: _Node | None, key: int) -> _Node:
    if node is None:
        return _Node(key)
    if key < node._key:
        node._left = _insert(node._left, key)
    elif key > node._key:
        node._right = _insert(node._right, key)
    return node


def _keys(node: _Node | None) -> list[int]:
    return [] if node is None else _keys(node._left) + [node._key] + _keys(node._right)


def _height(node: _Node | None) -> int:
    return 0 if node is None else 1 + max(_height(node._left), _height(node._right))


class BinarySearchTree:
    """A binary search tree of distinct integers, never rebalanced."""

    def __init__(self) -> None:
        """Make an empty tree."""
        self._root: _Node | None = None

    def insert(self, key: int) -> None:
        """Add key as a new leaf. Do nothing if it is already present."""
        self._root = _insert(self._root, key)

    def __contains__(self, key: int) -> bool:
        """Return whether key is present."""
        node = self._root
        while node is not None and node._key != key:
            node = node._left if key < node._key else node._right
        return node is not None

    def minimum(self) -> int:
        """Return the smallest key. Raise ValueError if empty."""
        if self._root is None:
            raise ValueError("empty tree")
        return _keys(self._root)[0]

    def height(self) -> int:
        """Return the number of nodes on the longest path from the root (0 if empty)."""
        return _height(self._root)

    def inorder(self) -> list[int]:
        """Return a new list of the keys, ascending."""
        return _keys(self._root)

    def __len__(self) -> int:
        """Return the number of keys."""
        return len(_keys(self._root))
