class ClockTime:
    """A time of day on a 24-hour clock, to the minute."""

    def __init__(self, hour: int, minute: int) -> None:
        """Raise ValueError unless hour is in 0..23 and minute is in 0..59."""
        if not (0 <= hour < 24 and 0 <= minute < 60):
            raise ValueError("no such time")
        self._hour = hour
        self._minute = minute

    @property
    def hour(self) -> int:
        """The hour, 0..23."""
        return self._hour

    @property
    def minute(self) -> int:
        """The minute, 0..59."""
        return self._minute

    def tick(self) -> None:
        """Move on one minute. 23:59 is followed by 00:00."""
        self.advance(1)

    def advance(self, minutes: int) -> None:
        """Move on by minutes (>= 0), wrapping round at midnight."""
        assert minutes >= 0
        carry, self._minute = divmod(self._minute + minutes, 60)
        self._hour = (self._hour + carry) % 24

    def is_before(self, other: "ClockTime") -> bool:
        """Return whether this time is strictly earlier in the day than other."""
        return (self._hour, self._minute) < (other._hour, other._minute)

    def __str__(self) -> str:
        """Return the time as HH:MM, such as '07:05'."""
        return f"{self._hour:02d}:{self._minute:02d}"
