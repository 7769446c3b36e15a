class Recipe:
    """A list of ingredients, in whole grams, for a fixed number of servings."""

    def __init__(self, servings: int) -> None:
        """A recipe with no ingredients. ValueError if servings is less than 1."""
        if servings < 1:
            raise ValueError("need at least one serving")
        self._servings = servings
        self._grams: dict[str, int] = {}

    @property
    def servings(self) -> int:
        """How many people the recipe serves."""
        return self._servings

    def add(self, name: str, grams: int) -> None:
        """Add a positive amount of an ingredient, on top of any already there."""
        assert grams > 0
        self._grams[name] = self._grams.get(name, 0) + grams

    def remove(self, name: str) -> int:
        """Take an ingredient out and return its grams. KeyError if it is absent."""
        if name not in self._grams:
            raise KeyError(name)
        return self._grams.pop(name)

    def amount(self, name: str) -> int:
        """The grams of an ingredient; 0 if it is absent."""
        return self._grams.get(name, 0)

    def ingredients(self) -> list[str]:
        """A new sorted list of the ingredient names."""
        return sorted(self._grams)

    def total_weight(self) -> int:
        """The grams of all ingredients together."""
        return sum(self._grams.values())

    def shopping_list(self, people: int) -> dict[str, int]:
        """A new dict of the grams of each ingredient for people >= 1 servings, each rounded up."""
        assert people >= 1
        return {name: -(-grams * people // self._servings) for name, grams in self._grams.items()}
