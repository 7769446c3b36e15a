class BinarySearchTree:
    """Every subtree is a tree itself; an empty one has no key."""

    __slots__ = ("key", "left", "right")

    def __init__(self):
        self.key = self.left = self.right = None

    def insert(self, key):
        if self.key is None:
            self.key = key
            self.left = BinarySearchTree()
            self.right = BinarySearchTree()
        elif key < self.key:
            self.left.insert(key)
        elif key > self.key:
            self.right.insert(key)

    def __contains__(self, key):
        if self.key is None:
            return False
        if key == self.key:
            return True
        return key in (self.left if key < self.key else self.right)

    def minimum(self):
        if self.key is None:
            raise ValueError
        if self.left.key is None:
            return self.key
        return self.left.minimum()

    def height(self):
        if self.key is None:
            return 0
        return 1 + max(self.left.height(), self.right.height())

    def inorder(self):
        if self.key is None:
            return []
        return [*self.left.inorder(), self.key, *self.right.inorder()]

    def __len__(self):
        if self.key is None:
            return 0
        return 1 + len(self.left) + len(self.right)
