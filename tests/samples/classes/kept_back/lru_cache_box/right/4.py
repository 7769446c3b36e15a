class LRUCacheBox:
    def __init__(self, capacity):
        self._room = capacity
        self._pairs = []

    def _take(self, key):
        position = self.keys().index(key)
        return self._pairs.pop(position)[1]

    def put(self, key, value):
        self.discard(key)
        if self.is_full():
            self.discard(self.keys()[0])
        self._pairs.append((key, value))

    def get(self, key):
        if key not in self:
            raise KeyError(key)
        value = self._take(key)
        self.put(key, value)
        return value

    def discard(self, key):
        present = key in self
        if present:
            self._take(key)
        return present

    def keys(self):
        return [k for k, _ in self._pairs]

    def is_full(self):
        return len(self) == self._room

    def __contains__(self, key):
        return key in self.keys()

    def __len__(self):
        return len(self._pairs)
