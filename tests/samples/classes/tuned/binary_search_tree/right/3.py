class BinarySearchTree:
    # Position 1 is the root; position i has children 2i and 2i + 1.
    def __init__(self):
        self._at = {}

    def insert(self, key):
        i = 1
        while i in self._at and self._at[i] != key:
            i = 2 * i if key < self._at[i] else 2 * i + 1
        self._at[i] = key

    def __contains__(self, key):
        return key in self._at.values()

    def minimum(self):
        return min(self._at.values())

    def height(self):
        return max(self._at, default=0).bit_length()

    def inorder(self):
        return sorted(self._at.values())

    def __len__(self):
        return len(self._at)
