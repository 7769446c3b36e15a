from __future__ import annotations


class Matrix2x2:
    """A 2 by 2 matrix of integers."""

    def __init__(self, a: int, b: int, c: int, d: int) -> None:
        """Create the matrix with top row a, b and bottom row c, d."""
        self._rows = [[a, b], [c, d]]

    def get(self, row: int, col: int) -> int:
        """Return an entry. Raise IndexError unless row and col are each 0 or 1."""
        if row not in (0, 1) or col not in (0, 1):
            raise IndexError("no such entry")
        return self._rows[row][col]

    def determinant(self) -> int:
        """Return the determinant."""
        (a, b), (c, d) = self._rows
        return a * d - b * c

    def trace(self) -> int:
        """Return the sum of the main diagonal."""
        return self._rows[0][0] + self._rows[1][1]

    def transpose(self) -> Matrix2x2:
        """Return a new matrix with rows and columns exchanged."""
        (a, b), (c, d) = self._rows
        return Matrix2x2(a, c, b, d)

    def scale(self, factor: int) -> None:
        """Multiply every entry of this matrix by factor."""
        self._rows = [[x * factor for x in row] for row in self._rows]

    def __mul__(self, other: Matrix2x2) -> Matrix2x2:
        """Return the matrix product self * other as a new matrix."""
        (a, b), (c, d) = self._rows
        (e, f), (g, h) = other._rows
        return Matrix2x2(a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h)

    def __eq__(self, other: object) -> bool:
        """Return whether other is a Matrix2x2 with the same entries."""
        return isinstance(other, Matrix2x2) and self._rows == other._rows
