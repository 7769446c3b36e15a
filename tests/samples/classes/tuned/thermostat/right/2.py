class Thermostat:
    def __init__(self, target=20):
        self.__target = target
        self.__log = []
        self.__sum = 0

    @property
    def target(self):
        return self.__target

    @target.setter
    def target(self, degrees):
        if degrees > 30 or degrees < 5:
            raise ValueError(degrees)
        self.__target = degrees

    @property
    def current(self):
        return self.__log[-1] if self.__log else None

    def record(self, degrees):
        self.__log.append(degrees)
        self.__sum += degrees

    def is_heating(self):
        return len(self.__log) > 0 and self.__log[-1] < self.__target

    def average(self):
        if not self.__log:
            raise ValueError("no data")
        return self.__sum / len(self.__log)

    def clear(self):
        self.__log = []
        self.__sum = 0
