"""Where the members that the assignment names are to be found in the student's classes."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import wraps
from types import FunctionType
from typing import Any

PUBLIC_CUTOFF = 0.55  # A short form, such as "get3" for "getThree", is about this close.
PRIVATE_CUTOFF = 0.75  # A private name is more likely a helper, so it must be closer.


class Members:
    def __init__(
        self, wanted: Mapping[str, int], set_aside: Collection[str], entered: dict[str, None]
    ) -> None:
        self._wanted = wanted  # Each "Class.member", with its number of parameters.
        self._set_aside = set_aside
        self._entered = entered
        self.classes: dict[str, type] = {}
        self.own: dict[str, Any] = {}  # The student's versions, whatever has been put over them.
        self.survey: dict[str, str] = {}  # "at Class.function", "misspelled name" or "missing".
        self._misspelled: dict[str, str] = {}
        self._by_function: dict[str, list[str]] = {}
        self._untraceable: list[str] = []

    def adopt(self, class_name: str, cls: type) -> None:
        self.classes[class_name] = cls
        names = [member.split(".")[1] for member in self.of(class_name)]
        defined = {
            name: value for base in cls.__mro__[-2::-1] for name, value in vars(base).items()
        }
        added = [n for n in defined if n not in names and isinstance(defined[n], FunctionType)]
        for name in names:
            member = f"{class_name}.{name}"
            spelling: str | None = name
            if name not in defined:
                alike = [
                    n for n in added if defined[n].__code__.co_argcount == self._wanted[member]
                ]
                spelling = _misspelling_of(
                    name, class_name, alike * (member not in self._set_aside)
                )
            if spelling is None:
                self._stand_in_for(member)
                continue
            value = self.own[member] = defined[spelling]
            function = getattr(value, "__qualname__", member)
            self.survey[member] = f"at {function}"
            if spelling != name:
                # Its callers lose nothing, whichever spelling they use.
                self._misspelled[member] = spelling
                self.survey[member] = f"misspelled {function}"
                setattr(cls, name, value)
            if isinstance(value, FunctionType) and "__entered__" in value.__code__.co_names:
                for known_as in {member, function}:
                    self._by_function.setdefault(known_as, []).append(member)
                if value.__code__.co_argcount != self._wanted[member]:
                    self.replace(member, _noting(member, value, self._entered))
            else:
                self._untraceable.append(member)

    def of(self, class_name: str) -> list[str]:
        return [member for member in self._wanted if member.startswith(class_name + ".")]

    def current(self, member: str) -> Any:
        class_name, name = member.split(".")
        return getattr(self.classes[class_name], name)

    def replace(self, member: str, value: Any) -> None:
        class_name, name = member.split(".")
        for spelling in {name, self._misspelled.get(member, name)}:
            setattr(self.classes[class_name], spelling, value)

    def touched(self) -> list[str]:
        """The members that have run, and those for which that cannot be told."""
        ran = [member for name in self._entered for member in self._by_function.get(name, ())]
        return ran + self._untraceable

    def _stand_in_for(self, member: str) -> None:
        self.survey[member] = "missing"
        name = member.split(".")[1]
        if name.startswith("__") or name.isupper():
            # Python has its own ways round a missing special method, and they must stay open.
            self._untraceable.append(member)
        else:
            self._by_function[member] = [member]
            self.replace(member, _absent(member, self._entered))


def _absent(member: str, entered: dict[str, None]) -> Callable[..., None]:
    def call(*_: object, **__: object) -> None:
        entered[member] = None
        raise AttributeError("'{}' object has no attribute '{}'".format(*member.split(".")))

    return call


def _noting(member: str, function: FunctionType, entered: dict[str, None]) -> Callable[..., Any]:
    """A call that its parameters do not fit fails before the function can note that it ran."""

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        entered[member] = None
        return function(*arguments, **keywords)

    return call


def bare_name(name: str, class_name: str) -> str:
    """A name without mangling, underscores or capitals."""
    return name.removeprefix(f"_{class_name}__").replace("_", "").lower()


def _misspelling_of(name: str, class_name: str, added: Iterable[str]) -> str | None:
    """Which of the methods that a student added was meant to be the missing `name`."""
    from difflib import SequenceMatcher

    def likeness(other: str) -> float:
        ratio = SequenceMatcher(None, bare_name(name, ""), bare_name(other, class_name)).ratio()
        return ratio - (PRIVATE_CUTOFF if other.startswith("_") else PUBLIC_CUTOFF)

    best = max(added, key=likeness, default=None)
    return best if best and likeness(best) >= 0 else None
