class _Node:
    __slots__ = ("url", "prev", "next")

    def __init__(self, url, prev):
        self.url = url
        self.prev = prev
        self.next = None


class BrowserHistory:
    def __init__(self, home):
        self._node = _Node(home, None)
        self.current = home

    def visit(self, url):
        node = _Node(url, self._node)
        self._node.next = node
        self._node = node
        self.current = url

    def back(self):
        if self._node.prev is None:
            raise IndexError("nothing behind")
        self._node = self._node.prev
        self.current = self._node.url
        return self.current

    def forward(self):
        if self._node.next is None:
            raise IndexError("nothing ahead")
        self._node = self._node.next
        self.current = self._node.url
        return self.current

    def can_go_back(self):
        return self._node.prev is not None

    def can_go_forward(self):
        return self._node.next is not None

    def trail(self):
        urls = []
        node = self._node
        while node is not None:
            urls.append(node.url)
            node = node.prev
        urls.reverse()
        return urls
