class Rectangle:
    """A rectangle with whole-number sides."""

    def __init__(self, width: int, height: int) -> None:
        """Raise ValueError unless both sides are positive."""
        if width <= 0 or height <= 0:
            raise ValueError("sides must be positive")
        self._width = width
        self._height = height

    @property
    def width(self) -> int:
        """The width. It can be set; setting it to 0 or less raises ValueError and changes nothing."""
        return self._width

    @width.setter
    def width(self, value: int) -> None:
        if value <= 0:
            raise ValueError("width must be positive")
        self._width = value

    @property
    def height(self) -> int:
        """The height."""
        return self._height

    def area(self) -> int:
        """Return the area."""
        return self._width * self._height

    def perimeter(self) -> int:
        """Return the perimeter."""
        return 2 * (self._width + self._height)

    def scale(self, factor: int) -> None:
        """Multiply both sides by factor (>= 1)."""
        assert factor >= 1
        self._width *= factor
        self._height *= factor

    def rotated(self) -> "Rectangle":
        """Return a new rectangle with width and height swapped."""
        return Rectangle(self._height, self._width)
