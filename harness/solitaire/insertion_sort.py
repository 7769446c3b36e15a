"""rules.insertion_sort, decided from what the sort does (ruling 10).

An insertion sort settles the order of the cards it has taken before it takes another, however it
finds the place and moves the card. Bubble, selection, merge and quick sort all go on to new cards
while earlier ones are unsettled. That shows in the comparisons; for a sort that compares without
CardNode's methods, it shows in how the cards stand on the way.
"""

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from types import FrameType, FunctionType
from typing import Any

from harness.authoring import Evidence, Finding, StudentCode, Verdict

from .attributes import card_name, filled, nodes_of
from .game import CARDS, LIBRARY

SORT_STEPS, MAX_EVENTS = 300_000, 3_000
_READY_MADE = {"sorted", "list.sort", "heappush", "heapify", "heappop"}
SORT = "CardList.sort"
# No two share a rank, so a sort that only mishandles suits still shows its algorithm.
HANDS = ("9C 4D QH 2S 7D KS 5H", "6D KS 2H 9C AD JS 4H QC 8D 3S TH 5C 7D")
COMPARISONS_SHOWN = 9
READS_PER_CARD_IF_KEYS_ARE_KEPT = 3
_HINT = "Take the cards one at a time, and put each in its place among those already taken."


def judge_sort(evidence: Evidence) -> Verdict:
    sort, library = evidence.results[SORT], evidence.sources.get(LIBRARY)
    if sort.status == "blocked":
        return Verdict(waits_for=sort.waits_for)
    earned_some = any(aspect.status != "fail" for aspect in sort.aspects)
    if not library or SORT not in library.functions or (sort.aspects and not earned_some):
        return Verdict()
    repaired = bool(sort.waits_for or (sort.status == "fail" and evidence.at_fault != (SORT,)))

    def experiment(*arguments: Any) -> Mapping[str, Any]:
        seen = evidence.experiment(*arguments, repaired=repaired, sparing=SORT)
        return seen if isinstance(seen, dict) else {}

    at_sort = partial(Finding, file=LIBRARY, line=library.functions[SORT].lineno)

    def broken(findings: tuple[Finding, ...]) -> Verdict:
        return Verdict(1, findings, at_most=sort.score if sort.max_score else None)

    traces = [experiment(trace_comparisons, hand, hand == HANDS[0]) for hand in HANDS]

    name, line = traces[0].get("ready made") or ("", 0)
    mentions = {member: _sorted_lines(evidence, member) for member in (SORT, "Table.rigGame")}
    if name or mentions["Table.rigGame"]:
        tool = name if name in ("sorted", "list.sort") else "heapq" if name else "sorted"
        place = line or min(mentions["Table.rigGame"], default=None)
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
    """Where a method, or a helper of the student's own that it uses, calls `sorted`."""
    functions = dict(evidence.sources[LIBRARY].functions)
    reached, lines = [functions.pop(member)] if member in functions else [], []
    helpers = {n.rpartition(".")[2]: f for n, f in functions.items() if n not in evidence.members}
    for function in reached:
        for node in ast.walk(function):
            if (name := getattr(node, "id", getattr(node, "attr", ""))) in helpers:
                reached.append(helpers.pop(name))
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "sorted":
                lines.append(node.lineno)
    return lines


def _judge(
    traces: Sequence[Mapping[str, Any]], experiment: Callable[..., Mapping[str, Any]]
) -> tuple[bool | None, str]:
    """Whether it is an insertion sort (None if unclear), and the evidence."""
    hands = [hand.split() for hand in HANDS]
    compared = [_pairs(trace, hand) for trace, hand in zip(traces, hands, strict=True)]
    if all(_settles_each_card(pairs) for pairs in compared) and _fixes_order(compared[1], hands[1]):
        return True, ""
    results = [trace.get("result") for trace in traces]
    shown = ", ".join(f"{low}/{high}" for low, high in compared[0][:COMPARISONS_SHOWN])
    seen = f"on {HANDS[0]} it " + (f"compares {shown} ..." if shown else "compares by its own keys")
    if results != [sorted(hand, key=CARDS.index) for hand in hands]:
        # A faulty insertion sort leaves cards unsettled too, and has paid for that already.
        return all(map(_stays_with_newest, compared)) or None, seen
    moves = experiment(trace_arrangements, HANDS[1])
    settled = _share_settled("/".join(moves.get("arrangements", ())), hands[1])
    if _fixes_order(compared[1], hands[1]):
        return (None if settled == 1 else False), seen
    looks_often = moves.get("reads", 0) > READS_PER_CARD_IF_KEYS_ARE_KEPT * len(hands[1])
    return (True if settled == 1 else False if settled < 0.5 and looks_often else None), seen


