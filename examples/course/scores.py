def average(scores: list[int]) -> float:
    """Return the mean of the scores, or 0 if there are none."""
    if not scores:
        return 0
    return sum(scores) / len(scores)


def gaps(scores: list[int]) -> list[float]:
    """Return how far each score is above the mean."""
    mean = average(scores)
    return [score - mean for score in scores]


def count_passes(scores: list[int]) -> int:
    """Return how many scores are 50 or more."""
    return len([score for score in scores if score >= 50])
