class FuelTank:
    """A fuel tank, measured in whole litres."""

    def __init__(self, capacity: int) -> None:
        """Create an empty tank with a positive capacity."""
        assert capacity > 0
        self._capacity = capacity
        self._level = 0
        self._used = 0

    @property
    def capacity(self) -> int:
        """The most the tank can hold."""
        return self._capacity

    @property
    def level(self) -> int:
        """The litres now in the tank."""
        return self._level

    def fill(self, litres: int) -> int:
        """Pour in litres (>= 0) and return how many of them did not fit."""
        assert litres >= 0
        added = min(litres, self._capacity - self._level)
        self._level += added
        return litres - added

    def burn(self, litres: int) -> None:
        """Use litres (>= 0). Raise ValueError, changing nothing, if there is too little."""
        assert litres >= 0
        if litres > self._level:
            raise ValueError("not enough fuel")
        self._level -= litres
        self._used += litres

    def drain(self) -> int:
        """Empty the tank and return the litres let out. They do not count as burned."""
        litres = self._level
        self._level = 0
        return litres

    def is_low(self) -> bool:
        """Return whether the tank is less than a quarter full."""
        return self._level * 4 < self._capacity

    def total_burned(self) -> int:
        """Return the litres burned since the tank was made."""
        return self._used
