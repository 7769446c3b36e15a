from itertools import combinations_with_replacement


def ways_to_sum(numbers, target):
    """All ways to make the target from the numbers, with reuse, are listed, each sorted and in sorted order."""
    return sorted(list(c) for n in range(target + 1)
                  for c in combinations_with_replacement(sorted(numbers), n)
                  if sum(c) == target)


def keys_between(tree, low, high):
    """The values from low to high in a search tree (value, left, right) are yielded in order."""
    if tree is not None:
        yield from keys_between(tree[1], low, high)
        if low <= tree[0] <= high:
            yield tree[0]
        yield from keys_between(tree[2], low, high)


def maze_steps(grid):
    """The fewest steps from top left to bottom right are counted, or -1 if walls (#) prevent it."""
    free = {(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x == "."}
    layer, steps = {(0, 0)}, 0
    while layer:
        if (len(grid) - 1, len(grid[0]) - 1) in layer:
            return steps
        free -= layer
        layer = {(r, c) for r, c in free if any(abs(r - a) + abs(c - b) == 1 for a, b in layer)}
        steps += 1
    return -1


def cheapest_costs(roads, home):
    """The least cost to each town that can be reached along the one-way roads is given."""
    cost = {home: 0}
    for _ in roads:
        for a, b, w in roads:
            if a in cost and cost[a] + w < cost.get(b, float("inf")):
                cost[b] = cost[a] + w
    return cost


def rebuild(preorder, inorder):
    """The tree (value, left, right) is rebuilt from its preorder and inorder."""
    roots = iter(preorder)

    def build(part):
        if not part:
            return None
        value = next(roots)
        before, _, after = part.partition(value)
        return (value, build(before), build(after))

    return build(inorder)
