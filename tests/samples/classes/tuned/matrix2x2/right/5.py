from dataclasses import dataclass


@dataclass
class Matrix2x2:
    a: int
    b: int
    c: int
    d: int

    def get(self, row, col):
        match (row, col):
            case (0, 0):
                return self.a
            case (0, 1):
                return self.b
            case (1, 0):
                return self.c
            case (1, 1):
                return self.d
        raise IndexError(f"no entry at {row}, {col}")

    def determinant(self):
        return self.a * self.d - self.b * self.c

    def trace(self):
        return self.a + self.d

    def transpose(self):
        return Matrix2x2(self.a, self.c, self.b, self.d)

    def scale(self, factor):
        self.a *= factor
        self.b *= factor
        self.c *= factor
        self.d *= factor

    def __mul__(self, other):
        a = self.a * other.a + self.b * other.c
        b = self.a * other.b + self.b * other.d
        c = self.c * other.a + self.d * other.c
        d = self.c * other.b + self.d * other.d
        return Matrix2x2(a, b, c, d)
