"""Where the members that the assignment names are in the student's modules, and replacing them."""

import builtins
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from types import FunctionType, ModuleType
from typing import Any

from harness.model.required_interface import (
    RequiredInterface,
    bare_name,
    mangled,
    usage_with_helpers,
)
from harness.sandbox.protocol import Job
from harness.sandbox.worker.member_forms import TwoWayMember

PUBLIC_CUTOFF = 0.55  # A short form, such as "get3" for "getThree", is about this close.
PRIVATE_CUTOFF = 0.75  # A private name is more likely a helper, so it must be closer.
FOUND, MISSPELLED, MISSING = "found", "misspelled", "missing"
# A plain attribute where the handout has a property; and the forms that a caller cannot use.
PLAIN, NOT_PROPERTY, NOT_METHOD, HIDDEN = "plain", "not a property", "not a method", "hidden"

Around = Callable[..., Any]  # Takes what it replaces, then that one's arguments.


class AbsentMark:
    """On the error that a missing member raises, which `raises()` must not take for an answer."""


_AbsentError = type("AttributeError", (builtins.AttributeError, AbsentMark), {})


class Members:
    def __init__(self, interface: RequiredInterface, job: Job, entered: dict[str, None]) -> None:
        self._interface, self._job, self._entered = interface, job, entered
        self.classes: dict[str, type] = {}
        self.own: dict[str, Any] = {}  # The student's versions, whatever has replaced them.
        self.survey: dict[str, tuple[str, str]] = {}  # Each one's state, and its function's name.
        self._places: dict[str, tuple[Any, set[str]]] = {}  # Its owner, and its names there.
        self._by_function: dict[str, set[str]] = {}
        self.untraceable: set[str] = set()  # Whether these have run cannot be told.
        self._set_anywhere = {name for usage in job.usages.values() for name in usage.sets}

    def adopt(self, module: ModuleType, name: str) -> None:
        """Take in the class or function that `module` has, or should have, under this name."""
        owner: Any = module
        defined = dict(vars(module))
        if name in self._interface.classes:
            if not isinstance(defined.get(name), type):
                setattr(module, name, type(name, (), {}))
            owner = self.classes[name] = getattr(module, name)
            defined = {n: v for base in owner.__mro__[-2::-1] for n, v in vars(base).items()}
            if "__new__" in defined:  # As in a named tuple, which needs no `__init__`.
                defined.setdefault("__init__", object.__init__)
            is_spare = f"{name}.__repr__" not in self._interface.members
            if is_spare and _is_instrumented(defined.get("__repr__")):  # `str` falls back on it.
                defined.setdefault("__str__", defined["__repr__"])
        for member in self._interface.members_of(name):
            self._adopt_member(member, owner, defined)
        for function, parameters in self._interface.keywords.items():
            owner_name, _, own_name = function.rpartition(".")
            if (owner_name or own_name) == name and own_name in defined:
                self._accept_keywords(function, defined[own_name], parameters)

    def _adopt_member(self, member: str, owner: Any, defined: dict[str, Any]) -> None:
        class_name, _, name = member.rpartition(".")
        name, parameters = mangled(name, class_name), self._interface.members[member].parameters
        is_held = bool(class_name and parameters) and self._is_held(member, owner, name)
        spelling = name if name in defined or is_held else self._misspelling(member, defined)
        if spelling is None and name == "__init__" and self._needs_no_constructor(member):
            spelling, defined = name, {name: object.__init__}
        self._places[member] = owner, {name, spelling or name}
        self._by_function.setdefault(member, set()).add(member)
        self.untraceable.discard(member)
        if spelling is None:
            self.survey[member] = MISSING, ""
            if name.startswith("__") or parameters is None:
                # Python has its own ways round a missing special method, and they must stay open.
                self.untraceable.add(member)
            else:
                absent = as_function(partial(self._absent, member))
                is_property = self._interface.members[member].is_property
                self.put(member, property(absent, absent) if is_property else absent)
            return
        value = self.own[member] = defined.get(spelling)
        function = function_in(value)
        known_as = function.__qualname__ if function else member
        self.survey[member] = FOUND if spelling == name else MISSPELLED, known_as
        self._by_function.setdefault(known_as, set()).add(member)
        if class_name and parameters and (form := self._other_form(member, value, is_held)):
            self.survey[member] = form, known_as
            if form != PLAIN:
                is_property = form == NOT_PROPERTY
                self.put(member, TwoWayMember(spelling, value, is_property, self._job.codes))
            return
        if spelling != name:
            self.put(member, value)  # Its callers lose nothing, whichever spelling they use.
        if not function or not _is_instrumented(function):
            self.untraceable.add(member)
        elif function.__code__.co_argcount != len(parameters or ()):
            # A call that its parameters do not fit fails before it can note that it ran.
            self.intercept(member, partial(self._noting, member))

    def _is_held(self, member: str, cls: type, name: str) -> bool:
        """Whether its objects keep a value under this name. For a method's: from the start."""
        fields = (*getattr(cls, "__dataclass_fields__", ()), *getattr(cls, "_fields", ()))
        if name in fields or name not in self._set_anywhere:
            return name in fields
        usages, members = self._job.usages, self._interface.members
        classes = [base.__name__ for base in cls.__mro__]
        setters = [method for method in usages if method.partition(".")[0] in classes]
        if not members[member].is_property:
            setters = [setter for setter in setters if setter.endswith("init__")]
        return any(name in usage_with_helpers(setter, usages, ()).sets for setter in setters)

    def _needs_no_constructor(self, member: str) -> bool:
        """Values that the class itself holds may do as well, and the cases will tell."""
        is_free = member.partition(".")[0] not in self._interface.attributes
        return is_free and member not in self._job.set_aside and not self._takes_arguments(member)

    def _takes_arguments(self, member: str) -> bool:
        return len(self._interface.members[member].parameters or ()) > 1

    def _other_form(self, member: str, value: Any, is_held: bool) -> str:
        is_method = isinstance(value, FunctionType)
        if self._interface.members[member].is_property:
            if is_method and not is_held:
                return NOT_PROPERTY
            return "" if isinstance(value, property | cached_property) else PLAIN
        if is_held and is_method and not self._takes_arguments(member):
            return HIDDEN
        return NOT_METHOD if isinstance(value, property) or (is_held and not value) else ""

    def _misspelling(self, member: str, defined: dict[str, Any]) -> str | None:
        """Which of the functions that the student added was meant to be the missing one."""
        prefix, _, name = member.rpartition(".")
        count = len(self._interface.members[member].parameters or ())
        added = [
            other
            for other, value in defined.items()
            if isinstance(value, FunctionType | property) and len(parameters_of(value)) == count
            if f"{prefix}.{other}".lstrip(".") not in self._interface.members
        ]
        return None if member in self._job.set_aside else _most_alike(name, added)

    def _accept_keywords(self, name: str, value: Any, parameters: tuple[str, ...]) -> None:
        """Parameters may be renamed, even where a case names them."""
        own = parameters_of(value)
        spellings = {
            theirs: mine
            for theirs, mine in zip(parameters, own, strict=False)
            if theirs not in own and mine not in parameters
        }

        def respelled(call: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
            return call(*arguments, **{spellings.get(k, k): v for k, v in keywords.items()})

        if spellings:
            self.intercept(name, respelled)

    def put(self, member: str, value: Any) -> None:
        owner, names = self._places[member]
        for name in names:
            setattr(owner, name, value)

    def intercept(self, member: str, around: Around) -> None:
        """The one way in which a function is wrapped, whether by the engine or by a hook."""
        class_name, _, name = member.rpartition(".")
        if class_name in self.classes:  # It may be a method of the student's own.
            self._places.setdefault(member, (self.classes[class_name], {name}))
        owner, names = self._places[member]
        found = (vars(base) for base in getattr(owner, "__mro__", [owner])[:-1] or [owner])
        name = min(names)
        current = next((held[name] for held in found if name in held), None)
        if current is not None:
            self.put(member, rewrapped(current, lambda call: partial(around, call)))

    def known_as(self, function: str) -> Iterable[str]:
        """The members that are this function."""
        return self._by_function.get(function, ())

    def _noting(self, member: str, call: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
        self._entered[member] = None
        return call(*given, **named)

    def _absent(self, member: str, /, *_: object, **__: object) -> None:
        self._entered[member] = None
        owner, _dot, name = member.rpartition(".")
        raise _AbsentError(
            f"'{owner}' object has no attribute '{name}'" if owner else f"there is no '{name}'"
        )


def function_in(value: Any) -> FunctionType | None:
    """The plain function behind a method of any kind."""
    value = value.func if isinstance(value, cached_property) else value
    value = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
    value = getattr(value, "__wrapped__", value)
    return value if isinstance(value, FunctionType) else None


def _is_instrumented(value: Any) -> bool:
    """Whether the student wrote it, and not a library such as `dataclasses`."""
    function = function_in(value)
    return function is not None and "__entered__" in function.__code__.co_names


def parameters_of(value: Any) -> tuple[str, ...]:
    function = function_in(value)
    return function.__code__.co_varnames[: function.__code__.co_argcount] if function else ()


def rewrapped(value: Any, wrap: Callable[[Any], Callable[..., Any]]) -> Any:
    """The same kind of method, round `wrap` of its function. A constant is left as it is."""
    if isinstance(value, property):
        return property(wrap(value.fget), value.fset, value.fdel)
    if isinstance(value, staticmethod | classmethod):
        return type(value)(wrap(value.__func__))
    return as_function(wrap(value)) if callable(value) else value


def as_function(call: Callable[..., Any]) -> Callable[..., Any]:
    """Only a real function becomes a method when it is put in a class."""
    return lambda *arguments, **keywords: call(*arguments, **keywords)


def _most_alike(name: str, others: list[str]) -> str | None:
    from difflib import SequenceMatcher

    def margin(other: str) -> float:
        ratio = SequenceMatcher(None, bare_name(name), bare_name(other)).ratio()
        return ratio - (PRIVATE_CUTOFF if other.startswith("_") else PUBLIC_CUTOFF)

    best = max(others, key=margin, default=None)
    return best if best and margin(best) >= 0 else None
