class ParkingLot:
    def __init__(self, capacity):
        self.size = capacity
        self.cars = {}

    @property
    def free_spots(self):
        return self.size - len(self.cars)

    def is_full(self):
        return len(self.cars) >= self.size

    def park(self, plate):
        if plate in self.cars:
            raise ValueError("already parked")
        if len(self.cars) >= self.size:
            raise ValueError("lot is full")
        for number in range(1, self.size + 1):
            if number not in self.cars.values():
                self.cars[plate] = number
                return number

    def leave(self, plate):
        del self.cars[plate]

    def spot_of(self, plate):
        if plate in self.cars:
            return self.cars[plate]
        return None

    def plates(self):
        return sorted(self.cars, key=self.cars.get)
