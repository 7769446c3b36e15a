class ClockTime:
    def __init__(self, hour, minute):
        if not (0 <= hour < 24 and 0 <= minute < 60):
            raise ValueError("out of range")
        self._hr = hour
        self._min = minute

    def _pad(self, number):
        if number < 10:
            return "0" + str(number)
        return str(number)

    @property
    def hour(self):
        return self._hr

    @property
    def minute(self):
        return self._min

    def tick(self):
        self._min += 1
        if self._min > 59:
            self._min = 0
            self._hr += 1
        if self._hr > 23:
            self._hr = 0

    def advance(self, minutes):
        for _ in range(minutes):
            self.tick()

    def is_before(self, other):
        return str(self) < str(other)

    def __str__(self):
        return self._pad(self.hour) + ":" + self._pad(self.minute)
