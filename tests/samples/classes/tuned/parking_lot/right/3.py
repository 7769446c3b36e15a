class ParkingLot:
    """One list entry per spot; None means empty."""

    def __init__(self, capacity):
        self.slots = [None] * capacity

    @property
    def free_spots(self):
        return self.slots.count(None)

    def is_full(self):
        return None not in self.slots

    def park(self, plate):
        if plate in self.slots or None not in self.slots:
            raise ValueError(plate)
        i = self.slots.index(None)
        self.slots[i] = plate
        return i + 1

    def leave(self, plate):
        if plate not in self.slots:
            raise KeyError(plate)
        i = self.slots.index(plate)
        self.slots[i] = None

    def spot_of(self, plate):
        for i, car in enumerate(self.slots):
            if car == plate:
                return i + 1
        return None

    def plates(self):
        return [car for car in self.slots if car is not None]
