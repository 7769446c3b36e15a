"""How a case makes an object of one class, brings it to some state, and looks at it."""

import builtins
import keyword
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.drafting.inputs import Inputs
from harness.drafting.shapes import Shape, fewer_texts, positive
from harness.drafting.targets import Target

ITEMS, CALLS = "items", "calls"
_RESERVED = ("case", "look", "raises", "run", "method", "given", "value", "answer", ITEMS, CALLS)
# Texts that are tried only where the model answer tidies its own in these ways.
_UNTIDY: dict[Callable[[Sequence[str]], str], tuple[str, ...]] = {
    lambda texts: texts[0].swapcase(): ("lower", "upper", "casefold", "title"),
    lambda texts: f" {texts[1]}  {texts[0]}": ("split", "strip"),
}
_FILLS = re.compile("append|add|push|enqueue|put|insert|deposit|record")


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).strip("_").lower()


def free_name(name: str, taken: Sequence[str]) -> str:
    """The name, or one like it that hides nothing which a case uses."""
    return free_name(f"new_{name}", taken) if name in (*_RESERVED, *taken) else name


class History(NamedTuple):
    """A way to one state of an object, every step of which the reference accepts."""

    made_from: Inputs
    items: list[Any]  # Each is given to the builder.
    calls: list[Inputs]  # Then these: a method's name, and its arguments.


@dataclass
class ClassPlan:
    name: str
    constructor: Target | None
    methods: list[Target]
    is_fixed: bool  # The starter fixes its attributes, so it can be looked at whole.
    looks: list[str] = field(default_factory=list)  # Otherwise: lines that use its methods.
    histories: list[History] = field(default_factory=list)
    greatest: Inputs = ()  # What it may be made from at most, if its own constants tell: 23:59.

    def __post_init__(self) -> None:
        self.variable = snake_case(self.name)
        if self.variable in (*keyword.kwlist, *_RESERVED, *dir(builtins)):
            self.variable = f"the_{self.variable}"

    @property
    def changers(self) -> list[Target]:
        return [method for method in self.methods if method.changes_state and not method.unknown]

    @property
    def builder(self) -> Target | None:
        """The likeliest way to fill it."""
        return min(
            (method for method in self.changers if method.parameters),
            key=lambda method: (
                not _FILLS.search(method.node.name),
                method.takes_objects,
                not method.changes_new,
                method.removes,
                "set" not in method.node.name and not method.is_setter,
                len(method.parameters),
            ),
            default=None,
        )

    @property
    def steps(self) -> list[Target]:
        """The changers whose calls can be written as data. The builder alone needs none."""
        plain = [method for method in self.changers if not method.takes_objects]
        return plain if any(method is not self.builder for method in plain) else []

    @property
    def made_from(self) -> dict[str, Shape]:
        """What an object that changes starts with is a size or an amount, and so above zero."""
        shapes = self.constructor.parameters if self.constructor else {}
        if not self.constructor or not self.changers:
            return shapes
        constants = [*self.constructor.constants, *self.constants]
        return {name: positive(shape, constants) for name, shape in shapes.items()}

    @property
    def item_shape(self) -> Shape | None:
        parts = tuple(self.builder.parameters.values()) if self.builder else ()
        return parts[0] if len(parts) == 1 else Shape("tuple", parts) if parts else None

    @property
    def constants(self) -> list[Any]:
        return [constant for method in self.methods for constant in method.constants]

    @property
    def state_shapes(self) -> dict[str, Shape]:
        """The parameters that `building` takes."""
        shapes = {free_name(name, [self.variable]): shape for name, shape in self.made_from.items()}
        return shapes | ({ITEMS: Shape("list", (self.item_shape,))} if self.item_shape else {})

    def state_of(self, history: History) -> Inputs:
        """The values of `state_shapes`."""
        return (*history.made_from, *([history.items] if self.builder else []))

    def use_fewer_texts(self) -> None:
        called = {name for method in self.methods for name in method.mentions}
        untidy = [spoil for spoil, tidiers in _UNTIDY.items() if called.intersection(tidiers)]
        for method in self.methods if self.changers else ():
            method.parameters = {
                n: fewer_texts(shape, untidy) for n, shape in method.parameters.items()
            }

    def making(self, arguments: Sequence[str]) -> str:
        return self.constructor.call("", arguments) if self.constructor else f"{self.name}()"

    def building(self, arguments: Sequence[str]) -> str:
        it = self.variable
        made = f"{it}_with({', '.join(arguments)})" if self.builder else self.making(arguments)
        return f"{it} = {made}"

    @property
    def maker(self) -> str:
        """What is called with the values of `state_shapes`."""
        return f"{self.variable}_with" if self.builder else self.name

    def filling(self, taken: Sequence[str]) -> list[str]:
        if not self.builder:
            return []
        parts = [free_name(name, [self.variable, *taken]) for name in self.builder.parameters]
        call = self.builder.call(self.variable, parts)
        return [f"for {', '.join(parts)} in {ITEMS}:", f"    {call}"]

    def calling(self) -> list[str]:
        return [f"make_calls({self.variable}, {CALLS})"]

    def looking(self, text: str) -> list[str]:
        """It may empty the object, so nothing is done with that afterwards."""
        if self.is_fixed:
            return [f"look({text})"]
        return [f"look_at_{self.variable}({text})"] if self.looks else []

    def helpers(self) -> Iterator[list[str]]:
        it = self.variable
        if self.builder:
            names = list(self.state_shapes)
            body = [f"{it} = {self.making(names[:-1])}", *self.filling(names), f"return {it}"]
            yield [f"def {it}_with({', '.join(names)}):", *indented(body)]
        if self.looks:
            yield [f"def look_at_{it}({it}):", *indented(self.looks)]


def indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]
