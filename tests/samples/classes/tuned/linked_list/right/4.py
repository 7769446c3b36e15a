class _Link:
    def __init__(self, item, after):
        self.item = item
        self.after = after


class LinkedList:
    def __init__(self):
        self._dummy = _Link(None, None)

    def _links(self):
        links = [self._dummy]
        while links[-1].after is not None:
            links.append(links[-1].after)
        return links

    def _insert_after(self, link, value):
        link.after = _Link(value, link.after)

    def prepend(self, value):
        self._insert_after(self._dummy, value)

    def append(self, value):
        self._insert_after(self._links()[-1], value)

    def pop_front(self):
        if len(self) == 0:
            raise IndexError("pop from empty list")
        link = self._dummy.after
        self._dummy.after = link.after
        return link.item

    def reverse(self):
        values = self.to_list()
        self._dummy.after = None
        for value in values:
            self.prepend(value)

    def to_list(self):
        return [link.item for link in self._links()[1:]]

    def __len__(self):
        return len(self.to_list())
