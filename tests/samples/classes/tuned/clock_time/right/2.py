class ClockTime:
    def __init__(self, hour, minute):
        if hour not in range(24) or minute not in range(60):
            raise ValueError
        self.__hour = hour
        self.__minute = minute
        self.__total = hour * 60 + minute

    @property
    def hour(self):
        return self.__hour

    @property
    def minute(self):
        return self.__minute

    def tick(self):
        self.__total = (self.__total + 1) % 1440
        self.__hour = self.__total // 60
        self.__minute = self.__total % 60

    def advance(self, minutes):
        self.__total = (self.__total + minutes) % 1440
        self.__hour = self.__total // 60
        self.__minute = self.__total % 60

    def is_before(self, other):
        return self.__total < other.__total

    def __str__(self):
        return "%02d:%02d" % (self.__hour, self.__minute)
