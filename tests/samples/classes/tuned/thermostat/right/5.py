class Thermostat:
    __slots__ = ("_target", "current", "_n", "_total")
    LOWEST = 5
    HIGHEST = 30

    def __init__(self, target: int = 20):
        self._target = target
        self.current = None
        self._n = 0
        self._total = 0

    @property
    def target(self):
        return self._target

    @target.setter
    def target(self, degrees):
        if self.LOWEST <= degrees <= self.HIGHEST:
            self._target = degrees
        else:
            raise ValueError(f"{degrees} is not allowed")

    def record(self, degrees):
        self.current = degrees
        self._n += 1
        self._total += degrees

    def is_heating(self):
        return self.current is not None and self.current < self._target

    def average(self):
        if self._n == 0:
            raise ValueError("no readings")
        return self._total / self._n

    def clear(self):
        self.current = None
        self._n = self._total = 0
