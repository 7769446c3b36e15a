from dataclasses import dataclass, field


@dataclass
class RingBuffer:
    capacity: int
    items: tuple = field(default=(), init=False)

    def write(self, item):
        self.items = (self.items + (item,))[-self.capacity:]

    def read(self):
        if not self.items:
            raise IndexError("empty")
        first = self.items[0]
        self.items = self.items[1:]
        return first

    def clear(self):
        self.items = ()

    def to_list(self):
        return [*self.items]

    def __len__(self):
        return len(self.items)
