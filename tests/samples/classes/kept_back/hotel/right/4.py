class Hotel:
    def __init__(self, rooms, rate):
        self._count = rooms
        self._nightly = rate
        self._occupant = {}
        self._bills = []

    def _free_rooms(self):
        numbers = range(1, self._count + 1)
        return [n for n in numbers if n not in self._occupant]

    def _charge(self, nights):
        self._bills.append(nights * self._nightly)
        return self._bills[-1]

    def check_in(self, guest):
        if self.vacancies == 0 or self.room_of(guest) is not None:
            raise ValueError("check-in refused")
        self._occupant[self._free_rooms()[0]] = guest
        return self.room_of(guest)

    def check_out(self, guest, nights):
        room = self.room_of(guest)
        if room is None:
            raise KeyError(guest)
        del self._occupant[room]
        return self._charge(nights)

    def room_of(self, guest):
        for room, name in self._occupant.items():
            if name == guest:
                return room
        return None

    def guests(self):
        return sorted(self._occupant.values(), key=self.room_of)

    @property
    def vacancies(self):
        return len(self._free_rooms())

    @property
    def revenue(self):
        return sum(self._bills)
