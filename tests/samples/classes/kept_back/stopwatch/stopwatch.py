class Stopwatch:
    """A stopwatch driven by calls to tick, not by a real clock."""

    def __init__(self) -> None:
        """Start stopped, at zero, with no laps."""
        self._running = False
        self._elapsed = 0
        self._laps: list[int] = []

    @property
    def running(self) -> bool:
        """Whether the watch is running."""
        return self._running

    @property
    def elapsed(self) -> int:
        """The ticks counted so far."""
        return self._elapsed

    def start(self) -> None:
        """Start or resume counting. ValueError if already running."""
        if self._running:
            raise ValueError("already running")
        self._running = True

    def stop(self) -> None:
        """Pause counting. Does nothing if already stopped."""
        self._running = False

    def tick(self, n: int = 1) -> None:
        """Let n >= 0 ticks pass. They count only while the watch is running."""
        assert n >= 0
        if self._running:
            self._elapsed += n

    def lap(self) -> int:
        """Record and return the ticks counted since the last lap (or since zero). ValueError if stopped."""
        if not self._running:
            raise ValueError("not running")
        self._laps.append(self._elapsed - sum(self._laps))
        return self._laps[-1]

    def laps(self) -> list[int]:
        """A new list of the recorded laps, oldest first."""
        return list(self._laps)

    def reset(self) -> None:
        """Stop, go back to zero and forget the laps."""
        self._running = False
        self._elapsed = 0
        self._laps = []
