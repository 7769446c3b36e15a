from grid_lab import binary_search, count_neighbours, flatten, next_day, positions, rank_scores, transpose

from harness.authoring import case, look

FIELD = ["#..#", ".##.", "#.##"]


def grid_of(rows):
    return [list(row) for row in rows]


@case("transpose", weight=3, each=[[[1]], [[1, 2], [3, 4]], [[1, 2, 3]], [[1], [2]], [[1, 2, 3], [4, 5, 6]]])
def transposing(grid):
    """Rows become columns, and the original is unchanged."""
    look(transpose(grid))
    look(grid)


@case("transpose")
def no_rows():
    """An empty grid gives an empty grid."""
    look(transpose([]))


@case("count_neighbours", each=[(1, 1), (1, 2)])
def inner_cell(row, col):
    """The eight cells around are counted, but not the cell itself."""
    look(count_neighbours(grid_of(FIELD), row, col))


@case("count_neighbours", each=[(0, 0), (0, 1), (0, 3), (1, 0), (1, 3), (2, 0), (2, 1), (2, 3)])
def edge_cell(row, col):
    """The grid does not wrap around at its edges."""
    look(count_neighbours(grid_of(FIELD), row, col))


@case("next_day", each=["2023-03-04", "2023-10-15", "2023-01-30", "2023-12-09"])
def within_month(date):
    """The day goes up by one, and is written with two digits."""
    look(next_day(date))


@case("next_day", each=["2023-01-31", "2023-04-30", "2023-08-31", "2023-09-30", "2023-11-30", "2023-12-31"])
def month_end(date):
    """Months and years roll over."""
    look(next_day(date))


@case("next_day", each=["2023-02-28", "2024-02-28", "2024-02-29", "1900-02-28", "2000-02-28", "2024-03-30"])
def leap_years(date):
    """February has 29 days in a leap year."""
    look(next_day(date))


@case("rank_scores", weight=2, each=[[], [("red", 1)], [("red", 1), ("blue", 2)], [("red", 5), ("blue", 9), ("gold", 2), ("teal", 7)], [("a", 1), ("b", 2), ("c", 3), ("d", 4)]])
def ranking(pairs):
    """The highest score comes first, and the original is unchanged."""
    look(rank_scores(pairs))
    look(pairs)


@case("rank_scores", each=[[("red", 3), ("blue", 3)], [("blue", 3), ("gold", 8), ("red", 3)]])
def ties(pairs):
    """Tied teams keep their order."""
    look(rank_scores(pairs))


@case("binary_search", each=[([5], 5)] + [([2, 4, 7, 11, 16, 22], n) for n in (2, 4, 7, 11, 16, 22)])
def present(items, target):
    """The index of the target is returned."""
    look(binary_search(items, target))


@case("binary_search", each=[([], 1), ([2, 4, 7], 1), ([2, 4, 7], 5), ([2, 4, 7], 9)])
def absent(items, target):
    """A missing target gives -1."""
    look(binary_search(items, target))


@case("positions", each=[[], [".."], ["ab"], ["a.b", ".aa"], ["x.", ".y", "yx"]])
def places(rows):
    """Each symbol but the dot has all its places, in reading order."""
    look(positions(grid_of(rows)))


@case("flatten", each=[[], [1, 2], [[1], [2, 3]], [1, [2, [3, [4]]], 5], [[], ["ab", []], "c"]])
def flattening(nested):
    """Items at every depth come out in order, and the original is unchanged."""
    look(flatten(nested))
    look(nested)
