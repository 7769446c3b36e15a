import math


class Circle:
    """A circle in the plane."""

    def __init__(self, radius: float, x: float = 0.0, y: float = 0.0) -> None:
        """Make a circle centred on (x, y). ValueError unless the radius is positive."""
        self.radius = radius
        self._x = x
        self._y = y

    @property
    def radius(self) -> float:
        """The radius. It can be set; a value that is not positive raises ValueError and changes nothing."""
        return self._radius

    @radius.setter
    def radius(self, value: float) -> None:
        if value <= 0:
            raise ValueError("radius must be positive")
        self._radius = value

    @property
    def center(self) -> tuple[float, float]:
        """The centre as (x, y)."""
        return (self._x, self._y)

    def area(self) -> float:
        """The area."""
        return math.pi * self._radius ** 2

    def circumference(self) -> float:
        """The distance around the circle."""
        return 2 * math.pi * self._radius

    def move(self, dx: float, dy: float) -> None:
        """Shift the centre by dx and dy."""
        self._x += dx
        self._y += dy

    def scale(self, factor: float) -> None:
        """Multiply the radius by a positive factor."""
        assert factor > 0
        self._radius *= factor

    def contains(self, x: float, y: float) -> bool:
        """Whether the point is inside the circle or on its edge."""
        return math.hypot(x - self._x, y - self._y) <= self._radius
