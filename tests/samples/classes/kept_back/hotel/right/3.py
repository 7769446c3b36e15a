class Hotel:
    def __init__(self, rooms, rate):
        self.beds = [None] * rooms
        self.rate = rate
        self.nights_sold = 0

    def check_in(self, guest):
        if guest in self.beds or None not in self.beds:
            raise ValueError("cannot take this guest")
        i = self.beds.index(None)
        self.beds[i] = guest
        return i + 1

    def check_out(self, guest, nights):
        if guest not in self.beds:
            raise KeyError(guest)
        self.beds[self.beds.index(guest)] = None
        self.nights_sold += nights
        return nights * self.rate

    def room_of(self, guest):
        if guest not in self.beds:
            return None
        return self.beds.index(guest) + 1

    def guests(self):
        return [name for name in self.beds if name is not None]

    @property
    def vacancies(self):
        return self.beds.count(None)

    @property
    def revenue(self):
        return self.nights_sold * self.rate
