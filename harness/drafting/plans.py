"""The script of one criterion's cases: its parameters, its lines, and the inputs to try."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from harness.drafting.classes import ITEMS, ClassPlan, free_name
from harness.drafting.inputs import Inputs, drawn_for, rearrangements, replaced, size_of
from harness.drafting.targets import Target
from harness.explain.values import literal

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

    def __post_init__(self) -> None:
        owner = self.owner
        taken = [*self.classes, self.target.name, *([owner.variable] if owner else [])]
        # The class whose object a case builds, to make the call on.
        self.receiver = owner if self.target.needs_object else None
        self.shapes = dict(self.receiver.state_shapes) if self.receiver else {}
        self._making = list(self.shapes)
        for name, shape in self.target.parameters.items():
            is_plain = name == ITEMS and not owner
            kind = self.classes.get(shape.values[0]) if shape.kind == "object" else None
            usual = replace(shape, parts=tuple(kind.state_shapes.values())) if kind else shape
            self.shapes[name if is_plain else free_name(name, [*taken, *self.shapes])] = usual
        self.own = list(self.shapes)[len(self._making) :]
        # The arguments that are objects of the reference's classes, with those classes' names.
        self.objects = {
            name: self.shapes[name].values[0]
            for name in self.own
            if self.shapes[name].kind == "object"
        }
        self.call = self.target.call(owner.variable if owner else "", self.own, are_made=True)
        self.has_answer &= not self.target.is_setter

    def set_up(self, with_calls: bool) -> list[str]:
        lines = [self.receiver.building(self._making)] if self.receiver else []
        if self.receiver and with_calls and not self.is_followed:
            lines += self.receiver.calling()
        for name, kind in self.objects.items():
            lines.append(
                f"{name} = {self.classes[kind].maker if kind in self.classes else kind}(*{name})"
            )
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
        after = [f"look({one})" for one in self.changed]
        if receiver and with_calls and self.is_followed:
            after += receiver.calling()
        if may_change or (receiver and receiver.is_fixed):
            after += self.looking_at_objects()
        return [*lines, self.looking_at_call(), *after], len(lines)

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
        later = self._after_histories([one[len(self._making) :] for one in first])
        if self.is_followed:
            return _thinned([one for one in later if one[-1]], MAX_CANDIDATES // 2)
        plain = first + (target.examples if len(self.own) == len(shapes) else [])
        plain += [near for one in plain for near in rearrangements(one, shapes)]
        plain += [near for one in first for near in self._with_likenesses(one)]
        every = [*((*one, []) for one in plain), *later]
        most = MAX_CANDIDATES // 2 if self.receiver else MAX_CANDIDATES
        without = _thinned([one for one in every if not one[-1]], most)
        return without + _thinned([one for one in every if one[-1]], most)

    def _with_likenesses(self, arguments: Inputs) -> Iterator[Inputs]:
        """With an object of the receiver's class made just as that is, or alike in one part."""
        for index, name in enumerate(self.shapes):
            if self.receiver and self.objects.get(name) == self.receiver.name:
                other = arguments[index]
                own = arguments[: len(other)]
                alike = (replaced(other, place, part) for place, part in enumerate(own))
                yield from (replaced(arguments, index, one) for one in (own, *alike))

    def _after_histories(self, own: list[Inputs]) -> list[Inputs]:
        receiver, chance = self.receiver, random.Random(0)
        if not receiver or not receiver.changers:
            return []
        found = []
        for history in receiver.histories:
            state = receiver.state_of(history)
            there = list(_scalars_in([history.items, [call[1:] for call in history.calls]]))
            given = chance.choice(own)
            # Chance seldom gives a call about something that is there.
            alike = [one for one in there if given and type(one) is type(given[0])]
            first = self.shapes[self.own[0]] if self.own else None
            if first and first.kind == "one of":
                alike = [one for one in alike if one in first.values]
            found.append((*state, *given, history.calls))
            if alike:
                found.append((*state, chance.choice(alike), *given[1:], history.calls))
        return found


def _scalars_in(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        yield from (one for part in value for one in _scalars_in(part))
    elif type(value) in (int, float, str):
        yield value


def _thinned(candidates: list[Inputs], most: int) -> list[Inputs]:
    """The smallest half, and an even spread of the rest."""
    ordered = sorted({literal(one): one for one in candidates}.values(), key=size_of)
    rest = ordered[most // 2 :]
    return ordered[: most // 2] + rest[:: -(-len(rest) // (most // 2)) or 1]
