"""Watching a sort: which cards it compares, and how it arranges them on the way."""

import sys
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

from harness.run.worker.scene import Observation, Scene
from harness.solitaire.handout import PROVIDED
from harness.solitaire.probes.layout import card_name, describe_list, nodes_of

SORT_STEPS = 300_000
MAX_EVENTS = 3_000
_READY_MADE = {"sorted", "list.sort", "heappush", "heapify", "heappop"}


def _list_of(scene: Scene, cards: str) -> Any:
    classes = scene.library.members.classes
    made = classes["CardList"]()
    for name in cards.split():
        made.append(classes["CardNode"](*name))
    return made


def trace_comparisons(scene: Scene, cards: str, watch_builtins: bool) -> Observation:
    scene.library.forget_state()
    node_class = scene.library.members.classes["CardNode"]
    subject = _list_of(scene, cards)
    pairs: list[str] = []
    comparing: list[Any] = []
    ready_made: list[str] = []

    def spy(method: Callable[..., Any]) -> Callable[..., Any]:
        def spied(card: Any, other: Any) -> Any:
            comparing.append(card)
            try:
                answer = method(card, other)
            finally:
                comparing.pop()
            if (
                isinstance(answer, int)
                and isinstance(other, node_class)
                and len(pairs) < MAX_EVENTS
            ):
                pairs.append(card_name(card) + card_name(other))
            return answer

        return spied

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function.__qualname__ in _READY_MADE and not comparing:
            ready_made.append(f"{function.__qualname__} {frame.f_lineno}")

    def watched_sort() -> None:
        sys.setprofile(profile if watch_builtins else None)
        try:
            subject.sort()
        finally:
            sys.setprofile(None)

    for name, method in list(vars(node_class).items()):
        takes_a_card = isinstance(method, FunctionType) and method.__code__.co_argcount == 2
        if name in ("__lt__", "__gt__") or (
            takes_a_card and name[:3] != "set" and f"CardNode.{name}" not in PROVIDED
        ):
            setattr(node_class, name, spy(method))
    scene.bench.attempt(watched_sort, SORT_STEPS)
    return {
        "compared": " ".join(pairs),
        "result": describe_list(subject),
        "ready made": "".join(ready_made[:1]),
    }


def trace_arrangements(scene: Scene, cards: str) -> Observation:
    """Every order in which cards stand, in any chain or Python list, at any line of the sort."""
    scene.library.forget_state()
    classes: dict[str, Any] = scene.library.members.classes
    subject = _list_of(scene, cards)
    originals = nodes_of(subject)
    seen: dict[str, None] = {}
    reads: list[Any] = []
    get_rank = vars(classes["CardNode"])["getRank"]

    def counted(card: Any) -> Any:
        reads.append(card)
        return get_rank(card)

    def cards_in(value: Any) -> list[Any]:
        if isinstance(value, classes["CardList"]):
            value = value._CardList__head
        if type(value) is list:
            parts = [x for item in value[:40] for x in (item if type(item) is tuple else [item])]
            return [part for part in parts if isinstance(part, classes["CardNode"])]
        chain: list[Any] = []
        while isinstance(value, classes["CardNode"]) and len(chain) <= len(originals):
            chain.append(value)
            value = value._CardNode__next
        return chain

    def trace(frame: FrameType, _event: str, _argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename not in scene.codes or code.co_qualname.startswith("CardNode."):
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

    classes["CardNode"].getRank = counted
    scene.bench.attempt(watched_sort, SORT_STEPS // 10)
    return {"arrangements": "/".join(seen), "reads": str(len(reads))}
