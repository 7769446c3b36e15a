class Matrix2x2:
    def __init__(self, a, b, c, d):
        self.flat = [a, b, c, d]

    def get(self, row, col):
        if not (0 <= row <= 1 and 0 <= col <= 1):
            raise IndexError("bad position")
        return self.flat[2 * row + col]

    def determinant(self):
        v = self.flat
        return v[0] * v[3] - v[1] * v[2]

    def trace(self):
        return self.flat[0] + self.flat[3]

    def transpose(self):
        v = self.flat[:]
        v[1], v[2] = v[2], v[1]
        return Matrix2x2(*v)

    def scale(self, factor):
        self.flat = [factor * x for x in self.flat]

    def __mul__(self, other):
        v = self.flat
        w = other.flat
        top = [v[0] * w[0] + v[1] * w[2], v[0] * w[1] + v[1] * w[3]]
        bottom = [v[2] * w[0] + v[3] * w[2], v[2] * w[1] + v[3] * w[3]]
        return Matrix2x2(*top, *bottom)

    def __eq__(self, other):
        return isinstance(other, Matrix2x2) and self.flat == other.flat
