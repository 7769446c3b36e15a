class Thermostat:
    def __init__(self, target=20):
        self._goal = target
        self._temps = []

    @property
    def target(self):
        return self._goal

    @target.setter
    def target(self, degrees):
        if degrees < 5 or degrees > 30:
            raise ValueError("must be 5 to 30")
        self._goal = degrees

    @property
    def current(self):
        if len(self._temps) == 0:
            return None
        return self._temps[-1]

    def record(self, degrees):
        self._temps.append(degrees)

    def is_heating(self):
        if len(self._temps) == 0:
            return False
        return self._temps[-1] < self._goal

    def average(self):
        if len(self._temps) == 0:
            raise ValueError("nothing recorded")
        return sum(self._temps) / len(self._temps)

    def clear(self):
        self._temps.clear()
