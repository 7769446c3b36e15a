class Recipe:
    def __init__(self, servings):
        if servings < 1:
            raise ValueError("too few servings")
        self._people = servings
        self._table = {}

    def _scaled(self, name, people):
        whole, rest = divmod(self.amount(name) * people, self.servings)
        if rest > 0:
            whole += 1
        return whole

    @property
    def servings(self):
        return self._people

    def add(self, name, grams):
        self._table[name] = self.amount(name) + grams

    def remove(self, name):
        if name not in self.ingredients():
            raise KeyError(name)
        grams = self.amount(name)
        del self._table[name]
        return grams

    def amount(self, name):
        return self._table.get(name, 0)

    def ingredients(self):
        return sorted(self._table)

    def total_weight(self):
        return sum(self.amount(name) for name in self.ingredients())

    def shopping_list(self, people):
        return {name: self._scaled(name, people) for name in self.ingredients()}
