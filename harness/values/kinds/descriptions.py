"""Values that names tell apart, such as functions and enums, and words in place of a value."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from harness.values.kind import Kind, Snapshot, Taker, Thawer


@dataclass(frozen=True)
class Other:
    """A value that is known by a description, such as "`f` itself, not called"."""

    text: str
    uncalled: str = ""  # The name of the function or class that it is.

    @property
    def snapshot(self) -> Snapshot:
        return {"not called": self.uncalled} if self.uncalled else {"other": self.text}


NOTHING, TOO_LARGE = Other("nothing"), Other("something too large to compare")
_CALLABLES = (FunctionType, MethodType, BuiltinFunctionType, type)


def _not_called(name: str) -> Other:
    return Other(f"`{name}` itself, not called", name)


class Descriptions(Kind):
    types = (Other,)
    tags = ("other", "not called")

    def claims(self, value: Any) -> bool:
        if isinstance(value, Enum):
            return not isinstance(value, tuple | list | dict | set | frozenset)
        return isinstance(value, (*_CALLABLES, ModuleType))

    def take(self, value: Any, taker: Taker) -> Snapshot:
        if isinstance(value, Enum):
            value = Other(f"{type(value).__name__}.{value.name}")
        elif isinstance(value, ModuleType):
            value = Other(f"the module {value.__name__}")
        elif isinstance(value, _CALLABLES):
            value = _not_called(value.__name__)
        return value.snapshot

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Other:
        if type(body) is not str:
            raise TypeError
        return Other(body) if tag == "other" else _not_called(body)

    def show(self, value: Other, show_part: Callable[[Any], str], depth: int) -> str:
        return value.text
