class Odometer:
    def __init__(self, digits=3):
        self.width = digits
        self.km = 0
        self.trip_km = 0

    def drive(self, km):
        if km < 0:
            raise ValueError("km must not be negative")
        self.km += km
        self.trip_km += km

    @property
    def reading(self):
        return self.km % (10 ** self.width)

    @property
    def trip(self):
        return self.trip_km

    def reset_trip(self):
        self.trip_km = 0

    def rollovers(self):
        return self.km // (10 ** self.width)

    def display(self):
        return str(self.km % (10 ** self.width)).rjust(self.width, "0")
