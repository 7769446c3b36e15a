class Inventory:
    def __init__(self):
        self.items = {}

    def add(self, name, quantity=1):
        if name in self.items:
            self.items[name] += quantity
        else:
            self.items[name] = quantity

    def remove(self, name, quantity=1):
        if self.items[name] < quantity:
            raise ValueError("Too few")
        self.items[name] -= quantity
        if self.items[name] == 0:
            self.items.pop(name)

    def quantity(self, name):
        if name in self.items:
            return self.items[name]
        return 0

    def total(self):
        return sum(self.items.values())

    def low_stock(self, limit):
        return [n for n in sorted(self.items) if self.items[n] < limit]

    def __contains__(self, name):
        return name in self.items
