import heapq
from collections import deque


def hop_counts(links, origin):
    """Count the edges to each node that can be reached."""
    hops = {origin: 0}
    waiting = deque([origin])
    while waiting:
        here = waiting.popleft()
        for there in links[here]:
            if there not in hops:
                hops[there] = hops[here] + 1
                waiting.append(there)
    return hops


def cheapest_costs(roads, origin):
    """Run Dijkstra's algorithm with a heap."""
    settled = {}
    frontier = [(0, origin)]
    while frontier:
        spent, town = heapq.heappop(frontier)
        if town in settled:
            continue
        settled[town] = spent
        for other, toll in roads[town].items():
            if other not in settled:
                heapq.heappush(
                    frontier,
                    (spent + toll, other),
                )
    return settled


def count_components(count, pairs):
    """Count the separate groups with union-find."""
    leader = list(range(count))

    def find(member):
        while leader[member] != member:
            member = leader[member]
        return member

    for one, two in pairs:
        leader[find(one)] = find(two)
    return len({find(member) for member in range(count)})


def course_order(count, rules):
    """Order the courses, always taking the lowest one available."""
    blockers = [0] * count
    unlocks = {course: [] for course in range(count)}
    for before, after in rules:
        unlocks[before].append(after)
        blockers[after] += 1
    ready = [course for course in range(count) if blockers[course] == 0]
    plan = []
    while ready:
        course = heapq.heappop(ready)
        plan.append(course)
        for follower in unlocks[course]:
            blockers[follower] -= 1
            if blockers[follower] == 0:
                heapq.heappush(ready, follower)
    return plan if len(plan) == count else None


def is_bipartite(links):
    """Try to paint the nodes in two colours."""
    colours = {}

    def paint(spot, colour):
        if spot in colours:
            return colours[spot] == colour
        colours[spot] = colour
        return all(paint(near, 1 - colour) for near in links[spot])

    for spot in links:
        if spot not in colours and not paint(spot, 0):
            return False
    return True
