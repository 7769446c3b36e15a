class Inventory:
    def __init__(self):
        self._shelf = {}

    def _change(self, name, delta):
        new = self.quantity(name) + delta
        if new > 0:
            self._shelf[name] = new
        else:
            self._shelf.pop(name, None)

    def add(self, name, quantity=1):
        self._change(name, quantity)

    def remove(self, name, quantity=1):
        if name not in self:
            raise KeyError(name)
        if self.quantity(name) < quantity:
            raise ValueError("not enough")
        self._change(name, -quantity)

    def quantity(self, name):
        return self._shelf.get(name, 0)

    def total(self):
        return sum(self.quantity(n) for n in self._shelf)

    def low_stock(self, limit):
        return sorted(n for n in self._shelf if self.quantity(n) < limit)

    def __contains__(self, name):
        return self.quantity(name) > 0
