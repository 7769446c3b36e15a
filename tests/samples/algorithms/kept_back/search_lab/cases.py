from search_lab import cheapest_costs, keys_between, maze_steps, rebuild, ways_to_sum

from harness.authoring import case, look


@case("ways_to_sum", each=[
    ([], 3),
    ([2], 0),
    ([2], 3),
    ([2], 4),
    ([3, 2], 6),
    ([2, 3, 6, 7], 7),
    ([5, 1, 2], 5),
])
def check_ways_to_sum(numbers, target):
    """All ways to make the target from the numbers, with reuse, are listed, each sorted and in sorted order."""
    look(ways_to_sum(numbers, target))


@case("keys_between", each=[
    (None, 0, 9),
    ((5, None, None), 5, 5),
    ((5, None, None), 6, 9),
    ((2, (1, None, None), (3, None, None)), 1, 3),
    ((8, (3, (1, None, None), (6, (4, None, None), (7, None, None))), (10, None, (14, None, None))), 4, 8),
    ((8, (3, (1, None, None), (6, (4, None, None), (7, None, None))), (10, None, (14, None, None))), 0, 3),
    ((8, (3, (1, None, None), (6, (4, None, None), (7, None, None))), (10, None, (14, None, None))), 7, 20),
    ((8, (3, (1, None, None), (6, (4, None, None), (7, None, None))), (10, None, (14, None, None))), 11, 13),
])
def check_keys_between(tree, low, high):
    """The values from low to high in a search tree (value, left, right) are yielded in order."""
    look(list(keys_between(tree, low, high)))


@case("maze_steps", each=[
    ["."],
    [".."],
    [".", "."],
    [".#", "#."],
    ["...", ".#.", "..."],
    ["..#.", "..#."],
    [".#...", ".#.#.", "...#."],
    ["...", "##.", "...", ".##", "..."],
])
def check_maze_steps(grid):
    """The fewest steps from top left to bottom right are counted, or -1 if walls (#) prevent it."""
    look(maze_steps(grid))


@case("cheapest_costs", each=[
    ([], "a"),
    ([("a", "b", 1), ("a", "c", 3)], "a"),
    ([("a", "b", 4)], "a"),
    ([("a", "b", 4)], "b"),
    ([("a", "b", 1), ("b", "a", 2)], "a"),
    ([("a", "b", 5), ("a", "c", 1), ("c", "b", 2)], "a"),
    ([("s", "t", 7), ("s", "u", 2), ("u", "v", 3), ("v", "t", 1), ("t", "w", 2), ("x", "s", 1)], "s"),
    ([("a", "b", 2), ("b", "c", 2), ("c", "a", 2), ("a", "c", 5)], "b"),
])
def check_cheapest_costs(roads, home):
    """The least cost to each town that can be reached along the one-way roads is given."""
    look(cheapest_costs(roads, home))


@case("rebuild", each=[
    ("", ""),
    ("a", "a"),
    ("ab", "ba"),
    ("ab", "ab"),
    ("bac", "abc"),
    ("abc", "cba"),
    ("dbacfe", "abcdef"),
    ("aebdc", "abcde"),
])
def check_rebuild(preorder, inorder):
    """The tree (value, left, right) is rebuilt from its preorder and inorder."""
    look(rebuild(preorder, inorder))
