"""Arithmetic on marks, done in hundredths so that parts sum exactly."""

from collections.abc import Iterable, Sequence


def hundredths(mark: float) -> int:
    return round(mark * 100)


def from_hundredths(count: int) -> float:
    """A whole mark stays an int, so that it is written `5` and not `5.0`."""
    return count // 100 if count % 100 == 0 else count / 100


def tidy(mark: float) -> float:
    """The mark with at most two decimals."""
    return from_hundredths(hundredths(mark))


def total(marks: Iterable[float]) -> float:
    return from_hundredths(sum(map(hundredths, marks)))


def split(mark: float, weights: Sequence[int]) -> list[float]:
    """Share a mark out by weight. The parts sum exactly to it."""
    whole, weight_sum = hundredths(mark), sum(weights)
    parts = [whole * weight // weight_sum for weight in weights]
    for index in range(whole - sum(parts)):
        parts[index] += 1
    return [from_hundredths(part) for part in parts]
