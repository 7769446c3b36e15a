class Thermostat:
    def __init__(self, target=20):
        self.target = target
        self.clear()

    def _has_data(self):
        return len(self._history) > 0

    @property
    def target(self):
        return self._wanted

    @target.setter
    def target(self, degrees):
        if degrees < 5 or degrees > 30:
            raise ValueError("out of range")
        self._wanted = degrees

    @property
    def current(self):
        if self._has_data():
            return self._history[0]
        return None

    def record(self, degrees):
        self._history.insert(0, degrees)

    def is_heating(self):
        return self._has_data() and self.current < self.target

    def average(self):
        if not self._has_data():
            raise ValueError("no readings yet")
        return sum(self._history) / len(self._history)

    def clear(self):
        self._history = []
