class ClockTime:
    __slots__ = ("hour", "minute")

    def __init__(self, hour, minute):
        if min(hour, minute) < 0 or hour >= 24 or minute >= 60:
            raise ValueError(f"{hour}:{minute} is not a time")
        self.hour = hour
        self.minute = minute

    def tick(self):
        self.advance(1)

    def advance(self, minutes):
        total = self.hour * 60 + self.minute + minutes
        self.hour = total // 60 % 24
        self.minute = total % 60

    def is_before(self, other):
        return [self.hour, self.minute] < [other.hour, other.minute]

    def __str__(self):
        return "{:02d}:{:02d}".format(self.hour, self.minute)
