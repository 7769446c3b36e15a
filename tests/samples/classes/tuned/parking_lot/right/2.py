class ParkingLot:
    def __init__(self, capacity):
        self.__where = {}
        self.__free = capacity

    @property
    def free_spots(self):
        return self.__free

    def is_full(self):
        return self.__free == 0

    def park(self, plate):
        if self.__free == 0 or plate in self.__where:
            raise ValueError("no room for " + plate)
        taken = set(self.__where.values())
        n = 1
        while n in taken:
            n += 1
        self.__where[plate] = n
        self.__free -= 1
        return n

    def leave(self, plate):
        self.__where.pop(plate)
        self.__free += 1

    def spot_of(self, plate):
        return self.__where.get(plate)

    def plates(self):
        pairs = [(n, p) for p, n in self.__where.items()]
        pairs.sort()
        return [p for n, p in pairs]
