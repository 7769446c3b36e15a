class Vector2D:
    def __init__(self, x, y):
        self._z = complex(x, y)

    @property
    def x(self):
        return self._z.real

    @property
    def y(self):
        return self._z.imag

    def length(self):
        return abs(self._z)

    def dot(self, other):
        return (self._z * other._z.conjugate()).real

    def normalized(self):
        if self._z == 0:
            raise ValueError("no direction")
        z = self._z / abs(self._z)
        return Vector2D(z.real, z.imag)

    def __add__(self, other):
        z = self._z + other._z
        return Vector2D(z.real, z.imag)

    def __sub__(self, other):
        z = self._z - other._z
        return Vector2D(z.real, z.imag)

    def __mul__(self, factor):
        z = self._z * factor
        return Vector2D(z.real, z.imag)
