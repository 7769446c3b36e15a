from sorting_lab import count_inversions, insertion_sort, integer_root, merge_intervals, totient

from harness.authoring import case, look


@case("insertion_sort", each=[
    [], [4], [1, 2, 3], [2, 1], [1, 3, 2], [3, 1, 3, 2], [5, -1, 4, 0, 2],
])
def check_insertion_sort(values):
    """A sorted list is returned, and the list given is unchanged."""
    look(insertion_sort(values))
    look(values)


@case("count_inversions", each=[
    [], [1], [1, 2, 3], [2, 1], [2, 2], [3, 4, 1, 2], [5, 3, 3, 1, 4],
])
def check_count_inversions(values):
    """The pairs that are strictly out of order are counted."""
    look(count_inversions(values))


@case("merge_intervals", each=[
    [], [(1, 2)], [(1, 3), (2, 5)], [(1, 2), (2, 3)], [(5, 6), (1, 2)], [(1, 9), (2, 3)],
    [(7, 8), (0, 4), (1, 2), (3, 5)],
])
def check_merge_intervals(intervals):
    """Intervals that overlap or touch are joined, and yielded in order."""
    look(list(merge_intervals(intervals)))


@case("integer_root", each=[
    (0, 2), (1, 3), (7, 1), (8, 2), (9, 2), (26, 3), (27, 3), (200, 4),
])
def check_integer_root(number, degree):
    """The root is rounded down."""
    look(integer_root(number, degree))


@case("totient", each=[
    1, 2, 7, 8, 9, 12, 14, 30, 35,
])
def check_totient(number):
    """The numbers up to it that share no factor with it are counted."""
    look(totient(number))
