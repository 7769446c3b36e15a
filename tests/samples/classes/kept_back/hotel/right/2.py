class Hotel:
    def __init__(self, rooms, rate):
        self.__rate = rate
        self.__where = {}
        self.__free = rooms
        self.__takings = 0

    def check_in(self, guest):
        if self.__free == 0:
            raise ValueError("full")
        if guest in self.__where:
            raise ValueError("already here")
        used = set(self.__where.values())
        number = 1
        while number in used:
            number += 1
        self.__where[guest] = number
        self.__free -= 1
        return number

    def check_out(self, guest, nights):
        if guest not in self.__where:
            raise KeyError(guest)
        self.__where.pop(guest)
        self.__free += 1
        self.__takings += self.__rate * nights
        return self.__rate * nights

    def room_of(self, guest):
        if guest in self.__where:
            return self.__where[guest]
        return None

    def guests(self):
        pairs = [(room, name) for name, room in self.__where.items()]
        pairs.sort()
        return [name for room, name in pairs]

    @property
    def vacancies(self):
        return self.__free

    @property
    def revenue(self):
        return self.__takings
