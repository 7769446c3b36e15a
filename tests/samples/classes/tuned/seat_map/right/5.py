from dataclasses import dataclass
from itertools import product


@dataclass
class SeatMap:
    rows: int
    seats_per_row: int

    def __post_init__(self):
        self.free = set(product(range(self.rows), range(self.seats_per_row)))
        self.names = {}

    def book(self, row, seat, name):
        place = (row, seat)
        if place in self.names:
            raise ValueError(f"{place} is taken")
        if place not in self.free:
            raise IndexError(f"{place} does not exist")
        self.free.remove(place)
        self.names[place] = name

    def cancel(self, row, seat):
        place = (row, seat)
        if place in self.free:
            raise ValueError(f"{place} is free")
        del self.names[place]
        self.free.add(place)

    def occupant(self, row, seat):
        return self.names.get((row, seat))

    def free_in_row(self, row):
        return sorted(s for r, s in self.free if r == row)

    def booked_count(self):
        return len(self.names)

    def first_free(self):
        return min(self.free, default=None)
