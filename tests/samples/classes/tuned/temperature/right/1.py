class Temperature:
    def __init__(self, celsius=0.0):
        if celsius < -273.15:
            raise ValueError("Too cold")
        self.c = celsius

    @property
    def celsius(self):
        return self.c

    @celsius.setter
    def celsius(self, value):
        if value < -273.15:
            raise ValueError("Too cold")
        self.c = value

    @property
    def fahrenheit(self):
        return self.c * 1.8 + 32

    @property
    def kelvin(self):
        return self.c + 273.15

    def warm(self, degrees):
        if self.c + degrees < -273.15:
            raise ValueError("Too cold")
        self.c += degrees

    def is_freezing(self):
        return self.c <= 0
