class SeatMap:
    """The bookings of a theatre. Rows and seats are numbered from 0."""

    def __init__(self, rows: int, seats_per_row: int) -> None:
        """Create a map with every seat free. Both sizes are at least 1."""
        assert rows >= 1 and seats_per_row >= 1
        self._grid: list[list[str | None]] = [[None] * seats_per_row for _ in range(rows)]

    def _exists(self, row: int, seat: int) -> bool:
        return 0 <= row < len(self._grid) and 0 <= seat < len(self._grid[0])

    def book(self, row: int, seat: int, name: str) -> None:
        """Book a seat for `name`.

        Raise IndexError if there is no such seat, ValueError if it is taken.
        """
        if not self._exists(row, seat):
            raise IndexError("no such seat")
        if self._grid[row][seat] is not None:
            raise ValueError("seat taken")
        self._grid[row][seat] = name

    def cancel(self, row: int, seat: int) -> None:
        """Free a seat, which must exist. Raise ValueError if it is not booked."""
        assert self._exists(row, seat)
        if self._grid[row][seat] is None:
            raise ValueError("seat not booked")
        self._grid[row][seat] = None

    def occupant(self, row: int, seat: int) -> str | None:
        """Return who booked a seat, which must exist, or None if it is free."""
        assert self._exists(row, seat)
        return self._grid[row][seat]

    def free_in_row(self, row: int) -> list[int]:
        """Return the free seats of a row, which must exist, in increasing order."""
        assert self._exists(row, 0)
        return [i for i, name in enumerate(self._grid[row]) if name is None]

    def booked_count(self) -> int:
        """Return the number of booked seats."""
        return sum(name is not None for row in self._grid for name in row)

    def first_free(self) -> tuple[int, int] | None:
        """Return (row, seat) of the lowest free seat in the lowest row with one, or None."""
        for r, row in enumerate(self._grid):
            if None in row:
                return (r, row.index(None))
        return None
