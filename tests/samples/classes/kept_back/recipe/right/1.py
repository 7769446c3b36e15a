import math


class Recipe:
    def __init__(self, servings):
        if servings < 1:
            raise ValueError("servings must be at least 1")
        self.serves = servings
        self.items = {}

    @property
    def servings(self):
        return self.serves

    def add(self, name, grams):
        if name not in self.items:
            self.items[name] = 0
        self.items[name] += grams

    def remove(self, name):
        return self.items.pop(name)

    def amount(self, name):
        return self.items.get(name, 0)

    def ingredients(self):
        return sorted(self.items)

    def total_weight(self):
        return sum(self.items.values())

    def shopping_list(self, people):
        result = {}
        for name, grams in self.items.items():
            result[name] = math.ceil(grams * people / self.serves)
        return result
