# Lab 6: grids, dates and searching


def transpose(grid):
    """Swap the rows and the columns."""
    if len(grid) == 0:
        return []
    result = []
    for c in range(len(grid[0])):
        new_row = []
        for r in range(len(grid)):
            new_row.append(grid[r][c])
        result.append(new_row)
    return result


def count_neighbours(grid, row, col):
    """Count the # cells around one cell."""
    count = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if r >= 0 and r < len(grid):
                if c >= 0 and c < len(grid[0]):
                    if r != row or c != col:
                        if grid[r][c] == "#":
                            count = count + 1
    return count


def is_leap(year):
    """Say if it is a leap year."""
    if year % 400 == 0:
        return True
    if year % 100 == 0:
        return False
    return year % 4 == 0


def next_day(date):
    """Work out tomorrow's date."""
    parts = date.split("-")
    year = int(parts[0])
    month = int(parts[1])
    day = int(parts[2])
    lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if is_leap(year):
        lengths[1] = 29
    day = day + 1
    if day > lengths[month - 1]:
        day = 1
        month = month + 1
    if month > 12:
        month = 1
        year = year + 1
    month_text = str(month).zfill(2)
    day_text = str(day).zfill(2)
    return str(year) + "-" + month_text + "-" + day_text


def rank_scores(pairs):
    """Bubble sort a copy, biggest score first."""
    ranked = pairs[:]
    for i in range(len(ranked)):
        for j in range(len(ranked) - 1):
            if ranked[j][1] < ranked[j + 1][1]:
                temp = ranked[j]
                ranked[j] = ranked[j + 1]
                ranked[j + 1] = temp
    return ranked


def binary_search(items, target):
    """Find the index of target, or -1."""
    low = 0
    high = len(items) - 1
    while low <= high:
        mid = (low + high) // 2
        if items[mid] == target:
            return mid
        elif items[mid] < target:
            low = mid + 1
        else:
            high = mid - 1
    return -1


def positions(grid):
    """Make a dictionary of where each symbol is."""
    places = {}
    for r in range(len(grid)):
        c = 0
        for symbol in grid[r]:
            if symbol != ".":
                if symbol not in places:
                    places[symbol] = []
                places[symbol].append((r, c))
            c += 1
    return places


def flatten(nested):
    """Flatten a nested list with recursion."""
    flat = []
    for item in nested:
        if type(item) == list:
            inner = flatten(item)
            flat.extend(inner)
        else:
            flat.append(item)
    return flat
