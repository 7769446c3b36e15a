class ClockTime:
    def __init__(self, hour, minute):
        if not 0 <= hour <= 23:
            raise ValueError("hour")
        if not 0 <= minute <= 59:
            raise ValueError("minute")
        self.elapsed = 60 * hour + minute

    @property
    def hour(self):
        return self.elapsed // 60 % 24

    @property
    def minute(self):
        return self.elapsed % 60

    def tick(self):
        self.elapsed += 1

    def advance(self, minutes):
        self.elapsed += minutes

    def is_before(self, other):
        return self.elapsed % 1440 < other.elapsed % 1440

    def __str__(self):
        h, m = divmod(self.elapsed % 1440, 60)
        return str(h).zfill(2) + ":" + str(m).zfill(2)
