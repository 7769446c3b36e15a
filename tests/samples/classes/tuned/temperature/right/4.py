class Temperature:
    def __init__(self, celsius=0.0):
        self._store(celsius)

    def _store(self, value):
        if value < -273.15:
            raise ValueError("impossible temperature")
        self._degrees = value

    @property
    def celsius(self):
        return self._degrees

    @celsius.setter
    def celsius(self, value):
        self._store(value)

    @property
    def fahrenheit(self):
        return self.celsius * 9 / 5 + 32

    @property
    def kelvin(self):
        return self.celsius + 273.15

    def warm(self, degrees):
        self._store(self.celsius + degrees)

    def is_freezing(self):
        return self.celsius <= 0
