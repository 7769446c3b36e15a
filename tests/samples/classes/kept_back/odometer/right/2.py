class Odometer:
    def __init__(self, digits=3):
        self.__digits = digits
        self.__limit = 10 ** digits
        self.__dial = 0
        self.__laps = 0
        self.__trip = 0

    def drive(self, km):
        if km < 0:
            raise ValueError("cannot drive backwards")
        self.__trip += km
        self.__dial += km
        self.__laps += self.__dial // self.__limit
        self.__dial %= self.__limit

    @property
    def reading(self):
        return self.__dial

    @property
    def trip(self):
        return self.__trip

    def reset_trip(self):
        self.__trip = 0

    def rollovers(self):
        return self.__laps

    def display(self):
        return f"{self.__dial:0{self.__digits}d}"
