class Recipe:
    # remembers every addition as a (name, grams) step
    def __init__(self, servings):
        if servings < 1:
            raise ValueError(servings)
        self.portions = servings
        self.steps = []

    @property
    def servings(self):
        return self.portions

    def add(self, name, grams):
        self.steps.append((name, grams))

    def remove(self, name):
        taken = [g for n, g in self.steps if n == name]
        if not taken:
            raise KeyError(name)
        self.steps = [(n, g) for n, g in self.steps if n != name]
        return sum(taken)

    def amount(self, name):
        return sum(g for n, g in self.steps if n == name)

    def ingredients(self):
        return sorted({n for n, g in self.steps})

    def total_weight(self):
        total = 0
        for step in self.steps:
            total += step[1]
        return total

    def shopping_list(self, people):
        need = {}
        for n, g in self.steps:
            need[n] = need.get(n, 0) + g * people
        return {n: -(-g // self.portions) for n, g in need.items()}
