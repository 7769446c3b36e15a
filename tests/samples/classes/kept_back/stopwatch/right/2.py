class Stopwatch:
    def __init__(self):
        self.__going = False
        self.__ticks = 0
        self.__laps = []
        self.__lap_total = 0

    @property
    def running(self):
        return self.__going

    @property
    def elapsed(self):
        return self.__ticks

    def start(self):
        if self.__going:
            raise ValueError("started twice")
        self.__going = True

    def stop(self):
        self.__going = False

    def tick(self, n=1):
        if not self.__going:
            return
        self.__ticks += n

    def lap(self):
        if not self.__going:
            raise ValueError("start first")
        this_lap = self.__ticks - self.__lap_total
        self.__lap_total += this_lap
        self.__laps.append(this_lap)
        return this_lap

    def laps(self):
        return self.__laps[:]

    def reset(self):
        self.__going = False
        self.__ticks = 0
        self.__laps = []
        self.__lap_total = 0
