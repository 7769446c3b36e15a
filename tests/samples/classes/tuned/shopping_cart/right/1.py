class ShoppingCart:
    def __init__(self):
        self.items = []
        self.percent_off = 0

    def add_item(self, name, price, quantity=1):
        self.items.append((name, price, quantity))

    def remove_item(self, name):
        if name not in [item[0] for item in self.items]:
            raise KeyError(name)
        self.items = [item for item in self.items if item[0] != name]

    def set_discount(self, percent):
        if percent < 0 or percent > 100:
            raise ValueError("Invalid discount")
        self.percent_off = percent

    @property
    def item_count(self):
        return sum(item[2] for item in self.items)

    @property
    def subtotal(self):
        cost = 0
        for name, price, quantity in self.items:
            cost += price * quantity
        return cost

    def total(self):
        return self.subtotal * (100 - self.percent_off) // 100

    def clear(self):
        self.items = []
        self.percent_off = 0
