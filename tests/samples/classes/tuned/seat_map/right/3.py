class SeatMap:
    def __init__(self, rows, seats_per_row):
        self.height = rows
        self.width = seats_per_row
        self.bookings = {}  # (row, seat) -> name

    def book(self, row, seat, name):
        if not (0 <= row < self.height and 0 <= seat < self.width):
            raise IndexError((row, seat))
        if (row, seat) in self.bookings:
            raise ValueError("double booking")
        self.bookings[(row, seat)] = name

    def cancel(self, row, seat):
        if (row, seat) not in self.bookings:
            raise ValueError("no booking")
        del self.bookings[(row, seat)]

    def occupant(self, row, seat):
        return self.bookings.get((row, seat))

    def free_in_row(self, row):
        return [s for s in range(self.width) if (row, s) not in self.bookings]

    def booked_count(self):
        return len(self.bookings)

    def first_free(self):
        for r in range(self.height):
            for s in range(self.width):
                if (r, s) not in self.bookings:
                    return (r, s)
