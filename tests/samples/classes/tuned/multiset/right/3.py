class Multiset:
    def __init__(self):
        self.things = []

    def add(self, item, times=1):
        self.things.extend([item] * times)

    def remove(self, item):
        if item not in self.things:
            raise KeyError(item)
        self.things.remove(item)

    def count(self, item):
        return self.things.count(item)

    def distinct(self):
        return sorted(set(self.things))

    def __len__(self):
        return len(self.things)

    def __contains__(self, item):
        return item in self.things
