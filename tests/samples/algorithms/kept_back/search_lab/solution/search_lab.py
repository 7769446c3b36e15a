import heapq
from collections import deque


def ways_to_sum(numbers, target):
    options = sorted(numbers)
    found = []
    chosen = []

    def extend(first, missing):
        if missing == 0:
            found.append(list(chosen))
            return
        for index in range(first, len(options)):
            if options[index] > missing:
                break
            chosen.append(options[index])
            extend(index, missing - options[index])
            chosen.pop()

    extend(0, target)
    return found


def keys_between(tree, low, high):
    above = []
    node = tree
    while above or node is not None:
        while node is not None:
            above.append(node)
            node = node[1]
        key, _, right = above.pop()
        if key > high:
            return
        if key >= low:
            yield key
        node = right


def maze_steps(grid):
    height, width = len(grid), len(grid[0])
    queue = deque([(0, 0, 0)])
    visited = {(0, 0)}
    while queue:
        row, col, walked = queue.popleft()
        if (row, col) == (height - 1, width - 1):
            return walked
        for y, x in [(row + 1, col), (row - 1, col),
                     (row, col + 1), (row, col - 1)]:
            if not (0 <= y < height and 0 <= x < width):
                continue
            if grid[y][x] != "#" and (y, x) not in visited:
                visited.add((y, x))
                queue.append((y, x, walked + 1))
    return -1


def cheapest_costs(roads, home):
    exits = {}
    for source, dest, toll in roads:
        exits.setdefault(source, []).append((dest, toll))
    settled = {}
    frontier = [(0, home)]
    while frontier:
        paid, town = heapq.heappop(frontier)
        if town in settled:
            continue
        settled[town] = paid
        for dest, toll in exits.get(town, []):
            heapq.heappush(frontier, (paid + toll, dest))
    return settled


def rebuild(preorder, inorder):
    if not preorder:
        return None
    root = preorder[0]
    split = inorder.index(root)
    left = rebuild(preorder[1:split + 1], inorder[:split])
    right = rebuild(preorder[split + 1:],
                    inorder[split + 1:])
    return (root, left, right)
