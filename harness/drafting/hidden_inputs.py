"""Hidden inputs: a visible one with other numbers and letters, that the reference treats alike."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from harness.assignment.loader import Assignment
from harness.drafting.classes import CALLS
from harness.drafting.draft_text import Group
from harness.drafting.inputs import Inputs, scalars_in
from harness.drafting.mutants import MutantRunner
from harness.model.cases import Case, CaseRun, Seen
from harness.values.literals import literal

MAX_HIDDEN, MAX_ORIGINS, VARIANTS = 2, 8, 8
USUAL_WIDTH = 40
LARGEST = 12  # No number grows past this, since the handout may not go further.
_LETTERS = ("aeiou", "bcdfghlmnprst")  # A vowel stays a vowel.
_NAMES = ("jo", "al", "kim", "tom", "eva", "sam", "joy", "max", "omar", "ruth", "priya")
_WORDS = re.findall(
    r"\w+",
    """up we go so my cup tea sun map fox hat red owl egg all off bee see zoo eye dad lamp fish bird
    rain milk book moon tree bell noon table house plant river lemon apple green kayak radar pencil
    garden orange letter picture journey mountain computer chemistry""",
)


def with_hidden_inputs(groups: Sequence[Group], assignment: Assignment) -> list[Group]:
    """`assignment` has an aspect for each group, and its answers."""
    text = "\n".join(source.text for source in assignment.reference.values())
    known = frozenset(re.findall(r"\w+", text.lower()))
    aspects = [aspect for aspect in assignment.aspects if aspect.is_script]
    with MutantRunner(assignment) as runner:
        return [
            group._replace(hidden=_hidden(group, aspect.cases[0].function, runner, known))
            for group, aspect in zip(groups, aspects, strict=True)
        ]


def _hidden(
    group: Group, function: str, runner: MutantRunner, known: frozenset[str]
) -> list[Inputs]:
    # Long enough to be no one's guess, and short enough to read.
    origins = sorted(
        group.inputs if group.parameters else (),
        key=lambda own: abs(len(literal(own)) - USUAL_WIDTH),
    )
    taken, found = {literal(given) for given in origins}, list[list[Inputs]]()
    for origin in origins[:MAX_ORIGINS]:
        variants = {literal(other): other for other in _variants(origin, group.parameters, known)}
        others = [other for text, other in variants.items() if text not in taken]
        first, *cases = (Case.of(function, given) for given in (origin, *others))
        branches = runner.branches_in([first, *cases]) if cases else {}
        alike = [
            case for case in cases if first in branches and branches.get(case) == branches[first]
        ]
        runs = runner.answers_to([first, *alike]) if alike else {}
        alike = [case for case in alike if _outline(runs[case]) == _outline(runs[first])]
        # One with an answer of its own first, so that no fixed answer passes.
        alike.sort(key=lambda case: runs[case].observations == runs[first].observations)
        found += [[case.arguments for case in alike[:MAX_HIDDEN]]] if alike else []
        taken.update(variants)
        if len(found) == MAX_HIDDEN:
            break
    in_turn = [own[turn] for turn in range(MAX_HIDDEN) for own in found if own[turn:]]
    return in_turn[:MAX_HIDDEN]


def _outline(run: CaseRun) -> object:
    """The same branches in another order may crash, or raise at another call."""
    raised = [seen.snapshot for seen in run.observations if seen.kind == Seen.RAISED]
    return bool(run.faults), raised


def _variants(origin: Inputs, names: Sequence[str], known: frozenset[str]) -> Iterator[Inputs]:
    chance = random.Random(literal(origin))
    sizes = sorted({abs(n) for n in scalars_in(origin) if type(n) is int and 0 < abs(n) <= LARGEST})
    for turn in range(VARIANTS):
        # The order of the numbers is kept, and so are their signs.
        most = min(LARGEST, max(sizes, default=0) + 2 + turn)
        numbers = dict(
            zip(sizes, sorted(chance.sample(range(1, most + 1), len(sizes))), strict=True)
        )
        change = _changer(numbers, chance.choice((0.5, 1.5, 2)), _cipher(chance), known)
        # A lone number may be a position, or a size, which only its own value suits.
        keeps_lone = turn % 2 == 1
        yield tuple(
            value if keeps_lone and type(value) is int else _changed(value, change, name == CALLS)
            for name, value in zip(names, origin, strict=True)
        )


def _cipher(chance: random.Random) -> dict[int, int]:
    shuffled = "".join("".join(chance.sample(letters, len(letters))) for letters in _LETTERS)
    plain, digits = "".join(_LETTERS), "".join(chance.sample("345", 3) + chance.sample("6789", 4))
    return str.maketrans(plain + plain.upper() + "3456789", shuffled + shuffled.upper() + digits)


def _changer(
    numbers: dict[int, int], scale: float, cipher: dict[int, int], known: frozenset[str]
) -> Callable[[Any], Any]:
    words: dict[str, str] = {}

    def word(found: re.Match[str]) -> str:
        is_the_tasks = len(found[0]) > 1 and found[0].lower() in known
        if is_the_tasks or re.search(r"\d", found.string):  # As the "PM" of "3:15 PM".
            return re.sub(r"\d+", lambda digits: digits[0].translate(cipher), found[0])
        plain = found[0].lower()
        if plain not in words:
            words[plain] = _real_word(plain.translate(cipher), found[0], {plain, *words.values()})
        return _with_case_of(found[0], words[plain])

    def change(value: Any) -> Any:
        if type(value) is str:
            return re.sub(r"\w+", word, value)
        if type(value) is float and 0 < abs(value) <= LARGEST:
            return value * scale
        if type(value) is int and abs(value) in numbers:
            return numbers[abs(value)] * (1 if value > 0 else -1)
        return value

    return change


def _real_word(enciphered: str, original: str, taken: set[str]) -> str:
    """A name for a name. Otherwise one with the same pattern of letters, if there is any."""

    def pattern(word: str) -> list[int]:
        return list(map(word.index, word))

    alike = [name for name in _NAMES if original.istitle() and len(name) == len(original)]
    alike = alike or [word for word in _WORDS if pattern(word) == pattern(enciphered)]
    alike = [word for word in alike if word not in taken]
    return random.Random(enciphered).choice(alike) if alike else enciphered


def _with_case_of(model: str, word: str) -> str:
    pairs = zip(model, word, strict=False)
    return "".join(letter.upper() if old.isupper() else letter for old, letter in pairs)


def _changed(value: Any, change: Callable[[Any], Any], are_calls: bool = False) -> Any:
    if are_calls and all(
        type(call) is tuple and call and str(call[0]).isidentifier() for call in value
    ):
        return [(call[0], *_changed(call[1:], change)) for call in value]
    if type(value) is dict:
        return {_changed(key, change): _changed(held, change) for key, held in value.items()}
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(_changed(part, change) for part in value)
    return change(value)
