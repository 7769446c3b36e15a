class SeatMap:
    def __init__(self, rows, seats_per_row):
        self.seats = [[None] * seats_per_row for r in range(rows)]

    def book(self, row, seat, name):
        if row < 0 or seat < 0:
            raise IndexError("negative position")
        if self.seats[row][seat] is not None:
            raise ValueError("already booked")
        self.seats[row][seat] = name

    def cancel(self, row, seat):
        if self.seats[row][seat] is None:
            raise ValueError("not booked")
        self.seats[row][seat] = None

    def occupant(self, row, seat):
        return self.seats[row][seat]

    def free_in_row(self, row):
        free = []
        for s in range(len(self.seats[row])):
            if self.seats[row][s] is None:
                free.append(s)
        return free

    def booked_count(self):
        n = 0
        for line in self.seats:
            n += len(line) - line.count(None)
        return n

    def first_free(self):
        for r in range(len(self.seats)):
            for s in range(len(self.seats[r])):
                if self.seats[r][s] is None:
                    return r, s
        return None
