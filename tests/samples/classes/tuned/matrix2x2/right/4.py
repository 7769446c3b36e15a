class Matrix2x2:
    def __init__(self, a, b, c, d):
        self._cells = {(0, 0): a, (0, 1): b, (1, 0): c, (1, 1): d}

    def _dot(self, other, i, j):
        return self.get(i, 0) * other.get(0, j) + self.get(i, 1) * other.get(1, j)

    def get(self, row, col):
        if (row, col) not in self._cells:
            raise IndexError("row and col must be 0 or 1")
        return self._cells[row, col]

    def determinant(self):
        main = self.get(0, 0) * self.get(1, 1)
        anti = self.get(0, 1) * self.get(1, 0)
        return main - anti

    def trace(self):
        return sum(self.get(i, i) for i in range(2))

    def transpose(self):
        return Matrix2x2(self.get(0, 0), self.get(1, 0), self.get(0, 1), self.get(1, 1))

    def scale(self, factor):
        for i, j in self._cells:
            self._cells[i, j] = self.get(i, j) * factor

    def __mul__(self, other):
        return Matrix2x2(*[self._dot(other, i, j) for i in range(2) for j in range(2)])

    def __eq__(self, other):
        if not isinstance(other, Matrix2x2):
            return False
        return all(self.get(i, j) == other.get(i, j) for i, j in self._cells)
