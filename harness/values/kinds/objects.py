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
        """With its attributes, but not the objects that they hold."""
        if UNFIXED in value.attributes or depth > MAX_DEPTH_SHOWN:
            return f"a {value.kind}"
        plain = {
            name: held for name, held in value.attributes.items() if not isinstance(held, Instance)
        }
        plain = {name: held for name, held in plain.items() if held is not None} or plain
        parts = (f"{unmangled(name).lstrip('_')}={show_part(held)}" for name, held in plain.items())
        return f"{value.kind}({', '.join(parts)})"

    def parts(self, value: Instance) -> dict[Attribute, Any]:
        return {Attribute(name): held for name, held in value.attributes.items()}

    def part(self, value: Instance, step: Any) -> Any:
        return value.attributes[step]
