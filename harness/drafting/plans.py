"""The script of one criterion's cases: its parameters, its lines, and the inputs to try."""

import builtins
import keyword
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harness.drafting.inputs import Inputs, drawn, rearrangements, replaced, size_of, strategy_for
from harness.drafting.shapes import Shape, fewer_texts, positive
from harness.drafting.targets import Target
from harness.explain.values import literal

DRAWN, MAX_CANDIDATES, MAX_OTHER_CALLS = 150, 700, 3
LARGER = (30, 100, 1000)
ITEMS, CALLS = "items", "calls"
_RESERVED = ("case", "look", "raises", "run", "method", "given", "value", ITEMS, CALLS)


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).strip("_").lower()


@dataclass
class ClassPlan:
    """How a case makes an object of one class, and looks at it."""

    name: str
    constructor: Target | None
    methods: list[Target]
    is_fixed: bool  # The starter fixes its attributes, so it can be looked at whole.
    observers: list[str] = field(default_factory=list)  # Otherwise: expressions that never raise.
    builder: Target | None = None

    def __post_init__(self) -> None:
        for method in self.methods if self.changers else ():
            method.parameters = {n: fewer_texts(one) for n, one in method.parameters.items()}
        takers = [one for one in self.changers if one.parameters]
        # The likeliest way to fill it comes first.
        likely = re.compile("append|add|push|enqueue|put|insert|deposit|record|set")
        takers.sort(
            key=lambda one: (not likely.search(one.node.name), one.removes, len(one.parameters))
        )
        self.builder = next(iter(takers), None)
        self.variable = snake(self.name)
        if self.variable in (*keyword.kwlist, *_RESERVED, *dir(builtins)):
            self.variable = f"the_{self.variable}"

    @property
    def changers(self) -> list[Target]:
        return [one for one in self.methods if one.changes_state and not one.unknown]

    @property
    def made_from(self) -> dict[str, Shape]:
        """What an object that changes starts with is a size or an amount, and so above zero."""
        shapes = self.constructor.parameters if self.constructor else {}
        return {name: positive(one) if self.changers else one for name, one in shapes.items()}

    @property
    def item_shape(self) -> Shape | None:
        parts = tuple(self.builder.parameters.values()) if self.builder else ()
        return parts[0] if len(parts) == 1 else Shape("tuple", parts) if parts else None

    def making(self, arguments: list[str]) -> str:
        return self.constructor.call("", arguments) if self.constructor else f"{self.name}()"

    def helpers(self) -> Iterator[list[str]]:
        it = self.variable
        if self.builder:
            names = [_free(name, [it]) for name in self.made_from]
            parts = [_free(name, [it, *names]) for name in self.builder.parameters]
            yield [
                f"def {it}_with({', '.join([*names, ITEMS])}):",
                f"    {it} = {self.making(names)}",
                f"    for {', '.join(parts)} in {ITEMS}:",
                f"        {self.builder.call(it, parts)}",
                f"    return {it}",
            ]
        if self.observers and not self.is_fixed:
            yield [f"def look_at_{it}({it}):", *(f"    look({one})" for one in self.observers)]

    def looking(self, text: str) -> list[str]:
        if self.is_fixed:
            return [f"look({text})"]
        return [f"look_at_{self.variable}({text})"] if self.observers else []


def _free(name: str, taken: Sequence[str]) -> str:
    """The name, or one like it that hides nothing which a case uses."""
    return _free(f"new_{name}", taken) if name in (*_RESERVED, *taken) else name


