class LinkedList:
    __slots__ = ("chain",)

    def __init__(self):
        self.chain = None

    def __iter__(self):
        pair = self.chain
        while pair:
            value, pair = pair
            yield value

    def prepend(self, value):
        self.chain = (value, self.chain)

    def append(self, value):
        self.reverse()
        self.prepend(value)
        self.reverse()

    def pop_front(self):
        if self.chain is None:
            raise IndexError("empty")
        value, self.chain = self.chain
        return value

    def reverse(self):
        backwards = None
        for value in self:
            backwards = (value, backwards)
        self.chain = backwards

    def to_list(self):
        return [value for value in self]

    def __len__(self):
        return sum(1 for value in self)
