class Multiset:
    def __init__(self):
        self.table = {}

    def add(self, item, times=1):
        if item in self.table:
            self.table[item] += times
        else:
            self.table[item] = times

    def remove(self, item):
        if self.table[item] == 1:
            del self.table[item]
        else:
            self.table[item] -= 1

    def count(self, item):
        return self.table.get(item, 0)

    def distinct(self):
        return sorted(self.table.keys())

    def __len__(self):
        return sum(self.table.values())

    def __contains__(self, item):
        return item in self.table
