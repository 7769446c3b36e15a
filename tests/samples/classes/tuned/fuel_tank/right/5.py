class FuelTank:
    __slots__ = ("capacity", "level", "_burned")

    def __init__(self, capacity: int):
        if capacity <= 0:
            raise ValueError("capacity must be positive")
        self.capacity = capacity
        self.level = 0
        self._burned = 0

    def fill(self, litres: int) -> int:
        space = self.capacity - self.level
        if litres <= space:
            self.level += litres
            return 0
        self.level = self.capacity
        return litres - space

    def burn(self, litres: int) -> None:
        if not 0 <= litres <= self.level:
            raise ValueError(f"cannot burn {litres} litres")
        self.level -= litres
        self._burned += litres

    def drain(self) -> int:
        drained, self.level = self.level, 0
        return drained

    def is_low(self) -> bool:
        return 4 * self.level < self.capacity

    def total_burned(self) -> int:
        return self._burned
