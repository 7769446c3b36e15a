class Thermostat:
    """Keeps how often each temperature was seen, not every reading."""

    def __init__(self, target=20):
        self.setting = target
        self.seen = {}
        self.last = None

    @property
    def target(self):
        return self.setting

    @target.setter
    def target(self, degrees):
        if not (5 <= degrees <= 30):
            raise ValueError("bad target")
        self.setting = degrees

    @property
    def current(self):
        return self.last

    def record(self, degrees):
        self.seen[degrees] = self.seen.get(degrees, 0) + 1
        self.last = degrees

    def is_heating(self):
        if self.last is None:
            return False
        return self.setting > self.last

    def average(self):
        if not self.seen:
            raise ValueError("no readings")
        total = sum(t * n for t, n in self.seen.items())
        return total / sum(self.seen.values())

    def clear(self):
        self.seen = {}
        self.last = None
