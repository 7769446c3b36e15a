class ParkingLot:
    """A parking lot whose spots are numbered from 1."""

    def __init__(self, capacity: int) -> None:
        """Create an empty lot with `capacity` spots (at least 1)."""
        assert capacity >= 1
        self._capacity = capacity
        self._spots: dict[str, int] = {}

    @property
    def free_spots(self) -> int:
        """The number of empty spots."""
        return self._capacity - len(self._spots)

    def is_full(self) -> bool:
        """Return whether every spot is taken."""
        return len(self._spots) == self._capacity

    def park(self, plate: str) -> int:
        """Park a car in the lowest free spot and return the spot's number.

        Raise ValueError if the lot is full or the car is already here.
        """
        if plate in self._spots or len(self._spots) == self._capacity:
            raise ValueError("cannot park")
        spot = 1
        while spot in self._spots.values():
            spot += 1
        self._spots[plate] = spot
        return spot

    def leave(self, plate: str) -> None:
        """Free the car's spot. Raise KeyError if the car is not here."""
        if plate not in self._spots:
            raise KeyError(plate)
        del self._spots[plate]

    def spot_of(self, plate: str) -> int | None:
        """Return the car's spot, or None if it is not here."""
        return self._spots.get(plate)

    def plates(self) -> list[str]:
        """Return a new list of the parked cars' plates, in order of spot."""
        return sorted(self._spots, key=lambda plate: self._spots[plate])
