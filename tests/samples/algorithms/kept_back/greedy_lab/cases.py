from greedy_lab import cable_cost, longest_stretch, merge_spans, rooms_needed, zero_triples

from harness.authoring import case, look


@case("merge_spans", each=[
    [],
    [(1, 2)],
    [(1, 3), (2, 5)],
    [(1, 2), (2, 3)],
    [(5, 6), (1, 2)],
    [(1, 9), (2, 3), (4, 5)],
    [(8, 10), (1, 3), (2, 6), (9, 12), (15, 16)],
])
def check_merge_spans(spans):
    """Intervals that overlap or touch are merged, and given in order."""
    look(merge_spans(spans))


@case("rooms_needed", each=[
    [],
    [(1, 2)],
    [(1, 2), (2, 3)],
    [(1, 4), (2, 3)],
    [(5, 8), (1, 3), (3, 5)],
    [(0, 30), (5, 10), (15, 20)],
    [(1, 5), (2, 6), (3, 7), (8, 9)],
    [(1, 9), (2, 4), (4, 7), (5, 6), (7, 8)],
])
def check_rooms_needed(meetings):
    """The fewest rooms are counted; a room is free again at the moment its meeting ends."""
    look(rooms_needed(meetings))


@case("cable_cost", each=[
    (1, []),
    (2, []),
    (2, [(0, 1, 3)]),
    (3, [(0, 1, 5), (1, 2, 1), (0, 2, 2)]),
    (4, [(0, 1, 1), (2, 3, 2)]),
    (4, [(0, 1, 1), (0, 2, 2), (1, 2, 3), (2, 3, 9)]),
    (5, [(0, 1, 1), (2, 3, 2), (0, 2, 3), (1, 3, 4), (4, 0, 6), (3, 4, 7)]),
])
def check_cable_cost(sites, cables):
    """The least cost of cables (a, b, cost) that join all the sites is found, or None if they cannot."""
    look(cable_cost(sites, cables))


@case("zero_triples", each=[
    [],
    [0, 0],
    [0, 0, 0],
    [1, 2, 3],
    [1, -1, 0],
    [-1, 0, 1, 2, -1, -4],
    [-2, 0, 0, 2, 2],
    [-3, 1, 2, -1, 4, 0, 3],
    [-2, 1, 5],
])
def check_zero_triples(numbers):
    """The distinct sorted triples that add up to zero are yielded in order."""
    look(list(zero_triples(numbers)))


@case("longest_stretch", each=[
    ("", 2),
    ("a", 1),
    ("abc", 0),
    ("aabb", 1),
    ("eceba", 2),
    ("abaccc", 2),
    ("abcabc", 3),
    ("aabacbebebe", 3),
])
def check_longest_stretch(text, kinds):
    """The length of the longest stretch with at most so many different letters is found."""
    look(longest_stretch(text, kinds))
