class Matrix2x2:
    def __init__(self, a, b, c, d):
        self.m = [[a, b], [c, d]]

    def get(self, row, col):
        if row < 0 or row > 1 or col < 0 or col > 1:
            raise IndexError("out of range")
        return self.m[row][col]

    def determinant(self):
        return self.m[0][0] * self.m[1][1] - self.m[0][1] * self.m[1][0]

    def trace(self):
        return self.m[0][0] + self.m[1][1]

    def transpose(self):
        return Matrix2x2(self.m[0][0], self.m[1][0], self.m[0][1], self.m[1][1])

    def scale(self, factor):
        for i in range(2):
            for j in range(2):
                self.m[i][j] *= factor

    def __mul__(self, other):
        result = Matrix2x2(0, 0, 0, 0)
        for i in range(2):
            for j in range(2):
                for k in range(2):
                    result.m[i][j] += self.m[i][k] * other.m[k][j]
        return result

    def __eq__(self, other):
        if type(other) != Matrix2x2:
            return False
        return self.m == other.m
