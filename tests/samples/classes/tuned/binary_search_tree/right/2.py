class _Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None


class BinarySearchTree:
    def __init__(self):
        self.__root = None
        self.__size = 0
        self.__height = 0

    def insert(self, key):
        parent, node, depth = None, self.__root, 1
        while node is not None:
            if key == node.key:
                return
            parent = node
            node = node.left if key < node.key else node.right
            depth += 1
        if parent is None:
            self.__root = _Node(key)
        elif key < parent.key:
            parent.left = _Node(key)
        else:
            parent.right = _Node(key)
        self.__size += 1
        self.__height = max(self.__height, depth)

    def __contains__(self, key):
        node = self.__root
        while node is not None and node.key != key:
            node = node.left if key < node.key else node.right
        return node is not None

    def minimum(self):
        if self.__size == 0:
            raise ValueError("empty")
        node = self.__root
        while node.left is not None:
            node = node.left
        return node.key

    def height(self):
        return self.__height

    def inorder(self):
        keys, todo, node = [], [], self.__root
        while todo or node:
            while node:
                todo.append(node)
                node = node.left
            node = todo.pop()
            keys.append(node.key)
            node = node.right
        return keys

    def __len__(self):
        return self.__size
