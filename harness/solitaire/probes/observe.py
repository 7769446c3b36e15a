"""The probes of the method cases. Each puts what is graded into words, and omits what is free."""

import re
from types import FunctionType, MethodType
from typing import Any

from harness.run.worker.bench import DEFAULT_STEPS
from harness.run.worker.faults import scrub
from harness.run.worker.scene import ANSWER, EXCUSED, Observation, Scene
from harness.solitaire.handout import ATTRIBUTES, FOUNDATIONS, PILE
from harness.solitaire.probes.bytecode import extra_attributes_set
from harness.solitaire.probes.ends import ends_of
from harness.solitaire.probes.layout import card_name, describe_list, describe_table, foundations_of
from harness.solitaire.probes.suit_tables import wrong_suit_tables

SUIT_TABLE = "suit table"
MAX_ANSWER = 1_500
COMPARISONS_PER_BUDGET = 16
PRINTED_INSTEAD = "None, after printing"
WAS = " <= "  # Between what a place holds now and what it held, when it should not have changed.

_BEFORE = "state before"
_EMPTY_PILE = re.compile(r"(?<!-)- ?-(?!-) ?")
_DASHED = re.compile(r"\s*(?:- ?){3,}")


def show(value: Any) -> str:
    if value is None or type(value) in (bool, int, float, str):
        text = repr(value) if type(value) is not int or abs(value) < 10**9 else "a huge number"
        return scrub(text[:MAX_ANSWER])
    if isinstance(value, MethodType | FunctionType):
        return f"the method {value.__name__} itself"
    if hasattr(value, "_CardNode__rank"):
        return f"the node {card_name(value)}"
    return "NotImplemented" if value is NotImplemented else f"a {type(value).__name__}"


def state(scene: Scene) -> Observation:
    """Of the largest object that the script has made."""
    names = scene.names
    if "table" in names:
        return describe_table(names["table"], ends_of(scene))
    if "stack" in names:
        return {"stack": describe_list(names["stack"]._CardStack__cards, ends_of(scene).stack)}
    if "cards" in names:
        return {"list": describe_list(names["cards"])}
    card = names["card"]
    links = (card._CardNode__previous, card, card._CardNode__next)
    return dict(zip(("previous", "card", "next"), map(card_name, links), strict=True))


def answer(scene: Scene) -> Observation:
    value = scene.outcome.value
    return {ANSWER: PRINTED_INSTEAD if value is None and scene.outcome.printed else show(value)}


def answer_and_state(scene: Scene) -> Observation:
    return answer(scene) | state(scene)


def answer_and_ends(scene: Scene, place: str, suit: str) -> Observation:
    """Only the two lists that a move concerns: far cheaper than the whole table."""
    table, ends = scene.names["table"], ends_of(scene)
    foundation = foundations_of(table)[list(FOUNDATIONS).index(suit)]
    seen = answer(scene) | {FOUNDATIONS[suit]: describe_list(foundation, ends.stack)}
    if place == PILE:
        return seen | {"playing pile": describe_list(table._Table__playingPile, ends.pile)}
    return seen | {f"column {place}": describe_list(table._Table__columns[int(place)], ends.column)}


def silently(scene: Scene, answers: bool) -> Observation:
    """A provided method's whole effect, printing included."""
    printing = {"printing": "something"} if scene.outcome.printed else {}
    return (answer(scene) if answers else {}) | state(scene) | printing


def set_up_by(scene: Scene, member: str) -> Observation:
    wrong = [name for name, _ in wrong_suit_tables(scene, member, scene.names["table"])]
    return state(scene) | ({SUIT_TABLE: wrong[0].removeprefix("_Table")} if wrong else {})


def remember(scene: Scene) -> None:
    scene.names[_BEFORE] = state(scene)


def _changes(scene: Scene) -> Observation:
    before, after = scene.names[_BEFORE], state(scene)
    if before == after:
        return {}
    scene.names[_BEFORE] = after
    return {
        place: cards + WAS + before.get(place, "")
        for place, cards in after.items()
        if cards != before.get(place)
    }


def answer_only(scene: Scene) -> Observation:
    """For a call that must change nothing since `remember`."""
    return _excuse(scene) or answer(scene) | _changes(scene)


