import calendar


def transpose(grid):
    """Return a new grid whose rows are the columns of grid."""
    return [list(column) for column in zip(*grid)]


def count_neighbours(grid, row, col):
    """Return how many of the up to eight cells around a cell hold "#"."""
    block = [line[max(col - 1, 0):col + 2] for line in grid[max(row - 1, 0):row + 2]]
    return sum(line.count("#") for line in block) - (grid[row][col] == "#")


def next_day(date):
    """Return the day after a date, both written as YYYY-MM-DD."""
    year, month, day = map(int, date.split("-"))
    if day < calendar.monthrange(year, month)[1]:
        return f"{year}-{month:02}-{day + 1:02}"
    return f"{year + month // 12}-{month % 12 + 1:02}-01"


def rank_scores(pairs):
    """Return a new list of the (team, score) pairs, highest first. Ties keep their order."""
    return sorted(pairs, key=lambda pair: -pair[1])


def binary_search(items, target):
    """Return the index of target in a sorted list without repeats, or -1."""
    start, stop = 0, len(items)
    while start < stop:
        middle = (start + stop) // 2
        if items[middle] < target:
            start = middle + 1
        else:
            stop = middle
    return start if items[start:start + 1] == [target] else -1


def positions(grid):
    """Map each symbol but "." to a list of its (row, col) places, in reading order."""
    found = {}
    for row, line in enumerate(grid):
        for col, symbol in enumerate(line):
            if symbol != ".":
                found.setdefault(symbol, []).append((row, col))
    return found


def flatten(nested):
    """Return the items of a nested list in one flat list. Use recursion."""
    if not isinstance(nested, list):
        return [nested]
    return [item for part in nested for item in flatten(part)]
