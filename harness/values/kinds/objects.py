"""Objects, by their class's name and their attributes.

They go in a table, numbered as they are met, so that two linked structures have equal snapshots
exactly when they have the same shape.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer

# The one attribute of an object whose class has none that the starter fixes.
UNFIXED = "(attributes of its own)"
MAX_DEPTH_SHOWN = 2


@dataclass(eq=False)
class Instance:
    """An object: its class's name, and the attributes that are compared."""

    kind: str
    attributes: dict[str, Any] = field(default_factory=dict)

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("attributes", ()):
            raise AttributeError(name)
        return self.attributes[name]


class Attribute(str):
    """A step of a path that is `.name`, where any other is `[key]`."""


def unmangled(text: str) -> str:
    return re.sub(r"\b_[A-Z]\w*?__(?=\w)", "__", text)


def is_series(value: Any) -> bool:
    """Whether it stands for an iterator, a deque or the like, whose `items` were listed."""
    is_listed = isinstance(value, Instance) and type(value.attributes.get("items")) is list
    return is_listed and len(value.attributes) == 1 and value.kind.islower()


def shown_attributes(value: Instance) -> dict[str, str]:
    """The name of each that holds no object, by the word that is shown for it."""
    plain = [name for name, held in value.attributes.items() if not isinstance(held, Instance)]
    plain = [name for name in plain if value.attributes[name] is not None] or plain
    return {unmangled(name).lstrip("_"): name for name in plain}


class Objects(Kind):
    types = (Instance,)
    tags = ("object",)
    has_identity = True

    def take(self, value: Instance, taker: Taker) -> Snapshot:
        return taker.link(value, value.kind, value.attributes)

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Any:
        return thawer.objects[body]

    def same(self, expected: Instance, got: Instance, matching: Matching) -> bool:
        if id(expected) in matching.partners or id(got) in matching.taken:
            return matching.partners.get(id(expected)) is got
        matching.partners[id(expected)] = got
        matching.taken.add(id(got))
        matching.waiting.append((expected.attributes, got.attributes))
        return expected.kind == got.kind

    def show(self, value: Instance, show_part: Callable[[Any], str], depth: int) -> str:
        if UNFIXED in value.attributes or depth > MAX_DEPTH_SHOWN:
            return f"a {value.kind}"
        names = shown_attributes(value)
        parts = (f"{word}={show_part(value.attributes[name])}" for word, name in names.items())
        return f"{value.kind}({', '.join(parts)})"

    def parts(self, value: Instance) -> dict[Attribute, Any]:
        return {Attribute(name): held for name, held in value.attributes.items()}

    def part(self, value: Instance, step: Any) -> Any:
        return value.attributes[step]
