class Temperature:
    """A temperature that is never below absolute zero (-273.15 C)."""

    def __init__(self, celsius: float = 0.0) -> None:
        """Start at celsius. Raise ValueError below absolute zero."""
        self.celsius = celsius

    @property
    def celsius(self) -> float:
        """Degrees Celsius. Can be set; raise ValueError below absolute zero."""
        return self._celsius

    @celsius.setter
    def celsius(self, value: float) -> None:
        if value < -273.15:
            raise ValueError("below absolute zero")
        self._celsius = value

    @property
    def fahrenheit(self) -> float:
        """Degrees Fahrenheit: C * 9/5 + 32."""
        return self._celsius * 9 / 5 + 32

    @property
    def kelvin(self) -> float:
        """Kelvins: C + 273.15."""
        return self._celsius + 273.15

    def warm(self, degrees: float) -> None:
        """Add degrees Celsius (may be negative).

        Raise ValueError and change nothing if that goes below absolute zero.
        """
        self.celsius = self._celsius + degrees

    def is_freezing(self) -> bool:
        """Return whether it is 0 C or colder."""
        return self._celsius <= 0
