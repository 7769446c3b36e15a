class LRUCacheBox:
    # every key carries the time of its last use
    def __init__(self, capacity):
        self.capacity = capacity
        self.entries = {}
        self.clock = 0

    def put(self, key, value):
        self.clock += 1
        self.entries[key] = (self.clock, value)
        if len(self.entries) > self.capacity:
            del self.entries[min(self.entries, key=self.entries.get)]

    def get(self, key):
        stamp, value = self.entries[key]
        self.clock += 1
        self.entries[key] = (self.clock, value)
        return value

    def discard(self, key):
        return self.entries.pop(key, None) is not None

    def keys(self):
        return sorted(self.entries, key=self.entries.get)

    def is_full(self):
        return len(self.entries) == self.capacity

    def __contains__(self, key):
        return key in self.entries

    def __len__(self):
        return len(self.entries)
