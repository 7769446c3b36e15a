class Inventory:
    # One [name, quantity] row per item.
    def __init__(self):
        self._rows = []

    def add(self, name, quantity=1):
        for row in self._rows:
            if row[0] == name:
                row[1] += quantity
                return
        self._rows.append([name, quantity])

    def remove(self, name, quantity=1):
        for row in self._rows:
            if row[0] == name:
                if quantity > row[1]:
                    raise ValueError("too few")
                row[1] -= quantity
                if row[1] == 0:
                    self._rows.remove(row)
                return
        raise KeyError(name)

    def quantity(self, name):
        for n, q in self._rows:
            if n == name:
                return q
        return 0

    def total(self):
        units = 0
        for row in self._rows:
            units += row[1]
        return units

    def low_stock(self, limit):
        return sorted(n for n, q in self._rows if q < limit)

    def __contains__(self, name):
        return any(n == name for n, _ in self._rows)
