"""Blame without stand-ins: the smallest set of members that explains every failure.

Each failure needs a faulty member among those that ran in it. Where several sets would do, a set
is less likely the more often its members ran in aspects that passed.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

FAULT_CHANCE = 0.1  # Of any one member, before the evidence.
DECISIVE_ODDS = 10  # An explanation that is this many times less likely than the best is dropped.
MAX_SETS_TRIED = 5_000


def certainly_at_fault(
    failures: Sequence[Collection[str]], passes: Sequence[Collection[str]]
) -> set[str]:
    """The members that every credible explanation has. Each argument says who ran in each."""
    members = sorted({member for ran in failures for member in ran})
    explanations: list[set[str]] = []
    for size in range(1, len(members) + 1):
        if math.comb(len(members), size) > MAX_SETS_TRIED:
            break
        for chosen in map(set, combinations(members, size)):
            explains = all(chosen.intersection(ran) for ran in failures)
            if explains and not any(smaller <= chosen for smaller in explanations):
                explanations.append(chosen)
    if not explanations:
        return set()

    def success_rate(member: str) -> float:
        passed = sum(member in ran for ran in passes)
        return passed / (passed + sum(member in ran for ran in failures))

    rates = {member: success_rate(member) for member in members}

    def likelihood(faulty: set[str]) -> float:
        def working(ran: Collection[str]) -> float:
            return math.prod(rates[member] for member in sorted(faulty.intersection(ran)))

        chances = [*map(working, passes), *(1 - working(ran) for ran in failures)]
        return FAULT_CHANCE ** len(faulty) * math.prod(chances)

    best = max(map(likelihood, explanations))
    credible = [one for one in explanations if likelihood(one) * DECISIVE_ODDS >= best]
    smallest = max(
        (one for one in explanations if len(one) == len(explanations[0])), key=likelihood
    )
    return smallest.intersection(*credible)


def order_of_fixing(
    blockers: Mapping[str, frozenset[str]], blamed: Collection[str], likeliest: Sequence[str]
) -> dict[str, frozenset[str]]:
    """What each failing member waits for. No wait goes round in a circle, so one comes first."""
    firsts, waits = set(blamed), dict[str, frozenset[str]]()
    while rest := [one for one in likeliest if one not in firsts and one not in waits]:
        placed = firsts | waits.keys()
        ready = {one: blockers[one] & firsts or blockers[one] & placed for one in rest}
        waits.update((one, causes) for one, causes in ready.items() if causes)
        firsts.update([] if any(ready.values()) else rest[:1])

    def leads_to(one: str, goal: str) -> bool:
        return one == goal or any(leads_to(cause, goal) for cause in waits.get(one, ()))

    for one in filter(blamed.__contains__, likeliest):
        waits[one] = frozenset(cause for cause in blockers[one] if not leads_to(cause, one))
    return waits
