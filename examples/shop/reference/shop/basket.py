from .prices import with_tax


class Basket:
    def __init__(self):
        self.lines = []

    def add(self, name: str, pence: int):
        if pence < 1:
            raise ValueError("nothing is free")
        self.lines.append((name, pence))

    def total(self):
        return with_tax(sum(pence for _, pence in self.lines))
