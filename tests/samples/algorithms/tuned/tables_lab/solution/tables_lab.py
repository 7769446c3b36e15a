def fewest_coins(coins, amount):
    """Find the fewest coins that make the amount."""
    known = {0: 0}

    def solve(owed):
        if owed not in known:
            tries = [solve(owed - coin) for coin in coins if coin <= owed]
            usable = [used for used in tries if used is not None]
            known[owed] = min(usable) + 1 if usable else None
        return known[owed]

    return solve(amount)


def count_routes(maze):
    """Count the routes that go only right and down."""
    width = len(maze[0])
    routes = [1] + [0] * (width - 1)
    for line in maze:
        for x in range(width):
            if line[x] == "#":
                routes[x] = 0
            elif x > 0:
                routes[x] += routes[x - 1]
    return routes[-1]


def count_splits(text, words):
    """Count the ways to cut the text into known words."""
    vocabulary = set(words)
    ways = [1]
    while len(ways) <= len(text):
        stop = len(ways)
        total = sum(
            ways[begin]
            for begin in range(stop)
            if text[begin:stop] in vocabulary
        )
        ways.append(total)
    return ways[-1]


def palindrome_length(word):
    """Find the length of the longest palindromic subsequence."""
    size = len(word)
    if size == 0:
        return 0
    table = [[0] * size for _ in range(size)]
    for left in reversed(range(size)):
        table[left][left] = 1
        for right in range(left + 1, size):
            if word[left] == word[right]:
                table[left][right] = table[left + 1][right - 1] + 2
            else:
                table[left][right] = max(table[left + 1][right],
                                         table[left][right - 1])
    return table[0][size - 1]


def best_schedule(jobs):
    """Find the most pay from jobs that do not overlap."""
    queue = sorted(jobs, key=lambda job: job[1])
    earned = [0]
    for index, (begin, _, pay) in enumerate(queue):
        fits = index
        while fits > 0 and queue[fits - 1][1] > begin:
            fits -= 1
        earned.append(max(earned[-1], earned[fits] + pay))
    return earned[-1]
