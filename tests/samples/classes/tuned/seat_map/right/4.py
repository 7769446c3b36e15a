class SeatMap:
    def __init__(self, rows, seats_per_row):
        self._rows = rows
        self._per_row = seats_per_row
        self._cells = [None] * (rows * seats_per_row)

    def _index(self, row, seat):
        if row < 0 or row >= self._rows or seat < 0 or seat >= self._per_row:
            raise IndexError("outside the theatre")
        return row * self._per_row + seat

    def book(self, row, seat, name):
        if self.occupant(row, seat) is not None:
            raise ValueError("someone is there")
        self._cells[self._index(row, seat)] = name

    def cancel(self, row, seat):
        if self.occupant(row, seat) is None:
            raise ValueError("nobody is there")
        self._cells[self._index(row, seat)] = None

    def occupant(self, row, seat):
        return self._cells[self._index(row, seat)]

    def free_in_row(self, row):
        return [s for s in range(self._per_row) if self.occupant(row, s) is None]

    def booked_count(self):
        free = sum(len(self.free_in_row(r)) for r in range(self._rows))
        return len(self._cells) - free

    def first_free(self):
        for r in range(self._rows):
            free = self.free_in_row(r)
            if free:
                return (r, free[0])
        return None
