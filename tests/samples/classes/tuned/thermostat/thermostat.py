class Thermostat:
    """A heating thermostat that works in whole degrees Celsius."""

    def __init__(self, target: int = 20) -> None:
        """Start with no readings and a target, which will be from 5 to 30."""
        assert 5 <= target <= 30
        self._target = target
        self._readings: list[int] = []

    @property
    def target(self) -> int:
        """The wanted temperature. Setting it below 5 or above 30 raises ValueError."""
        return self._target

    @target.setter
    def target(self, degrees: int) -> None:
        if not 5 <= degrees <= 30:
            raise ValueError("target out of range")
        self._target = degrees

    @property
    def current(self) -> int | None:
        """The latest reading, or None if there is none."""
        return self._readings[-1] if self._readings else None

    def record(self, degrees: int) -> None:
        """Record a reading of the room's temperature."""
        self._readings.append(degrees)

    def is_heating(self) -> bool:
        """Return whether the latest reading is below the target (False if none)."""
        return bool(self._readings) and self._readings[-1] < self._target

    def average(self) -> float:
        """Return the mean of the readings. Raise ValueError if there are none."""
        if not self._readings:
            raise ValueError("no readings")
        return sum(self._readings) / len(self._readings)

    def clear(self) -> None:
        """Forget all readings. The target stays as it is."""
        self._readings = []
