class Temperature:
    def __init__(self, celsius=0.0):
        self.celsius = celsius

    @property
    def celsius(self):
        return self.__c

    @celsius.setter
    def celsius(self, value):
        if value < -273.15:
            raise ValueError(value)
        self.__c = value
        self.__f = value * 9 / 5 + 32

    @property
    def fahrenheit(self):
        return self.__f

    @property
    def kelvin(self):
        return self.__c + 273.15

    def warm(self, degrees):
        if self.__c + degrees < -273.15:
            raise ValueError(degrees)
        self.__c += degrees
        self.__f = self.__c * 9 / 5 + 32

    def is_freezing(self):
        return self.__c <= 0
