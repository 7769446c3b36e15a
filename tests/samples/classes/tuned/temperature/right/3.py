class Temperature:
    # A log of readings; the last one is current.
    def __init__(self, celsius=0.0):
        self._readings = []
        self.celsius = celsius

    @property
    def celsius(self):
        return self._readings[-1]["C"]

    @celsius.setter
    def celsius(self, value):
        reading = {"C": value, "K": value + 273.15}
        if reading["K"] < 0:
            raise ValueError("negative kelvin")
        self._readings.append(reading)

    @property
    def fahrenheit(self):
        return 32 + 9 * self._readings[-1]["C"] / 5

    @property
    def kelvin(self):
        return self._readings[-1]["K"]

    def warm(self, degrees):
        self.celsius = self._readings[-1]["C"] + degrees

    def is_freezing(self):
        return not self._readings[-1]["C"] > 0
