"""Letting the reference's members stand in for faulty ones, on the student's own objects."""

import contextlib
import sys
from collections.abc import Callable
from functools import partial
from inspect import CO_VARKEYWORDS
from types import ModuleType
from typing import Any

from harness.model.required_interface import mangled, module_name, with_parents
from harness.sandbox.worker.code import Engine, own_attributes
from harness.sandbox.worker.members import function_in, parameters_of, rewrapped
from harness.sandbox.worker.undoing import SavedState

# What a count or a note of the student's own is kept in.
_TALLIES = (int, float, bool, type(None), str, list, dict, set)


class Reference:
    """One import of the reference, in namespaces that the student's code does not share."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._interface = engine, engine.interface
        self.modules: dict[str, ModuleType] = {}
        self._originals: dict[str, Any] = {}
        self._twins: dict[type, type] = {}  # The reference's class for each of the student's.
        self._ran_away: set[str] = set()
        self._names: list[str] = []
        engine.caller.attempt(self._import, engine.setup.import_limits)
        for name in self._names:
            sys.modules.pop(name, None)

    def _import(self) -> None:
        codes = self._engine.job.reference or {}
        self._names = sorted({name for file in codes for name in with_parents(module_name(file))})
        for name in self._names:
            made = sys.modules[name] = ModuleType(name)
            parent, _, own = name.rpartition(".")
            is_package = any(other.startswith(f"{name}.") for other in self._names)
            vars(made).update(
                {"__path__": [], "__package__": name} if is_package else {"__package__": parent}
            )
            vars(sys.modules[parent] if parent else made).update({own: made} if parent else {})
        for file, code in codes.items():
            module = self.modules[file] = sys.modules[module_name(file)]
            vars(module).update(
                __begin__=lambda *_: True,
                __finish__=lambda *_: None,
                __entered__={},
                __attribute__=self._attribute,
            )
            self._engine.caller.attempt(
                partial(exec, code, vars(module)), self._engine.setup.import_limits
            )
            self._originals |= vars(module)

    def stand_in(self, module: ModuleType, name: str) -> None:
        """For the faulty parts of a class or function that the student's module has just got."""
        engine, wanted = self._engine, self._engine.stand_ins.members
        model = self._originals.get(name)
        self._share(module, self._interface.shared_names)
        if name in self._interface.classes:
            if name in wanted:
                setattr(module, name, model)
                engine.members.untraceable.update(self._interface.members_of(name))
                return
            assert isinstance(model, type)
            self._twins[getattr(module, name)] = model
            if name in self._interface.attributes or engine.stand_ins.attributes:
                self._join(module, name, model)
        elif name in self._interface.members and name not in wanted:
            self._defer(name, model, getattr(module, name))
        for member in wanted.intersection(self._interface.members_of(name)):
            own_name = mangled(member.partition(".")[2], name)
            value = vars(model)[own_name] if own_name else model
            engine.members.put(member, rewrapped(value, partial(self._adapted, member)))

    def _defer(self, name: str, model: Any, theirs: Any) -> None:
        """The reference's other functions must not do the work of the one that a case is about."""

        def call(*arguments: Any, **keywords: Any) -> Any:
            is_on_trial = name in self._engine.record.limits.subjects
            return (theirs if is_on_trial else model)(*arguments, **keywords)

        for own in self.modules.values():
            if vars(own).get(name) is model:
                setattr(own, name, call)

    def _share(self, module: ModuleType, names: Any) -> None:
        for name in vars(module).keys() & names:
            for own in self.modules.values():
                if name in vars(own):
                    setattr(own, name, getattr(module, name))

    def _join(self, module: ModuleType, name: str, model: type) -> None:
        """From here on, the reference means the student's class when it names its own."""
        cls = getattr(module, name)
        self._share(module, {name})
        for own_name, value in vars(model).items():
            if not (function := function_in(value)):
                continue
            cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
            if cell := dict(cells).get("__class__"):
                cell.cell_contents = cls  # What `super()` starts from.
            # Python looks for a helper such as `__iter__` on the class and nowhere else.
            is_helper = f"{name}.{own_name}" not in self._interface.members
            if is_helper and own_name.endswith("__") and not hasattr(cls, own_name):
                setattr(cls, own_name, value)

    def _attribute(self, owner: Any, name: str) -> Any:
        """The reference's `owner.name`: its own helper, and otherwise what the student has."""
        cls = owner if isinstance(owner, type) else type(owner)
        models = (self._twins[base] for base in cls.__mro__ if base in self._twins)
        homes = (base for model in models for base in model.__mro__[:-1] if name in vars(base))
        home = next(homes, None)
        if home is None or name in self._interface.fixed:
            return getattr(owner, name)
        value = vars(home)[name]

        def bound() -> Any:
            binder = getattr(value, "__get__", None)
            return binder(None if owner is cls else owner, cls) if binder else value

        if f"{home.__name__}.{name}" not in self._interface.members:
            return bound()
        theirs = getattr(owner, name)
        is_on_trial = f"{home.__name__}.{name}" in self._engine.record.limits.subjects
        return partial(_either, theirs, bound) if callable(theirs) and not is_on_trial else theirs

    def _adapted(self, member: str, model: Callable[..., Any]) -> Callable[..., Any]:
        engine, code = self._engine, self._engine.code
        wanted, takes_any = parameters_of(model), _takes_other_keywords(model)
        if engine.hooks.stand_in:
            model = engine.hooks.stand_in(code, member, model)
        theirs = engine.members.own.get(member)

        def call(*arguments: Any, **keywords: Any) -> Any:
            engine.caller.entered[member] = None
            own_names = parameters_of(theirs)
            known = {k: v for k, v in keywords.items() if takes_any or k in (*own_names, *wanted)}
            given, named = _as_specified(wanted, own_names, arguments, known)
            model_call = partial(model, *given, **named)
            if wanted[:1] != ("self",) or not self._keeps_state(member, arguments[0]):
                return model_call()
            own = None if member in self._ran_away or not callable(theirs) else code.own(member)
            own_call = partial(own, *arguments, **keywords) if own else lambda: None
            return self._keeping_state(member, arguments, model_call, own_call)

        return call

    def _keeps_state(self, member: str, owner: Any) -> bool:
        if member.partition(".")[0] not in self._interface.attributes:
            return False
        extras = own_attributes(self._engine, owner)
        stores = self._engine.code.usage(member).stores - self._interface.fixed
        return bool(stores) or any(type(value) in _TALLIES for value in extras.values())

    def _keeping_state(
        self,
        member: str,
        arguments: tuple[Any, ...],
        model_call: Callable[[], Any],
        own_call: Callable[[], Any],
    ) -> Any:
        """The reference knows nothing of attributes that the student added. So both versions run,
        and the student's work stands wherever it leaves the starter's attributes right.
        """
        engine, owner = self._engine, arguments[0]
        start, before = SavedState(engine.is_students, arguments), self._state_of(owner)
        extras_before = own_attributes(engine, owner)
        value = model_call()
        wanted = self._state_of(owner)
        end = SavedState(engine.is_students, [*start.parts.values(), value])
        start.restore()
        fault = engine.code.attempt(own_call, may_be_slow=True).fault
        if fault and fault.kind != "crash":
            self._ran_away.add(member)
        reached, extras = self._state_of(owner), own_attributes(engine, owner)
        if reached == wanted and not fault:
            return value
        end.restore()
        if wanted != before:
            kept = own_attributes(engine, owner)  # A hook may have put some of them right.
            for name, held in extras.items():
                if kept.get(name, ...) is extras_before.get(name, ...):
                    setattr(owner, name, held)
            stale = set(engine.code.usage(member).stores - self._interface.fixed)
            if fault or reached == before:
                stale.update(name for name, held in extras.items() if type(held) in _TALLIES)
            trusted = {
                name
                for name, held in extras.items()
                if held is not extras_before.get(name, ...) and not engine.is_students(held)
            }
            self._doubt_readers(stale - trusted)
        return value

    def _state_of(self, owner: Any) -> Any:
        with contextlib.suppress(AttributeError, TypeError):  # It may be half made, or broken.
            return self._engine.snapshot(owner)
        return None

    def _doubt_readers(self, attributes: set[str]) -> None:
        code = self._engine.code
        members = set(self._interface.members) - code.stood_in
        code.doubt(member for member in members if code.usage(member).names & attributes)


def _takes_other_keywords(model: Any) -> bool:
    function = function_in(model)
    return not function or bool(
        function.__code__.co_kwonlyargcount or function.__code__.co_flags & CO_VARKEYWORDS
    )


def _either(theirs: Any, model: Callable[[], Any], /, *arguments: Any, **keywords: Any) -> Any:
    """The student's method may refuse what the task leaves open, and the reference relies on."""
    try:
        return theirs(*arguments, **keywords)
    except Exception:
        return model()(*arguments, **keywords)


def _as_specified(
    wanted: tuple[str, ...],
    theirs: tuple[str, ...],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """A call that fits the student's parameters, fitted to the reference's."""
    if not keywords and (len(arguments) <= len(wanted) or len(theirs) <= len(wanted)):
        return arguments, keywords
    given = dict(zip(theirs, arguments, strict=False)) | keywords
    if not theirs or not given.keys() <= set(theirs):
        return arguments, keywords
    names = wanted if set(wanted) <= set(theirs) else theirs
    fitted = {ours: given[name] for ours, name in zip(wanted, names, strict=False) if name in given}
    leading = next((i for i, name in enumerate(wanted) if name not in fitted), len(wanted))
    return tuple(fitted.pop(name) for name in wanted[:leading]), fitted