@dataclass
class Plan:
    """Its cases take a value for each of `shapes`, and last a list of other calls to make first."""

    target: Target
    owner: ClassPlan | None
    classes: dict[str, ClassPlan]
    # What the reference turns out to do, and so what is looked at.
    has_answer: bool = True
    answer_class: str = ""  # Set if the answer is an object that cannot be looked at whole.
    changed: Sequence[str] = ()  # Arguments that a function with no answer changes.

    def __post_init__(self) -> None:
        owner, self.shapes = self.owner, dict[str, Shape]()
        taken = [*self.classes, self.target.name, *([owner.variable] if owner else [])]
        # The class whose object a case builds, to make the call on.
        self._receiver = receiver = owner if self.target.needs_object else None
        if receiver:
            self.shapes = {_free(name, taken): one for name, one in receiver.made_from.items()}
            if receiver.item_shape:
                self.shapes[ITEMS] = Shape("list", (receiver.item_shape,))
        self._making = list(self.shapes)
        for name, shape in self.target.parameters.items():
            plain = name if name == ITEMS and not owner else _free(name, [*taken, *self.shapes])
            self.shapes[plain] = shape
        self.own = list(self.shapes)[len(self._making) :]

    def lines(self, with_calls: bool = False, raising: bool = False) -> tuple[list[str], int]:
        """The body of a case, and which of its lines makes the call."""
        receiver, lines = self._receiver, list[str]()
        it = self.owner.variable if self.owner else ""
        call, after = self.target.call(it, self.own), [f"look({one})" for one in self.changed]
        if receiver:
            filled = f"{it}_with({', '.join(self._making)})"
            lines = [f"{it} = {filled if receiver.builder else receiver.making(self._making)}"]
            if with_calls:
                lines += [f"for method, *given in {CALLS}:", f"    getattr({it}, method)(*given)"]
            if self.target.changes_state or receiver.is_fixed:
                after += receiver.looking(it)
        if raising:
            return [*lines, "with raises():", f"    {call}"], len(lines) + 1
        if self.answer_class:
            answer = self.classes.get(self.answer_class)
            seen = answer.looking(call) if answer else []
            return [*lines, *(seen or [f"look({call} is None)"]), *after], len(lines)
        return [*lines, f"look({call})" if self.has_answer else call, *after], len(lines)

    def enlarged(self, arguments: Inputs) -> Iterator[Inputs]:
        """With one of its own numbers made larger: a cap or a band may lie far out."""
        for index, (name, shape) in enumerate(self.shapes.items()):
            kind = type(arguments[index])  # An author's example may not be of its shape.
            if name in self.own and shape.kind in ("int", "float") and kind in (int, float):
                yield from (replaced(arguments, index, kind(larger)) for larger in LARGER)

    def candidates(self) -> list[Inputs]:
        """Small to large, and those with other calls after those without."""
        from hypothesis import strategies

        target, owner, shapes = self.target, self.owner, list(self.shapes.values())
        constants = [c for one in (owner.methods if owner else [target]) for c in one.constants]
        whole = strategies.tuples(*(strategy_for(shape, constants) for shape in shapes))
        plain = drawn(whole, DRAWN) + (target.examples if len(self.own) == len(shapes) else [])
        plain += [near for one in plain for near in rearrangements(one, shapes)]
        found = _thinned([(*one, []) for one in plain], MAX_CANDIDATES)
        others = [
            strategies.tuples(
                strategies.just(one.node.name),
                *(strategy_for(shape, constants) for shape in one.parameters.values()),
            )
            for one in (self._receiver.changers if self._receiver else ())
            if all(shape.kind != "object" for shape in one.parameters.values())
        ]
        if len(others) > (1 if owner and owner.builder else 0):
            call = strategies.one_of(others)
            calls = strategies.lists(call, min_size=1, max_size=MAX_OTHER_CALLS)
            pairs = drawn(strategies.tuples(whole, calls), DRAWN)
            longer = [
                (*near, _matching(made, near))
                for one, made in pairs
                for near in [one, *rearrangements(one, shapes)][:3]
            ]
            longer += [(*one, made) for one, made in pairs]
            found += _thinned(longer, MAX_CANDIDATES // 2)
        return found


def _matching(calls: list[Inputs], arguments: Inputs) -> list[Inputs]:
    """The calls, each about something that is there: chance seldom gives three that agree."""
    items = [item for one in arguments if type(one) is list for item in one]
    parts = [part for item in items[:1] for part in (item if type(item) is tuple else [item])]
    known = [*parts, *arguments]
    return [
        (name, next((one for one in known if type(one) is type(given[0])), given[0]), *given[1:])
        if given
        else (name,)
        for name, *given in calls
    ]


def _thinned(candidates: list[Inputs], most: int) -> list[Inputs]:
    """The smallest half, and an even spread of the rest."""
    ordered = sorted({literal(one): one for one in candidates}.values(), key=size_of)
    rest = ordered[most // 2 :]
    return ordered[: most // 2] + rest[:: -(-len(rest) // (most // 2)) or 1]
