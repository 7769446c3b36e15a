import math as _math


class Vector2D:
    """An immutable vector in the plane."""

    def __init__(self, x: float, y: float) -> None:
        """Make the vector (x, y)."""
        self._x = x
        self._y = y

    @property
    def x(self) -> float:
        """The first component."""
        return self._x

    @property
    def y(self) -> float:
        """The second component."""
        return self._y

    def length(self) -> float:
        """Return the Euclidean length."""
        return _math.hypot(self._x, self._y)

    def dot(self, other: "Vector2D") -> float:
        """Return the dot product."""
        return self._x * other._x + self._y * other._y

    def normalized(self) -> "Vector2D":
        """Return the unit vector in this direction. Raise ValueError for (0, 0)."""
        length = self.length()
        if length == 0:
            raise ValueError("zero vector")
        return Vector2D(self._x / length, self._y / length)

    def __add__(self, other: "Vector2D") -> "Vector2D":
        """Return the sum."""
        return Vector2D(self._x + other._x, self._y + other._y)

    def __sub__(self, other: "Vector2D") -> "Vector2D":
        """Return the difference."""
        return Vector2D(self._x - other._x, self._y - other._y)

    def __mul__(self, factor: float) -> "Vector2D":
        """Return the vector scaled by factor."""
        return Vector2D(self._x * factor, self._y * factor)
