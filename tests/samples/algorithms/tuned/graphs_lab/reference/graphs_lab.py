def hop_counts(graph, start):
    """Return a dict of the fewest edges from start to each reachable node."""
    distance = {}
    layer, depth = [start], 0
    while layer:
        distance.update((u, depth) for u in layer)
        layer = sorted({v for u in layer for v in graph[u] if v not in distance})
        depth += 1
    return distance


def cheapest_costs(graph, start):
    """Return a dict of the least cost to each reachable node; no weight is negative."""
    cost = {start: 0}
    done = set()
    while len(done) < len(cost):
        u = min((v for v in cost if v not in done), key=cost.get)
        done.add(u)
        for v, weight in graph[u].items():
            if v not in cost or cost[u] + weight < cost[v]:
                cost[v] = cost[u] + weight
    return cost


def count_components(n, edges):
    """Return the number of components of an undirected graph on nodes 0 to n - 1."""
    label = list(range(n))
    for u, v in edges:
        old, new = label[u], label[v]
        label = [new if x == old else x for x in label]
    return len(set(label))


def course_order(n, edges):
    """Return the smallest topological order of 0 to n - 1, or None if there is a cycle."""
    order = []
    left = set(range(n))
    while left:
        free = left - {v for u, v in edges if u in left}
        if not free:
            return None
        order.append(min(free))
        left.remove(order[-1])
    return order


def is_bipartite(graph):
    """Return whether an undirected graph's nodes split in two, with every edge crossing."""
    side = {}
    for root in graph:
        if root in side:
            continue
        side[root] = True
        stack = [root]
        while stack:
            u = stack.pop()
            for v in graph[u]:
                if v not in side:
                    side[v] = not side[u]
                    stack.append(v)
    return all(side[u] != side[v] for u in graph for v in graph[u])
