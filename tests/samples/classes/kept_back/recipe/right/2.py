class Recipe:
    def __init__(self, servings):
        if servings <= 0:
            raise ValueError("bad servings")
        self.__servings = servings
        self.__parts = {}
        self.__weight = 0

    @property
    def servings(self):
        return self.__servings

    def add(self, name, grams):
        self.__parts[name] = self.__parts.get(name, 0) + grams
        self.__weight += grams

    def remove(self, name):
        grams = self.__parts.pop(name)
        self.__weight -= grams
        return grams

    def amount(self, name):
        if name in self.__parts:
            return self.__parts[name]
        return 0

    def ingredients(self):
        return sorted(self.__parts.keys())

    def total_weight(self):
        return self.__weight

    def shopping_list(self, people):
        s = self.__servings
        return {n: (g * people + s - 1) // s for n, g in self.__parts.items()}
