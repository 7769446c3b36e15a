class ParkingLot:
    def __init__(self, capacity):
        self._total = capacity
        self._by_spot = {}

    def _lowest_free(self):
        spot = 1
        while spot in self._by_spot:
            spot += 1
        return spot

    @property
    def free_spots(self):
        return self._total - len(self.plates())

    def is_full(self):
        return self.free_spots == 0

    def park(self, plate):
        if self.is_full():
            raise ValueError("full")
        if self.spot_of(plate) is not None:
            raise ValueError("already here")
        self._by_spot[self._lowest_free()] = plate
        return self.spot_of(plate)

    def leave(self, plate):
        spot = self.spot_of(plate)
        if spot is None:
            raise KeyError(plate)
        del self._by_spot[spot]

    def spot_of(self, plate):
        for spot, car in self._by_spot.items():
            if car == plate:
                return spot

    def plates(self):
        return [self._by_spot[s] for s in sorted(self._by_spot)]
