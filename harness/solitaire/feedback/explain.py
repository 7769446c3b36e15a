"""The finding for a method case: what was tried, what was expected, and what came back."""

from dataclasses import replace

from harness.model.case import Difference
from harness.model.phrases import clipped
from harness.model.result import Finding
from harness.run.worker.scene import ANSWER
from harness.solitaire.feedback.comparing import explain_comparison
from harness.solitaire.feedback.diffs import line_diff
from harness.solitaire.feedback.faults import fault_finding
from harness.solitaire.feedback.mistakes import wrong_answer, wrong_cards
from harness.solitaire.feedback.pasting import calls_to
from harness.solitaire.feedback.pictures import Cards, link_picture
from harness.solitaire.handout import FOUNDATIONS, PROVIDED
from harness.solitaire.probes import observe

MAX_PLACES_SHOWN = 2
MAX_VALUE_WIDTH = 160
_REVEALING = {
    "list": "print(cards.getHead(), cards.getTail(), cards.getSize())",
    "stack": "print(stack)",
}


def explain(difference: Difference) -> Finding:
    step = difference.case.steps[difference.step]
    if step.probe is observe.comparisons:
        return explain_comparison(difference)
    what = f"`{step.code}`" if step.code and "\n" not in step.code else "Setting up"
    if difference.fault:
        finding, ending = fault_finding(difference.fault, what, difference.subject), [step.code]
    elif difference.subject in PROVIDED:
        shown = "card" if "card" in difference.keys else step.code
        finding, ending = _provided(difference), [step.code] * (shown == "card" or "=" in shown)
        ending += [f"print({shown})"] * ("=" not in shown)
    elif observe.SUIT_TABLE in difference.keys:
        name = difference.got[observe.SUIT_TABLE]
        message = f"After {what}, `self.{name}` does not give each suit its own foundation."
        finding, ending = Finding(message, kind="a suit is given the wrong foundation"), [step.code]
    elif step.probe is observe.board and ANSWER in difference.keys:
        finding, ending = _board(difference), [step.code]
    elif {ANSWER, "claim"} & set(difference.keys):
        finding, ending = _answer(difference, what), [f"print({_visible(step.code)})"]
    else:
        finding = _state(difference, what)
        ending = [step.code, *_revealing(difference)]
    if difference.subject in PROVIDED:
        hint = "Copy this method back from the starter. It must not be changed."
        finding = replace(finding, kind=f"{difference.subject} is changed", hint=hint)
    return replace(finding, calls=calls_to(difference.case, difference.step, ending))


def _visible(code: str) -> str:
    return f"repr({code})" if code.startswith("str(") else code


def _revealing(difference: Difference) -> list[str]:
    place = difference.keys[0]
    cards = Cards.read(difference.got.get(place, "").partition(observe.WAS)[0])
    if place == "list" and cards.broken == "previous":
        wanted = len(Cards.read(difference.expected.get(place, "")).names)
        if cards.index >= wanted:
            return ["print(cards)"]
        return [f"print(cards.getHead(){'.getNext()' * min(cards.index, 5)}.getPrevious())"]
    if place == "list" and not cards.broken:
        return ["print(cards)"]
    return [_REVEALING.get(place, "table.displayTable()")]


def _provided(difference: Difference) -> Finding:
    key = difference.keys[0]
    expected, got = (
        clipped(f"{key}: {side.get(key, 'nothing')}", MAX_VALUE_WIDTH)
        for side in (difference.expected, difference.got)
    )
    message = f"`{difference.subject}` no longer behaves as it does in the starter."
    message += " (A card in small letters is face down.)" * (expected.upper() == got.upper())
    return Finding(message, expected=expected, got=got)


def _board(difference: Difference) -> Finding:
    expected, got = difference.expected[ANSWER], difference.got.get(ANSWER, "")
    if not got:
        returns = "returned" in difference.got
        hint = "It returns the text, but this method must print it." if returns else ""
        return Finding("`table.displayTable()` prints nothing.", kind="prints nothing", hint=hint)
    diff = line_diff(expected.split("\n"), got.split("\n"))
    wanted = next((line for line in diff if line.startswith("- ")), "")
    part = "columns" if "Column" in wanted else "foundations" if "," in wanted else "headings"
    part = "playing pile" if wanted[2:3] in ("[", "-") and part == "headings" else part
    message = "`table.displayTable()` does not print what the sample does."
    return Finding(message, kind=f"misprints the {part}", diff=diff)


def _answer(difference: Difference, what: str) -> Finding:
    key = ANSWER if ANSWER in difference.keys else "claim"
    expected, got = difference.expected.get(key, ""), difference.got.get(key, "")
    started = any(
        len(Cards.read(difference.got.get(name, "").partition(observe.WAS)[0]).names) == 1
        for name in FOUNDATIONS.values()
    )
    kind, hint = wrong_answer(difference.subject, expected, got, started)
    message = f"{what} gives the wrong answer."
    if key == "claim":
        message, kind = f"{what} says True when there is no card to move.", "True with no card"
    start = 0
    if max(len(expected), len(got)) > MAX_VALUE_WIDTH:
        same = next((i for i, (a, b) in enumerate(zip(expected, got, strict=False)) if a != b), 0)
        start = max(0, same - MAX_VALUE_WIDTH // 4)
    expected, got = (clipped(text[start:], MAX_VALUE_WIDTH) for text in (expected, got))
    return Finding(message, kind=kind, expected=expected, got=got, hint=hint)


def _state(difference: Difference, what: str) -> Finding:
    expected: dict[str, Cards] = {}
    got: dict[str, Cards] = {}
    still = False
    for place in dict.fromkeys([*difference.keys, *difference.got]):
        now, changed, before = difference.got.get(place, "").partition(observe.WAS)
        wanted = difference.expected.get(place, before)
        if place != ANSWER and (now != wanted or place in difference.keys):
            expected[place], got[place] = Cards.read(wanted), Cards.read(now)
            still |= bool(changed)
    # A broken link makes the rest of its list look wrong, so it is the thing to show.
    places = sorted(difference.keys, key=lambda name: (not got[name].broken, name == "deck"))
    first = places[0]
    kind, hint = wrong_cards(difference.subject, first, expected, got, still)
    if got[first].broken:
        ends = "linked both ways" if expected[first].names else "so head and tail are None"
        return Finding(
            f"After {what}, the links of {_title(first)} do not agree.",
            kind=kind,
            expected=f"{expected[first].shown(got[first].index)}, {ends}",
            picture=link_picture(got[first], expected[first]),
            hint=hint,
        )
    wanted_text, got_text = (
        "\n".join(
            f"{place}: " * (place != "list")
            + side[place].shown(_split(expected[place], got[place]))
            for place in places[:MAX_PLACES_SHOWN]
        )
        for side in (expected, got)
    )
    order = "head first" if first == "list" else "bottom card first"
    legend = f"({order}{'; brackets mean face down' * ('(' in wanted_text + got_text)})"
    message = f"After {what}, {_title(first)} holds the wrong cards {legend}."
    if expected[first].upper == got[first].upper:
        message = f"After {what}, a card in {_title(first)} faces the wrong way {legend}."
    return Finding(message, kind=kind, expected=wanted_text, got=got_text, hint=hint)


def _title(place: str) -> str:
    if place in FOUNDATIONS.values():
        return f"the {place} foundation"
    return place if place.startswith("column") else f"the {place}"


def _split(expected: Cards, got: Cards) -> int:
    """Where two lists first differ."""
    pairs = enumerate(zip(expected.names, got.names, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(expected.names), len(got.names)))
