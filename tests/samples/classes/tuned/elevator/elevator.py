class Elevator:
    """An elevator that serves requests in the order they were made."""

    def __init__(self, top_floor: int) -> None:
        """Start on floor 0 of a building with floors 0 to top_floor (at least 1)."""
        assert top_floor >= 1
        self._top = top_floor
        self._floor = 0
        self._requests: list[int] = []
        self._travelled = 0

    @property
    def floor(self) -> int:
        """The floor the elevator is on."""
        return self._floor

    @property
    def travelled(self) -> int:
        """How many floors it has moved in all, up or down."""
        return self._travelled

    def request(self, floor: int) -> None:
        """Queue a stop at any floor, unless that floor is already queued.

        Raise ValueError if the building has no such floor.
        """
        if not 0 <= floor <= self._top:
            raise ValueError("no such floor")
        if floor not in self._requests:
            self._requests.append(floor)

    def pending(self) -> list[int]:
        """Return a new list of the queued floors, oldest first."""
        return list(self._requests)

    def direction(self) -> str:
        """Return "up" or "down" towards the next stop; "idle" if it is here or there is none."""
        if not self._requests or self._requests[0] == self._floor:
            return "idle"
        return "up" if self._requests[0] > self._floor else "down"

    def serve(self) -> int:
        """Go to the oldest queued floor, unqueue it and return it.

        Raise IndexError if nothing is queued.
        """
        if not self._requests:
            raise IndexError("no requests")
        stop = self._requests.pop(0)
        self._travelled += abs(stop - self._floor)
        self._floor = stop
        return stop
