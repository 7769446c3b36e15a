from collections import Counter
from fractions import Fraction
from math import ceil


class Recipe:
    __slots__ = ("servings", "pantry")

    def __init__(self, servings: int):
        if servings < 1:
            raise ValueError("A recipe serves at least one person")
        self.servings = servings
        self.pantry = Counter()

    def add(self, name, grams):
        self.pantry[name] += grams

    def remove(self, name):
        return self.pantry.pop(name)

    def amount(self, name):
        return self.pantry[name]

    def ingredients(self):
        return sorted(self.pantry)

    def total_weight(self):
        return sum(self.pantry.values())

    def shopping_list(self, people):
        ratio = Fraction(people, self.servings)
        return {name: ceil(grams * ratio) for name, grams in self.pantry.items()}
