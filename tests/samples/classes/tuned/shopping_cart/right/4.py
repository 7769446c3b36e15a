class ShoppingCart:
    def __init__(self):
        self.clear()

    def _add_up(self, value_of):
        result = 0
        for entry in self._entries:
            result += value_of(entry)
        return result

    def add_item(self, name, price, quantity=1):
        self._entries.append({"name": name, "price": price, "qty": quantity})

    def remove_item(self, name):
        before = self.item_count
        self._entries = [e for e in self._entries if e["name"] != name]
        if self.item_count == before:
            raise KeyError(name)

    def set_discount(self, percent):
        if percent < 0 or percent > 100:
            raise ValueError("out of range")
        self._percent = percent

    @property
    def item_count(self):
        return self._add_up(lambda e: e["qty"])

    @property
    def subtotal(self):
        return self._add_up(lambda e: e["qty"] * e["price"])

    def total(self):
        return self.subtotal * (100 - self._percent) // 100

    def clear(self):
        self._entries = []
        self.set_discount(0)
