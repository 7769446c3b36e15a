from counting_lab import nth_arrangement, power_mod, readings, team_splits, totient

from harness.authoring import case, look


@case("team_splits", each=[
    (0, 0),
    (1, 0),
    (1, 1),
    (2, 3),
    (3, 2),
    (4, 2),
    (5, 3),
    (7, 4),
])
def check_team_splits(people, teams):
    """The ways to split so many people into so many non-empty teams are counted."""
    look(team_splits(people, teams))


@case("power_mod", each=[
    (2, 0, 5),
    (3, 0, 1),
    (7, 1, 5),
    (2, 2, 7),
    (2, 10, 1000),
    (3, 13, 17),
    (10, 5, 7),
    (5, 117, 19),
])
def check_power_mod(base, exponent, modulus):
    """The power is worked out modulo the modulus."""
    look(power_mod(base, exponent, modulus))


@case("nth_arrangement", each=[
    ("", 0),
    ("a", 0),
    ("ab", 1),
    ("abc", 0),
    ("abc", 3),
    ("cab", 4),
    ("abcd", 9),
    ("dcba", 23),
    ("abcde", 70),
])
def check_nth_arrangement(letters, rank):
    """The arrangement of the distinct letters at this rank, from 0 in dictionary order, is given."""
    look(nth_arrangement(letters, rank))


@case("totient", each=[
    1,
    2,
    7,
    8,
    9,
    12,
    30,
    49,
    100,
])
def check_totient(n):
    """The numbers from 1 to n that share no factor with n are counted."""
    look(totient(n))


@case("readings", each=[
    "",
    "0",
    "7",
    "10",
    "06",
    "26",
    "27",
    "2101",
    "112213",
])
def check_readings(digits):
    """The ways to read the digits as letters numbered 1 to 26 are counted."""
    look(readings(digits))
