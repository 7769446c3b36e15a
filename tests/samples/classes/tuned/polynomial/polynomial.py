from __future__ import annotations


class Polynomial:
    """An immutable polynomial in x with integer coefficients."""

    def __init__(self, coefficients: list[int]) -> None:
        """coefficients[i] multiplies x**i. Trailing zeros make no difference."""
        self._coeffs = list(coefficients)
        while self._coeffs and self._coeffs[-1] == 0:
            self._coeffs.pop()

    def degree(self) -> int:
        """Return the highest power with a non-zero coefficient, or -1 if none."""
        return len(self._coeffs) - 1

    def coefficient(self, power: int) -> int:
        """Return the coefficient of x**power (power >= 0); 0 beyond the degree."""
        assert power >= 0
        return self._coeffs[power] if power < len(self._coeffs) else 0

    def evaluate(self, x: int) -> int:
        """Return the value at x."""
        return sum(c * x**i for i, c in enumerate(self._coeffs))

    def derivative(self) -> Polynomial:
        """Return the derivative."""
        return Polynomial([i * c for i, c in enumerate(self._coeffs)][1:])

    def __add__(self, other: Polynomial) -> Polynomial:
        """Return the sum of two polynomials."""
        size = max(len(self._coeffs), len(other._coeffs))
        return Polynomial([self.coefficient(i) + other.coefficient(i) for i in range(size)])

    def __eq__(self, other: object) -> bool:
        """Return whether other is a Polynomial with the same coefficients."""
        return isinstance(other, Polynomial) and self._coeffs == other._coeffs
