from collections import namedtuple

Line = namedtuple("Line", "name cost units")


class ShoppingCart:
    def __init__(self):
        self.lines = []
        self.item_count = 0
        self.subtotal = 0
        self.discount = 0

    def add_item(self, name, price, quantity=1):
        line = Line(name, price * quantity, quantity)
        self.lines.append(line)
        self.item_count += line.units
        self.subtotal += line.cost

    def remove_item(self, name):
        found = [line for line in self.lines if line.name == name]
        if not found:
            raise KeyError(name)
        for line in found:
            self.lines.remove(line)
            self.item_count -= line.units
            self.subtotal -= line.cost

    def set_discount(self, percent):
        if not (0 <= percent <= 100):
            raise ValueError
        self.discount = percent

    def total(self):
        return (100 - self.discount) * self.subtotal // 100

    def clear(self):
        self.__init__()
