from math import gcd as _gcd


class Fraction:
    """An immutable fraction in lowest terms, with a positive denominator."""

    def __init__(self, numerator: int, denominator: int = 1) -> None:
        """Make numerator/denominator. Raise ValueError if denominator is 0."""
        if denominator == 0:
            raise ValueError("zero denominator")
        g = _gcd(numerator, denominator)
        if denominator < 0:
            g = -g
        self._num = numerator // g
        self._den = denominator // g

    @property
    def numerator(self) -> int:
        """The numerator, which carries the sign."""
        return self._num

    @property
    def denominator(self) -> int:
        """The denominator."""
        return self._den

    def __add__(self, other: "Fraction") -> "Fraction":
        """Return the sum."""
        return Fraction(self._num * other._den + other._num * self._den, self._den * other._den)

    def __mul__(self, other: "Fraction") -> "Fraction":
        """Return the product."""
        return Fraction(self._num * other._num, self._den * other._den)

    def __eq__(self, other: "Fraction") -> bool:
        """Return whether two fractions have the same value."""
        assert isinstance(other, Fraction)
        return self._num == other._num and self._den == other._den

    def __lt__(self, other: "Fraction") -> bool:
        """Return whether this fraction is smaller than other."""
        return self._num * other._den < other._num * self._den

    def __str__(self) -> str:
        """Return text such as '-3/4', or just '2' for a whole number."""
        return str(self._num) if self._den == 1 else f"{self._num}/{self._den}"
