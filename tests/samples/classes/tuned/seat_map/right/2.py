class SeatMap:
    def __init__(self, rows, seats_per_row):
        self.__rows = rows
        self.__cols = seats_per_row
        self.__plan = [[None for _ in range(seats_per_row)] for _ in range(rows)]
        self.__booked = 0

    def book(self, row, seat, name):
        if row not in range(self.__rows) or seat not in range(self.__cols):
            raise IndexError("no such seat")
        if self.__plan[row][seat] is not None:
            raise ValueError("taken")
        self.__plan[row][seat] = name
        self.__booked += 1

    def cancel(self, row, seat):
        if self.__plan[row][seat] is None:
            raise ValueError("free already")
        self.__plan[row][seat] = None
        self.__booked -= 1

    def occupant(self, row, seat):
        return self.__plan[row][seat]

    def free_in_row(self, row):
        return [c for c in range(self.__cols) if self.__plan[row][c] is None]

    def booked_count(self):
        return self.__booked

    def first_free(self):
        if self.__booked == self.__rows * self.__cols:
            return None
        r = 0
        while None not in self.__plan[r]:
            r += 1
        return (r, self.__plan[r].index(None))
