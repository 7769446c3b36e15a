class Hotel:
    def __init__(self, rooms, rate):
        self.size = rooms
        self.price = rate
        self.register = {}
        self.income = 0

    def check_in(self, guest):
        if guest in self.register or len(self.register) == self.size:
            raise ValueError("no")
        room = 1
        while room in self.register.values():
            room += 1
        self.register[guest] = room
        return room

    def check_out(self, guest, nights):
        del self.register[guest]
        bill = nights * self.price
        self.income += bill
        return bill

    def room_of(self, guest):
        return self.register.get(guest)

    def guests(self):
        return sorted(self.register, key=self.register.get)

    @property
    def vacancies(self):
        return self.size - len(self.register)

    @property
    def revenue(self):
        return self.income
