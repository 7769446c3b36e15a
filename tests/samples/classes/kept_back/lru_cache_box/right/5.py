from collections import OrderedDict
from dataclasses import dataclass, field


@dataclass
class LRUCacheBox:
    capacity: int
    data: OrderedDict = field(default_factory=OrderedDict, repr=False)

    def put(self, key, value):
        self.data[key] = value
        self.data.move_to_end(key)
        while len(self.data) > self.capacity:
            self.data.popitem(last=False)

    def get(self, key):
        self.data.move_to_end(key)
        return self.data[key]

    def discard(self, key):
        try:
            del self.data[key]
        except KeyError:
            return False
        return True

    def keys(self):
        return [*self.data]

    def is_full(self):
        return self.capacity - len(self.data) == 0

    def __contains__(self, key):
        return key in self.data

    def __len__(self):
        return len(self.data)
