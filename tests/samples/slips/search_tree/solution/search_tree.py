class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


class SearchTree:
    def __init__(self):
        self.root = None
        self.size = 0

    def insert(self, key):
        """Add the key as a leaf and return True. Return False if it is already there."""
        new_node = Node(key)
        if self.root is None:
            self.root = new_node
            self.size = 1
            return True
        parent = None
        current = self.root
        while current is not None:
            if key == current.key:
                return False
            parent = current
            if key < current.key:
                current = current.left
            else:
                current = current.right
        if key < parent.key:
            parent.left = new_node
        else:
            parent.right = new_node
        self.size += 1
        return True

    def contains(self, key):
        """Return whether the key is in the tree."""
        current = self.root
        while current is not None:
            if current.key == key:
                return True
            elif key < current.key:
                current = current.left
            else:
                current = current.right
        return False

    def minimum(self):
        """Return the smallest key. Raise ValueError if there is none."""
        if self.root is None:
            raise ValueError("the tree is empty")
        current = self.root
        while current.left is not None:
            current = current.left
        return current.key

    def height(self):
        """Return the number of nodes on the longest path down from the root."""
        return self._height(self.root)

    def _height(self, node):
        if node is None:
            return 0
        left_height = self._height(node.left)
        right_height = self._height(node.right)
        if left_height > right_height:
            return left_height + 1
        else:
            return right_height + 1

    def in_order(self):
        """Return a list of the keys, smallest first."""
        keys = []
        self._collect(self.root, keys)
        return keys

    def _collect(self, node, keys):
        if node is not None:
            self._collect(node.left, keys)
            keys.append(node.key)
            self._collect(node.right, keys)

    def count_between(self, low, high):
        """Return how many keys lie from low to high, both included."""
        count = 0
        for key in self.in_order():
            if key >= low and key <= high:
                count = count + 1
        return count

    def remove(self, key):
        """Remove the key and return True, or return False if it is absent.

        A node with two children takes the smallest key of its right subtree.
        """
        if not self.contains(key):
            return False
        self.root = self._remove(self.root, key)
        self.size -= 1
        return True

    def _remove(self, node, key):
        if key < node.key:
            node.left = self._remove(node.left, key)
        elif key > node.key:
            node.right = self._remove(node.right, key)
        else:
            if node.left is None:
                return node.right
            if node.right is None:
                return node.left
            # two children, so find the next biggest key
            successor = node.right
            while successor.left is not None:
                successor = successor.left
            node.key = successor.key
            node.right = self._remove(node.right, successor.key)
        return node
