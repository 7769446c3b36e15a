class _Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


class BinarySearchTree:
    def __init__(self):
        self._start = None

    def _put(self, node, key):
        if node is None:
            return _Node(key)
        if key < node.key:
            node.left = self._put(node.left, key)
        else:
            node.right = self._put(node.right, key)
        return node

    def _walk(self, node, depth):
        if node is not None:
            yield from self._walk(node.left, depth + 1)
            yield node.key, depth
            yield from self._walk(node.right, depth + 1)

    def insert(self, key):
        if key not in self:
            self._start = self._put(self._start, key)

    def __contains__(self, key):
        return key in self.inorder()

    def minimum(self):
        if len(self) == 0:
            raise ValueError("no keys")
        return self.inorder()[0]

    def height(self):
        return max((d for _, d in self._walk(self._start, 1)), default=0)

    def inorder(self):
        return [k for k, _ in self._walk(self._start, 1)]

    def __len__(self):
        return len(self.inorder())
