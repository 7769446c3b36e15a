"""rules.insertion_sort, decided from what the sort does (ruling 10).

An insertion sort settles the order of the cards it has taken before it takes another, however it
finds the place and moves the card. Bubble, selection, merge and quick sort all go on to new cards
while earlier ones are unsettled. That shows in the comparisons; for a sort that compares without
CardNode's methods, it shows in how the cards stand on the way.
"""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from harness.model.case import Observation
from harness.model.inspection import Evidence, Verdict
from harness.model.result import Finding, Status
from harness.solitaire.handout import CARDS, LIBRARY
from harness.solitaire.probes.layout import BREAK
from harness.solitaire.probes.sorting import trace_arrangements, trace_comparisons
from harness.solitaire.rules.authorship import with_helpers

SORT = "CardList.sort"
# No two share a rank, so a sort that only mishandles suits still shows its algorithm.
HANDS = ("9C 4D QH 2S 7D KS 5H", "6D KS 2H 9C AD JS 4H QC 8D 3S TH 5C 7D")
COMPARISONS_SHOWN = 9
READS_PER_CARD_IF_KEYS_ARE_KEPT = 3
_HINT = "Take the cards one at a time, and put each in its place among those already taken."


def inspect(evidence: Evidence) -> Verdict:
    sort, library = evidence.behaviour[SORT], evidence.sources.get(LIBRARY)
    if sort.status is Status.BLOCKED:
        return Verdict(waits_for=sort.waits_for)
    earned_some = any(aspect.status is not Status.FAIL for aspect in sort.aspects)
    if not library or SORT not in library.functions or (sort.aspects and not earned_some):
        return Verdict()
    repaired = bool(sort.waits_for or (sort.status is Status.FAIL and evidence.at_fault != (SORT,)))
    experiment = partial(evidence.experiment, repaired=repaired, sparing=SORT)
    at_sort = partial(Finding, file=LIBRARY, line=library.functions[SORT].lineno)
    broken = partial(Verdict, lost=1, at_most=sort.score if sort.max_score else None)
    traces = [experiment(trace_comparisons, hand, hand == HANDS[0]) for hand in HANDS]

    name, _, line = traces[0].get("ready made", "").partition(" ")
    mentions = {member: _sorted_lines(evidence, member) for member in (SORT, "Table.rigGame")}
    if name or mentions["Table.rigGame"]:
        tool = name if name in ("sorted", "list.sort") else "heapq" if name else "sorted"
        place = int(line[:6]) if line.isdecimal() else min(mentions["Table.rigGame"], default=None)
        message = f"The cards are sorted by Python's `{tool}`, not by an insertion sort of yours."
        return broken(findings=(Finding(message, LIBRARY, place, f"uses {tool}", hint=_HINT),))
    if mentions[SORT]:
        message = "`sorted` appears in the sort, though the trial runs did not sort with it."
        finding = Finding(message, LIBRARY, min(mentions[SORT]), "may use sorted")
        return Verdict(findings=(finding,), doubtful=True)

    is_insertion, seen = _judge(traces, experiment)
    if is_insertion:
        return Verdict()
    if is_insertion is None:
        message = "It is not clear from running it that this is an insertion sort."
        return Verdict(
            findings=(at_sort(message, kind="unclear algorithm", got=seen),), doubtful=True
        )
    message = (
        "This is not an insertion sort: it goes on to new cards before the ones it has already "
        "taken are in order."
    )
    return broken(findings=(at_sort(message, kind="another algorithm", got=seen, hint=_HINT),))


def _sorted_lines(evidence: Evidence, member: str) -> list[int]:
    return [
        call.lineno
        for scope in with_helpers(evidence.sources[LIBRARY], member)
        for call in scope.find(ast.Call)
        if getattr(call.func, "id", "") == "sorted"
    ]


def _judge(
    traces: Sequence[Observation], experiment: Callable[..., Observation]
) -> tuple[bool | None, str]:
    """Whether it is an insertion sort (None if unclear), and the evidence."""
    hands = [hand.split() for hand in HANDS]
    compared = [_pairs(trace, hand) for trace, hand in zip(traces, hands, strict=True)]
    if all(_settles_each_card(pairs) for pairs in compared) and _fixes_order(compared[1], hands[1]):
        return True, ""
    results = [trace.get("result", "").partition(BREAK)[0].split() for trace in traces]
    shown = ", ".join(f"{low}/{high}" for low, high in compared[0][:COMPARISONS_SHOWN])
    seen = f"on {HANDS[0]} it " + (f"compares {shown} ..." if shown else "compares by its own keys")
    if results != [sorted(hand, key=CARDS.index) for hand in hands]:
        # A faulty insertion sort leaves cards unsettled too, and has paid for that already.
        return all(map(_stays_with_newest, compared)) or None, seen
    moves = experiment(trace_arrangements, HANDS[1])
    settled = _share_settled(moves.get("arrangements", ""), hands[1])
    if _fixes_order(compared[1], hands[1]):
        return (None if settled == 1 else False), seen
    reads = moves.get("reads", "")
    looks_often = reads.isdecimal() and int(reads[:9]) > READS_PER_CARD_IF_KEYS_ARE_KEPT * 13
    return (True if settled == 1 else False if settled < 0.5 and looks_often else None), seen


def _pairs(trace: Observation, hand: list[str]) -> list[tuple[str, str]]:
    """Each comparison of two of the hand's cards, lower card first, without repeats in a row."""
    pairs: list[tuple[str, str]] = []
    for text in trace.get("compared", "").upper().split():
        if text[:2] in hand and text[2:] in hand and text[:2] != text[2:]:
            low, high = sorted((text[:2], text[2:]), key=CARDS.index)
            pairs += [(low, high)] * (pairs[-1:] != [(low, high)])
    return pairs


def _fixes_order(pairs: Sequence[tuple[str, str]], cards: Sequence[str]) -> bool:
    """An order is certain exactly when each card was compared with its neighbour in it."""
    ordered = sorted(cards, key=CARDS.index)
    return set(pairwise(ordered)) <= set(pairs)


def _settles_each_card(pairs: Sequence[tuple[str, str]]) -> bool:
    taken: set[str] = set()
    for index, pair in enumerate(pairs):
        new = set(pair) - taken
        if new and taken and (len(new) > 1 or not _fixes_order(pairs[:index], list(taken))):
            return False
        taken |= new
    return True


def _stays_with_newest(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether each comparison involves the card that was taken last."""
    taken: dict[str, None] = {}
    for pair in pairs:
        taken |= dict.fromkeys(pair)
        if len(taken) > 2 and next(reversed(taken)) not in pair:
            return False
    return True


def _share_settled(arrangements: str, hand: list[str]) -> float:
    """For how many k the first k cards (or the last k) stood together in order at some moment."""
    sizes, shares = range(2, len(hand)), []
    for taking in (hand, hand[::-1]):
        runs = [sorted(taking[:size], key=CARDS.index) for size in sizes]
        for step in (1, -1):
            shares.append(sum(" ".join(run[::step]) in arrangements for run in runs) / len(sizes))
    return max(shares)