def stack_text(scene: Scene) -> Observation:
    value = scene.outcome.value
    if type(value) is str and _EMPTY_PILE.fullmatch(value):
        return {ANSWER: show("--")} | _changes(scene)
    return answer_only(scene)


def board(scene: Scene) -> Observation:
    """What was printed, less the spacing that rulings 7 and 9 leave free."""
    if excuse := _excuse(scene):
        return excuse
    lines = [line.rstrip() for line in scrub(scene.outcome.printed[:MAX_ANSWER]).split("\n")]
    kept = [index for index, line in enumerate(lines) if line and not _DASHED.fullmatch(line)]
    lines = lines[kept[0] : kept[-1] + 1] if kept else []
    text = "\n".join(_EMPTY_PILE.sub("--", line) if "-" in line else line for line in lines)
    if not text and type(scene.outcome.value) is str:
        return {ANSWER: "", "returned": "a string"}
    return {ANSWER: text.replace("\t", "\\t")} | _changes(scene)


def _excuse(scene: Scene) -> Observation:
    """Before the deal, an attribute that the deal sets may be missing (ruling 5)."""
    fault = scene.outcome.fault
    if not fault:
        return {}
    late = extra_attributes_set(scene, "Table.dealGame")
    if fault["message"].startswith("AttributeError") and any(
        f"'{name}'" in fault["message"] for name in late
    ):
        return {EXCUSED: "ruling 5"}
    if "Table.dealGame" in scene.unwritten and "'Table' object has no" in fault["message"]:
        return {EXCUSED: "ruling 5"}
    scene.faults.append(fault)
    return {"fault": fault["kind"]}


def no_false_success(scene: Scene) -> Observation:
    """A move from an empty place may do anything but claim to have happened (ruling 1)."""
    fault = scene.outcome.fault
    if fault and fault["kind"] == "endless":
        scene.faults.append(fault)
        return {"fault": fault["kind"]}
    return {"claim": "True" if scene.outcome.value is True else "anything but True"}


def raised(scene: Scene) -> Observation:
    fault = scene.outcome.fault
    name = (
        (fault["message"].partition(":")[0] or "no error, and no return") if fault else "no error"
    )
    return {"raised": "OSError" if name in ("FileNotFoundError", "IsADirectoryError") else name}


def new_attributes(scene: Scene, class_name: str) -> Observation:
    """The kinds of thing that the starter's attributes hold in a new object."""
    made = scene.outcome.value
    held = [getattr(made, f"_{class_name}__{name}", ...) for name in ATTRIBUTES[class_name]]
    parts = [part for value in held for part in (value if type(value) is list else [value])]
    shared = len({object.__hash__(part) for part in parts}) < len(parts) and class_name == "Table"
    kinds = ("missing" if part is ... else show(part) for part in parts)
    return {"attributes": ", ".join(kinds) + " (shared)" * shared}


def comparisons(scene: Scene, method: str, pairs: str, face_up: bool) -> Observation:
    """Many calls of one comparison, up to the first that does not return."""
    make = scene.library.members.classes["CardNode"]
    names = pairs.split()
    left: dict[str, Any] = {}
    right: dict[str, Any] = {}
    answers: list[Any] = []

    def compare_all() -> None:
        for name in {pair[:2] for pair in names}:
            left[name] = make(name[0], name[1], face_up)
        for name in {pair[2:] for pair in names}:
            right[name] = make(name[0], name[1], face_up)
        for index, pair in enumerate(names):
            if index % COMPARISONS_PER_BUDGET == 0:
                scene.bench.meter.refill(DEFAULT_STEPS)
            answers.append(getattr(left[pair[:2]], method)(right[pair[2:]]))

    outcome = scene.bench.attempt(compare_all)
    shown = ["True" if one is True else "False" if one is False else show(one) for one in answers]
    observation = {ANSWER: "\t".join(shown)}
    if outcome.fault:
        scene.faults.append(outcome.fault)
    elif outcome.printed and None in answers:
        observation[ANSWER] = observation[ANSWER].replace("None", PRINTED_INSTEAD)
    cards = (*left.items(), *right.items())
    if any(card_name(node) != (name if face_up else name.lower()) for name, node in cards):
        observation["changed"] = "a card"
    return observation
