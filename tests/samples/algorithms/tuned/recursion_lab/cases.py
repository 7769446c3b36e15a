from recursion_lab import bracket_strings, count_queens, nesting_depth, power_mod, selections

from harness.authoring import case, look


@case("power_mod", each=[
    (2, 0, 7), (5, 0, 1), (9, 1, 4), (3, 2, 5), (2, 10, 1000), (7, 13, 11), (0, 3, 5),
])
def check_power_mod(base, exponent, modulus):
    """The power is reduced by the modulus."""
    look(power_mod(base, exponent, modulus))


@case("bracket_strings", each=[
    0, 1, 2, 3, 4,
])
def check_bracket_strings(pairs):
    """Every balanced string is yielded, in sorted order."""
    look(list(bracket_strings(pairs)))


@case("nesting_depth", each=[
    7, "ab", [], [1, 2], [1, [2]], [[[3]], 4], [[], [[]], []], [1, [2, [3, [4]]], [5]],
])
def check_nesting_depth(value):
    """A non-list has depth 0, and each level of list adds 1."""
    look(nesting_depth(value))


@case("selections", each=[
    ([], 0), ([], 1), ([4], 1), ([1, 2], 0), ([1, 2], 3), ([1, 2, 3], 2),
    (["d", "a", "c", "b"], 3),
])
def check_selections(items, size):
    """Every selection is listed, in order of the positions chosen."""
    look(selections(items, size))


@case("count_queens", each=[
    0, 1, 2, 3, 4, 5,
])
def check_count_queens(size):
    """The placings with no two queens attacking are counted."""
    look(count_queens(size))
