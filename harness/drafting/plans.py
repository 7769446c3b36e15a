"""The script of one criterion's cases: its parameters, its lines, and the inputs to try."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from harness.drafting.classes import ITEMS, ClassPlan, History, free_name
from harness.drafting.inputs import Inputs, drawn_for, rearrangements, replaced, scalars_in, size_of
from harness.drafting.shapes import Shape
from harness.drafting.targets import Target
from harness.values.literals import literal

DRAWN, MAX_CANDIDATES = 150, 700
LARGER = (30, 100, 1000)


@dataclass
class Plan:
    """Its cases take a value for each of `shapes`, and last a list of other calls to make."""

    target: Target
    owner: ClassPlan | None
    classes: Mapping[str, ClassPlan]
    is_followed: bool = False  # The other calls come after its own, and not before.
    # What the reference turns out to do, and so what is looked at.
    has_answer: bool = True
    answer_class: str = ""  # Set if the answer is an object that cannot be looked at whole.
    changed: Sequence[str] = ()  # Arguments that a function with no answer changes.
    echoes: Sequence[str] = ()  # Looks at the very place that the call changes.

    def __post_init__(self) -> None:
        owner = self.owner
        taken = [*self.classes, self.target.name, *([owner.variable] if owner else [])]
        # The class whose object a case builds, to make the call on.
        self.receiver = owner if self.target.needs_object else None
        self.shapes = dict(self.receiver.state_shapes) if self.receiver else {}
        self._making = list(self.shapes)
        for name, shape in self.target.parameters.items():
            is_plain = name == ITEMS and not owner
            usual = self._in_use(shape)
            self.shapes[name if is_plain else free_name(name, [*taken, *self.shapes])] = usual
        self.own = list(self.shapes)[len(self._making) :]
        # The arguments that are objects of the reference's classes, with those classes' names.
        self.objects = {
            name: self.shapes[name].values[0]
            for name in self.own
            if self.shapes[name].kind == "object"
        }
        kinds = ((name, self.shapes[name].item_class) for name in self.own)
        self.object_lists = {name: kind for name, kind in kinds if kind}
        self.call = self.target.call(owner.variable if owner else "", self.own, are_made=True)
        self.has_answer &= not self.target.is_setter

    def _in_use(self, shape: Shape) -> Shape:
        """An object that is passed has been filled, as well as made."""
        if shape.item_class:
            return replace(shape, parts=(self._in_use(shape.parts[0]),))
        kind = self.classes.get(shape.values[0]) if shape.kind == "object" else None
        return replace(shape, parts=tuple(kind.state_shapes.values())) if kind else shape

    def _maker(self, kind: str) -> str:
        return self.classes[kind].maker if kind in self.classes else kind

    def set_up(self, with_calls: bool) -> list[str]:
        lines = [self.receiver.building(self._making)] if self.receiver else []
        if self.receiver and with_calls and not self.is_followed:
            lines += self.receiver.calling()
        lines += [f"{name} = {self._maker(kind)}(*{name})" for name, kind in self.objects.items()]
        lines += [
            f"{name} = [{self._maker(kind)}(*parts) for parts in {name}]"
            for name, kind in self.object_lists.items()
        ]
        return lines

    def looking_at_call(self) -> str:
        if self.answer_class:
            answer = self.classes.get(self.answer_class)
            seen = answer.looking(self.call) if answer else []
            return seen[0] if seen else f"look({self.call} is None)"
        return f"look({self.call})" if self.has_answer else self.call

    def looking_at_objects(self) -> list[str]:
        named = [(self.receiver.variable, self.receiver)] if self.receiver else []
        named += [(n, self.classes[k]) for n, k in self.objects.items() if k in self.classes]
        return [line for name, kind in named for line in kind.looking(name)]

    def lines(self, with_calls: bool = False, raising: str | None = None) -> tuple[list[str], int]:
        """The body of a case, and which of its lines makes the call.

        `raising` is the exception that the call must raise, or "" for any.
        """
        target, receiver, lines = self.target, self.receiver, self.set_up(with_calls)
        may_change = target.changes_state if receiver else not self.has_answer
        if raising is not None:
            is_kept = receiver and may_change and not target.changes_on_refusal
            after = self.looking_at_objects() if is_kept else []
            return [*lines, f"with raises({raising}):", f"    {self.call}", *after], len(lines) + 1
        after = [f"look({name})" for name in self.changed]
        if receiver and with_calls and self.is_followed:
            after += receiver.calling()
        if not self.is_followed:
            after += self.echoes
        if may_change or (receiver and receiver.is_fixed):
            after += self.looking_at_objects()
        return [*lines, self.looking_at_call(), *after], len(lines)

    def possible_echoes(self) -> list[str]:
        """`occupant(row, seat)` after `book(row, seat, name)`: no fixed looks cover a grid."""
        receiver, names = self.receiver, dict(zip(self.target.parameters, self.own, strict=True))
        if not receiver or receiver.is_fixed or not self.target.changes_state:
            return []
        return [
            f"look({method.call(receiver.variable, [names[name] for name in method.parameters])})"
            for method in receiver.methods
            if not (method.changes_state or method.unknown or method.takes_objects)
            if len(method.parameters) > 1 and method.parameters.keys() <= names.keys()
        ]

    def enlarged(self, arguments: Inputs) -> Iterator[Inputs]:
        """With one of its own numbers made larger: a cap or a band may lie far out."""
        for index, (name, shape) in enumerate(self.shapes.items()):
            kind = type(arguments[index])  # An author's example may not be of its shape.
            if name in self.own and shape.kind in ("int", "float") and kind in (int, float):
                yield from (replaced(arguments, index, kind(larger)) for larger in LARGER)

    def candidates(self) -> list[Inputs]:
        """Small to large, and those with other calls after those without."""
        target, shapes = self.target, list(self.shapes.values())
        constants = list(
            dict.fromkeys([*(self.owner.constants if self.owner else ()), *target.constants])
        )
        first = drawn_for(shapes, constants, DRAWN)
        later = self._after_histories([arguments[len(self._making) :] for arguments in first])
        if self.is_followed:
            return _thinned(
                [candidate for candidate in later if candidate[-1]], MAX_CANDIDATES // 2
            )
        plain = first + (target.examples if len(self.own) == len(shapes) else [])
        plain += [near for arguments in plain for near in rearrangements(arguments, shapes)]
        plain += [near for arguments in first for near in self._with_likenesses(arguments)]
        every = [*((*arguments, []) for arguments in plain), *later]
        most = MAX_CANDIDATES // 2 if self.receiver else MAX_CANDIDATES
        without = _thinned([candidate for candidate in every if not candidate[-1]], most)
        without = _ordered([*without, *((*arguments, []) for arguments in self._rare(first))])
        return without + _thinned([candidate for candidate in every if candidate[-1]], most)

    @property
    def peers(self) -> list[int]:
        """Which arguments are objects of the receiver's own class."""
        kind = self.receiver.name if self.receiver else None
        return [
            at for at, name in enumerate(self.shapes) if kind and self.objects.get(name) == kind
        ]

    def _rare(self, drawn: list[Inputs]) -> Iterator[Inputs]:
        """Too few to be thinned: the greatest object, and a peer that is all but the same."""
        receiver = self.receiver
        if not receiver:
            return
        size, made = len(self._making), len(receiver.made_from)
        if receiver.greatest:
            start = receiver.state_of(History(receiver.greatest, [], []))
            yield from ((*start, *arguments[size:]) for arguments in drawn[:: DRAWN // 15])
        if self.peers and made == 2 < size:
            # Two spans, each as it was made, in each way that their ends can lie.
            spans: list[Inputs] = [
                (*ends, []) for ends in combinations(_few_of(receiver.made_from), 2)
            ]
            for own, other in product(spans, spans):
                yield replaced((*own, *drawn[0][size:]), self.peers[0], other)
        for arguments in drawn[:: DRAWN // 15] if self.peers else ():
            own, index = arguments[:size], self.peers[0]
            if len(own) == len(arguments[index]):
                yield replaced(arguments, index, own)
                for place, part in enumerate(own):
                    # A change in how it is made must not be lost in what is done to it.
                    base = (*own[:made], []) if place < made < size else own
                    for changed in _slightly_other(part, arguments[index][place]):
                        yield replaced(
                            (*base, *arguments[size:]), index, replaced(base, place, changed)
                        )

    def _with_likenesses(self, arguments: Inputs) -> Iterator[Inputs]:
        """With an object of the receiver's class made just as that is, or alike in one part."""
        for index in self.peers:
            other = arguments[index]
            own = arguments[: len(other)]
            alike = (replaced(other, place, part) for place, part in enumerate(own))
            yield from (replaced(arguments, index, peer) for peer in (own, *alike))

    def _after_histories(self, own: list[Inputs]) -> list[Inputs]:
        receiver, chance = self.receiver, random.Random(0)
        if not receiver or not receiver.changers:
            return []
        found = []
        for history in receiver.histories:
            state = receiver.state_of(history)
            there = list(scalars_in([history.items, [call[1:] for call in history.calls]]))
            there = [scalar for scalar in there if type(scalar) in (int, float, str)]
            given = chance.choice(own)
            # Chance seldom gives a call about something that is there.
            alike = [scalar for scalar in there if given and type(scalar) is type(given[0])]
            first = self.shapes[self.own[0]] if self.own else None
            if first and first.kind == "one of":
                alike = [scalar for scalar in alike if scalar in first.values]
            found.append((*state, *given, history.calls))
            if alike:
                found.append((*state, chance.choice(alike), *given[1:], history.calls))
            if self.target.accepted and not self.objects:
                given = chance.choice(self.target.accepted)
                found.append((*state, *given, history.calls))
            if places := self._places_in(history):
                place = chance.choice(places)
                named = zip(self.target.parameters, given, strict=True)
                found.append((*state, *(place.get(n, value) for n, value in named), history.calls))
        return found

    def _places_in(self, history: History) -> list[dict[str, Any]]:
        """The builder's arguments by name, if it takes several of them to say which is meant."""
        builder = self.receiver.builder if self.receiver else None
        mine = self.target.parameters
        theirs = builder.parameters if builder else {}
        shared = [name for name in theirs if mine.get(name) == theirs[name]]
        if len(shared) < 2:
            return []
        named = (dict(zip(theirs, item, strict=True)) for item in history.items)
        return [{name: arguments[name] for name in shared} for arguments in named]


def _few_of(shapes: Mapping[str, Shape]) -> list[Any]:
    """Values that both of two parameters may have."""
    first, second = shapes.values()
    return [value for value in first.values if value in second.values][:4]


def _slightly_other(part: Any, other: Any) -> list[Any]:
    """`other` is of the same shape. Of a list, one end is enough to change."""
    if type(part) is not list or type(other) is not list:
        return [other]
    ends = [
        variant
        for item in other[:1]
        for variant in ([item, *part[1:]], [*part[:-1], item], [*part, item])
    ]
    return [*ends, part[:-1], part[::-1]]


def _ordered(candidates: list[Inputs]) -> list[Inputs]:
    return sorted({literal(candidate): candidate for candidate in candidates}.values(), key=size_of)


def _thinned(candidates: list[Inputs], most: int) -> list[Inputs]:
    """The smallest half, and an even spread of the rest."""
    ordered = _ordered(candidates)
    rest = ordered[most // 2 :]
    return ordered[: most // 2] + rest[:: -(-len(rest) // (most // 2)) or 1]
