from typing import Literal


def sort_age(lst: list[tuple[Literal["M", "F"], int]]) -> list[tuple[str, int]]:
    """Return the people, oldest first."""
    ages = [age for _, age in lst]
    assert len(set(ages)) == len(ages) and all(age > 0 for age in ages)
    return sorted(lst, key=lambda person: person[1], reverse=True)
