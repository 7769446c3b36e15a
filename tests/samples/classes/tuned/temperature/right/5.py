ABSOLUTE_ZERO = -273.15


class Temperature:
    __slots__ = ("_value", "fahrenheit", "kelvin")

    def __init__(self, celsius=0.0):
        self.celsius = celsius

    @property
    def celsius(self):
        return self._value

    @celsius.setter
    def celsius(self, value):
        if value < ABSOLUTE_ZERO:
            raise ValueError(f"{value} is too low")
        self._value = float(value)
        self.fahrenheit = 1.8 * value + 32
        self.kelvin = value - ABSOLUTE_ZERO

    def warm(self, degrees):
        self.celsius += degrees

    def is_freezing(self):
        return self._value <= 0.0
