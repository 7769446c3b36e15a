class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


class SearchTree:
    def __init__(self):
        self.root = None
        self.size = 0

    def _slot(self, key):
        owner, link = self, "root"
        while (node := getattr(owner, link)) and node.key != key:
            owner, link = node, "left" if key < node.key else "right"
        return owner, link

    def _walk(self, node):
        return [*self._walk(node.left), node.key, *self._walk(node.right)] if node else []

    def insert(self, key):
        """Add the key as a leaf and return True. Return False if it is already there."""
        owner, link = self._slot(key)
        if getattr(owner, link):
            return False
        setattr(owner, link, Node(key))
        self.size += 1
        return True

    def contains(self, key):
        """Return whether the key is in the tree."""
        return getattr(*self._slot(key)) is not None

    def minimum(self):
        """Return the smallest key. Raise ValueError if there is none."""
        return min(self._walk(self.root))

    def height(self):
        """Return the number of nodes on the longest path down from the root."""
        levels, level = 0, [self.root] if self.root else []
        while level:
            levels += 1
            level = [child for node in level for child in (node.left, node.right) if child]
        return levels

    def in_order(self):
        """Return a list of the keys, smallest first."""
        return self._walk(self.root)

    def count_between(self, low, high):
        """Return how many keys lie from low to high, both included."""
        return sum(low <= key <= high for key in self._walk(self.root))

    def remove(self, key):
        """Remove the key and return True, or return False if it is absent.

        A node with two children takes the smallest key of its right subtree.
        """
        owner, link = self._slot(key)
        node = getattr(owner, link)
        if node is None:
            return False
        if node.left and node.right:
            successor = self._walk(node.right)[0]
            owner, link = self._slot(successor)
            node.key = successor
            node = getattr(owner, link)
        setattr(owner, link, node.left or node.right)
        self.size -= 1
        return True
