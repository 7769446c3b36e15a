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
        pass

    def contains(self, key):
        """Return whether the key is in the tree."""
        pass

    def minimum(self):
        """Return the smallest key. Raise ValueError if there is none."""
        pass

    def height(self):
        """Return the number of nodes on the longest path down from the root."""
        pass

    def in_order(self):
        """Return a list of the keys, smallest first."""
        pass

    def count_between(self, low, high):
        """Return how many keys lie from low to high, both included."""
        pass

    def remove(self, key):
        """Remove the key and return True, or return False if it is absent.

        A node with two children takes the smallest key of its right subtree.
        """
        pass
