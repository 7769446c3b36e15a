class Hotel:
    """A hotel with rooms numbered from 1 and one guest to a room. Guests have non-empty names."""

    def __init__(self, rooms: int, rate: int) -> None:
        """An empty hotel with rooms >= 1 rooms, each costing rate >= 1 a night."""
        assert rooms >= 1 and rate >= 1
        self._rooms = rooms
        self._rate = rate
        self._guests: dict[str, int] = {}
        self._revenue = 0

    def check_in(self, guest: str) -> int:
        """Give the guest the lowest free room and return it. ValueError if the hotel is full or the guest is in."""
        assert guest
        if guest in self._guests or self.vacancies == 0:
            raise ValueError("cannot check in")
        room = min(set(range(1, self._rooms + 1)) - set(self._guests.values()))
        self._guests[guest] = room
        return room

    def check_out(self, guest: str, nights: int) -> int:
        """Free the guest's room and return the bill for nights >= 1 nights. KeyError if the guest is not in."""
        assert guest and nights >= 1
        if guest not in self._guests:
            raise KeyError(guest)
        del self._guests[guest]
        self._revenue += nights * self._rate
        return nights * self._rate

    def room_of(self, guest: str) -> int | None:
        """The guest's room, or None if the guest is not in."""
        assert guest
        return self._guests.get(guest)

    def guests(self) -> list[str]:
        """A new list of the guests, in order of room number."""
        return sorted(self._guests, key=lambda guest: self._guests[guest])

    @property
    def vacancies(self) -> int:
        """The number of free rooms."""
        return self._rooms - len(self._guests)

    @property
    def revenue(self) -> int:
        """The sum of all bills so far."""
        return self._revenue
