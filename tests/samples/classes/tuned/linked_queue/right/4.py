class _Node:
    def __init__(self, item=None):
        self.item = item
        self.after = None


class LinkedQueue:
    def __init__(self):
        self._dummy = _Node()

    def _nodes(self):
        nodes = [self._dummy]
        while nodes[-1].after is not None:
            nodes.append(nodes[-1].after)
        return nodes

    def enqueue(self, item):
        self._nodes()[-1].after = _Node(item)

    def dequeue(self):
        item = self.front()
        self._dummy.after = self._dummy.after.after
        return item

    def front(self):
        if self.is_empty():
            raise IndexError("the queue is empty")
        return self._dummy.after.item

    def is_empty(self):
        return len(self) == 0

    def to_list(self):
        return [node.item for node in self._nodes()[1:]]

    def __len__(self):
        return len(self.to_list())
