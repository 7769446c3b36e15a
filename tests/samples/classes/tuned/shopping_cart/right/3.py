class ShoppingCart:
    def __init__(self):
        self._units = {}
        self._costs = {}
        self._pay = 100  # percentage that is still paid

    def add_item(self, name, price, quantity=1):
        self._units[name] = self._units.get(name, 0) + quantity
        self._costs[name] = self._costs.get(name, 0) + price * quantity

    def remove_item(self, name):
        del self._units[name]
        del self._costs[name]

    def set_discount(self, percent):
        if percent not in range(0, 101):
            raise ValueError("0 to 100 only")
        self._pay = 100 - percent

    @property
    def item_count(self):
        return sum(self._units.values())

    @property
    def subtotal(self):
        return sum(self._costs.values())

    def total(self):
        return sum(self._costs.values()) * self._pay // 100

    def clear(self):
        self._units = {}
        self._costs = {}
        self._pay = 100
