class ClockTime:
    def __init__(self, hour, minute):
        if hour < 0 or hour > 23 or minute < 0 or minute > 59:
            raise ValueError("Invalid time")
        self.h = hour
        self.m = minute

    @property
    def hour(self):
        return self.h

    @property
    def minute(self):
        return self.m

    def tick(self):
        self.m += 1
        if self.m == 60:
            self.m = 0
            self.h = (self.h + 1) % 24

    def advance(self, minutes):
        self.m += minutes
        self.h = (self.h + self.m // 60) % 24
        self.m %= 60

    def is_before(self, other):
        if self.h != other.h:
            return self.h < other.h
        return self.m < other.m

    def __str__(self):
        return f"{self.h:02}:{self.m:02}"
