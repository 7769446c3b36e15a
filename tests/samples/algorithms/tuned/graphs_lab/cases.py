from graphs_lab import cheapest_costs, count_components, course_order, hop_counts, is_bipartite

from harness.authoring import case, look


@case("hop_counts", each=[
    ({0: []}, 0),
    ({0: [1], 1: []}, 1),
    ({0: [1], 1: [2], 2: []}, 0),
    ({0: [1], 1: [2], 2: [0]}, 1),
    ({0: [1, 2], 1: [3], 2: [3], 3: [], 4: [0]}, 0),
    ({0: [1, 2], 1: [4], 2: [3], 3: [4], 4: []}, 0),
])
def check_hop_counts(graph, start):
    """Each reachable node has its fewest edges from the start."""
    look(sorted(hop_counts(graph, start).items()))


@case("cheapest_costs", each=[
    ({"a": {}}, "a"),
    ({"a": {"b": 3}, "b": {}, "c": {"a": 1}}, "a"),
    ({"a": {"b": 2}, "b": {"c": 0}, "c": {"a": 4}}, "b"),
    ({"a": {"b": 5, "c": 1}, "b": {}, "c": {"b": 2}}, "a"),
    ({"a": {"b": 4, "c": 1}, "b": {"d": 6}, "c": {"b": 1}, "d": {}}, "a"),
    ({"a": {"b": 1, "c": 7, "d": 2}, "b": {}, "c": {}, "d": {"c": 3}}, "a"),
])
def check_cheapest_costs(graph, start):
    """Each reachable node has its least total cost."""
    look(sorted(cheapest_costs(graph, start).items()))


@case("count_components", each=[
    (0, []), (3, []), (2, [(0, 1)]), (2, [(1, 1)]), (3, [(0, 1), (0, 2)]),
    (4, [(0, 1), (1, 2), (2, 3)]), (5, [(0, 1), (1, 2), (2, 0), (4, 3)]),
])
def check_count_components(count, edges):
    """The connected components are counted."""
    look(count_components(count, edges))


@case("course_order", each=[
    (0, []), (3, []), (2, [(1, 0)]), (2, [(0, 1), (1, 0)]), (3, [(0, 1), (1, 2), (2, 1)]),
    (4, [(3, 1), (3, 2), (1, 0), (2, 0)]), (5, [(1, 0), (4, 2), (0, 2)]),
])
def check_course_order(count, edges):
    """The smallest valid order is returned, or None for a cycle."""
    look(course_order(count, edges))


@case("is_bipartite", each=[
    {}, {0: []}, {0: [1], 1: [0]},
    {0: [1, 2], 1: [0, 2], 2: [0, 1]},
    {0: [1, 3], 1: [0, 2], 2: [1, 3], 3: [2, 0]},
    {0: [], 1: [2, 3], 2: [1, 3], 3: [1, 2]},
    {0: [2], 1: [3], 2: [0, 3], 3: [1, 2]},
])
def check_is_bipartite(graph):
    """A graph is bipartite when it has no odd cycle."""
    look(is_bipartite(graph))
