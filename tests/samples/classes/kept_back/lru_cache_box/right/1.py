class LRUCacheBox:
    def __init__(self, capacity):
        self.limit = capacity
        self.store = {}

    def put(self, key, value):
        if key in self.store:
            del self.store[key]
        elif len(self.store) == self.limit:
            oldest = list(self.store)[0]
            del self.store[oldest]
        self.store[key] = value

    def get(self, key):
        value = self.store.pop(key)
        self.store[key] = value
        return value

    def discard(self, key):
        if key in self.store:
            del self.store[key]
            return True
        return False

    def keys(self):
        return list(self.store.keys())

    def is_full(self):
        return len(self.store) == self.limit

    def __contains__(self, key):
        return key in self.store

    def __len__(self):
        return len(self.store)
