from tables_lab import best_schedule, count_routes, count_splits, fewest_coins, palindrome_length

from harness.authoring import case, look


@case("fewest_coins", each=[
    ([1, 2], 0), ([], 3), ([5], 5), ([5], 3), ([2], 7), ([1, 3, 4], 6), ([5, 2], 11),
])
def check_fewest_coins(coins, amount):
    """The fewest coins are counted, or None if the amount cannot be made."""
    look(fewest_coins(coins, amount))


@case("count_routes", each=[
    ["."], ["#"], ["..", ".."], ["...", "..."], [".#.", "..."], [".#", "#."],
    ["...", ".#.", "..."], ["..", "..", "#."],
])
def check_count_routes(grid):
    """The paths that go right and down and avoid the walls are counted."""
    look(count_routes(grid))


@case("count_splits", each=[
    ("", ["a"]), ("a", []), ("sun", ["sun"]), ("xsun", ["sun"]), ("aaaa", ["a", "aa"]),
    ("notable", ["no", "not", "table", "able"]), ("suns", ["sun", "un"]),
])
def check_count_splits(text, words):
    """The ways to cut the text into the words are counted."""
    look(count_splits(text, words))


@case("palindrome_length", each=[
    "", "a", "aa", "ab", "aab", "level", "banana", "abcab",
])
def check_palindrome_length(word):
    """The longest palindromic subsequence is measured."""
    look(palindrome_length(word))


@case("best_schedule", each=[
    [], [(0, 2, 5)], [(0, 2, 3), (2, 4, 4)], [(0, 3, 5), (1, 4, 6)],
    [(5, 6, 2), (0, 1, 1), (2, 4, 3)],
    [(0, 9, 5), (1, 2, 3), (3, 4, 3)],
    [(0, 9, 6), (1, 2, 1), (3, 4, 2)],
    [(1, 3, 4), (2, 6, 9), (4, 7, 3), (7, 8, 2)],
])
def check_best_schedule(jobs):
    """The best pay is found; a job may start as another ends."""
    look(best_schedule(jobs))
