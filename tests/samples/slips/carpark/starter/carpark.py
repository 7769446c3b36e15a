"""A car park. Times are minutes since opening, and money is in pence."""


class Ticket:
    def __init__(self, plate, arrived):
        self.plate = plate
        self.arrived = arrived

    def hours(self, now):
        """Return the hours parked, a started hour counting as a whole one."""

    def fee(self, now, rate):
        """Return the fee: nothing up to 15 minutes, else rate an hour, at most 1000."""

    def __str__(self):
        """Return text such as 'AB12 (in at 30)'."""


class CarPark:
    def __init__(self, size, rate):
        self.bays = [None] * size
        self.rate = rate
        self.takings = 0
        self.visits = {}

    def free_spaces(self):
        """Return the number of empty bays."""

    def find(self, plate):
        """Return the index of the car's bay, or -1. Case does not matter."""

    def enter(self, plate, now):
        """Park in the first empty bay, count the visit and return the index.

        Plates are kept in capitals. Raise ValueError if the car is here or no bay is free.
        """

    def leave(self, plate, now):
        """Empty the car's bay, take its fee and return it. Raise KeyError if it is not here."""

    def overstayers(self, now, limit):
        """Return the sorted plates of cars parked for more than limit minutes."""

    def close(self, now):
        """Make every car leave, and return what they paid in all."""
