class Odometer:
    """A car's distance counter, in whole km, with a trip meter."""

    def __init__(self, digits: int = 3) -> None:
        """Start at zero with a dial of this many digits (1 to 9)."""
        assert 1 <= digits <= 9
        self._digits = digits
        self._total = 0
        self._trip = 0

    def drive(self, km: int) -> None:
        """Drive km further. ValueError, and no change, if km is negative."""
        if km < 0:
            raise ValueError("negative distance")
        self._total += km
        self._trip += km

    @property
    def reading(self) -> int:
        """The number on the dial, which rolls over to 0 after all nines."""
        return self._total % 10 ** self._digits

    @property
    def trip(self) -> int:
        """The km driven since the start or the last reset_trip. It never rolls over."""
        return self._trip

    def reset_trip(self) -> None:
        """Set the trip meter to zero."""
        self._trip = 0

    def rollovers(self) -> int:
        """How many times the dial has rolled over."""
        return self._total // 10 ** self._digits

    def display(self) -> str:
        """The reading with leading zeros to fill the dial, such as "042"."""
        return str(self.reading).zfill(self._digits)
