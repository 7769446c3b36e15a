from dataclasses import dataclass


@dataclass
class Odometer:
    digits: int = 3

    def __post_init__(self):
        self.reading = 0
        self.trip = 0
        self.turns = 0

    def drive(self, km):
        if km < 0:
            raise ValueError(km)
        self.trip += km
        extra, self.reading = divmod(self.reading + km, 10 ** self.digits)
        self.turns += extra

    def reset_trip(self):
        self.trip = 0

    def rollovers(self):
        return self.turns

    def display(self):
        return str(self.reading).zfill(self.digits)
