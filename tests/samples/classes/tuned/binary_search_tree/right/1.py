class TreeNode:
    def __init__(self, val):
        self.val = val
        self.l = None
        self.r = None


class BinarySearchTree:
    def __init__(self):
        self.top = None

    def insert(self, key):
        if self.top is None:
            self.top = TreeNode(key)
        cur = self.top
        while cur.val != key:
            if key < cur.val:
                if cur.l is None:
                    cur.l = TreeNode(key)
                cur = cur.l
            else:
                if cur.r is None:
                    cur.r = TreeNode(key)
                cur = cur.r

    def __contains__(self, key):
        cur = self.top
        while cur:
            if key == cur.val:
                return True
            cur = cur.l if key < cur.val else cur.r
        return False

    def minimum(self):
        if self.top is None:
            raise ValueError("Tree is empty")
        cur = self.top
        while cur.l:
            cur = cur.l
        return cur.val

    def height(self):
        def depth(node):
            if node is None:
                return 0
            return max(depth(node.l), depth(node.r)) + 1
        return depth(self.top)

    def inorder(self):
        def walk(node):
            if node is None:
                return []
            return walk(node.l) + [node.val] + walk(node.r)
        return walk(self.top)

    def __len__(self):
        return len(self.inorder())