def _pairs(trace: Mapping[str, Any], hand: list[str]) -> list[tuple[str, str]]:
    """Each comparison of two of the hand's cards, lower card first, without repeats in a row."""
    pairs: list[tuple[str, str]] = []
    for first, second in trace.get("compared", ()):
        if first in hand and second in hand and first != second:
            low, high = sorted((first, second), key=CARDS.index)
            if pairs[-1:] != [(low, high)]:
                pairs.append((low, high))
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


def trace_comparisons(code: StudentCode, cards: str, watch_builtins: bool) -> dict[str, Any]:
    node_class = code.classes["CardNode"]
    subject = filled(code, code.classes["CardList"](), cards)
    pairs: list[tuple[str, str]] = []
    comparing: list[Any] = []
    ready_made: list[tuple[str, int]] = []

    def spy(method: Callable[..., Any], card: Any, other: Any) -> Any:
        comparing.append(card)
        try:
            answer = method(card, other)
        finally:
            comparing.pop()
        if isinstance(answer, int) and isinstance(other, node_class) and len(pairs) < MAX_EVENTS:
            pairs.append((card_name(card), card_name(other)))
        return answer

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function.__qualname__ in _READY_MADE and not comparing:
            ready_made.append((function.__qualname__, frame.f_lineno))

    def watched_sort() -> None:
        sys.setprofile(profile if watch_builtins else None)
        try:
            subject.sort()
        finally:
            sys.setprofile(None)

    for name, method in list(vars(node_class).items()):
        takes_a_card = isinstance(method, FunctionType) and method.__code__.co_argcount == 2
        if name in ("__lt__", "__gt__") or (
            takes_a_card and not name.startswith(("set", "__init"))
        ):
            code.intercept(f"CardNode.{name}", spy)
    code.attempt(watched_sort, SORT_STEPS)
    result = list(map(card_name, nodes_of(subject)))
    return {"compared": pairs, "result": result, "ready made": next(iter(ready_made), None)}


def trace_arrangements(code: StudentCode, cards: str) -> dict[str, Any]:
    """Every order in which cards stand, in any chain or Python list, at any line of the sort."""
    classes = code.classes
    subject = filled(code, code.classes["CardList"](), cards)
    originals = nodes_of(subject)
    seen: dict[str, None] = {}
    reads: list[Any] = []

    def counted(get_rank: Callable[..., Any], card: Any) -> Any:
        reads.append(card)
        return get_rank(card)

    def cards_in(value: Any) -> list[Any]:
        if isinstance(value, classes["CardList"]):
            value = value._CardList__head
        if type(value) is list:
            parts = [
                part for item in value[:40] for part in (item if type(item) is tuple else [item])
            ]
            return [part for part in parts if isinstance(part, classes["CardNode"])]
        chain: list[Any] = []
        while isinstance(value, classes["CardNode"]) and len(chain) <= len(originals):
            chain.append(value)
            value = value._CardNode__next
        return chain

    def trace(frame: FrameType, _event: str, _argument: Any) -> Any:
        running = frame.f_code
        if running.co_filename not in code.texts or running.co_qualname.startswith("CardNode."):
            return None
        if len(seen) < MAX_EVENTS:
            for value in list(frame.f_locals.values()):
                seen[" ".join(map(card_name, cards_in(value)))] = None
        return trace

    def watched_sort() -> None:
        sys.settrace(trace)
        try:
            subject.sort()
        finally:
            sys.settrace(None)

    code.intercept("CardNode.getRank", counted)
    code.attempt(watched_sort, SORT_STEPS // 10)
    return {"arrangements": list(seen), "reads": len(reads)}
