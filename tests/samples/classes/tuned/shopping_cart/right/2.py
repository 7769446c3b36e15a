class ShoppingCart:
    def __init__(self):
        self.__lines = {}
        self.__units = 0
        self.__cost = 0
        self.__off = 0

    def add_item(self, name, price, quantity=1):
        self.__lines.setdefault(name, []).append((price, quantity))
        self.__units += quantity
        self.__cost += price * quantity

    def remove_item(self, name):
        for price, quantity in self.__lines.pop(name):
            self.__units -= quantity
            self.__cost -= price * quantity

    def set_discount(self, percent):
        if not 0 <= percent <= 100:
            raise ValueError(percent)
        self.__off = percent

    @property
    def item_count(self):
        return self.__units

    @property
    def subtotal(self):
        return self.__cost

    def total(self):
        return self.__cost * (100 - self.__off) // 100

    def clear(self):
        self.__lines.clear()
        self.__units = self.__cost = self.__off = 0
