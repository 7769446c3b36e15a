from typing import Literal

Month = Literal["May", "June", "July"]
Day = Literal["14", "15", "16", "1"]


def unique_day(day: Day, birthdays: tuple[tuple[Month, Day], ...]) -> bool:
    """Whether exactly one birthday falls on this day of a month."""
    assert len(set(birthdays)) == len(birthdays)
    return [one[1] for one in birthdays].count(day) == 1


def unique_month(month: Month, birthdays: tuple[tuple[Month, Day], ...]) -> bool:
    """Whether exactly one birthday falls in this month."""
    assert len(set(birthdays)) == len(birthdays)
    return [one[0] for one in birthdays].count(month) == 1


def contains_unique_day(month: Month, birthdays: tuple[tuple[Month, Day], ...]) -> bool:
    """Whether a birthday in this month has a day that no other birthday has."""
    assert len(set(birthdays)) == len(birthdays)
    return any(unique_day(day, birthdays) for own, day in birthdays if own == month)
