"""Proof that a loop never ends: a `while` starts two turns with everything the same.

Most endless loops are of this kind, since what should have moved on never does. "Everything" is
the loop's variables, the globals named by any function that it has called, and all that they lead
to. Where there could be more, there is no proof, and the loop runs on until its steps are spent:

- if any code runs but the student's, which covers printing, input, files, the clock and hooks;
- if it can reach a module, an iterator, a set or any other object whose state is not all in sight;
- if it is in a generator, whose caller may stop asking, or an outer loop has turned meanwhile.
"""

import builtins
import gc
import math
import sys
from collections import deque
from collections.abc import Collection, Iterable
from itertools import chain, islice
from types import CellType, CodeType, FrameType, FunctionType, MethodType, NoneType
from typing import Any

from harness.model.source import WHILE_STEP_WIDTH
from harness.sandbox.worker.faults import stack_from

# Past any of these, looking costs more than it is likely to save.
MAX_STEPS, MAX_STATES, MAX_OBJECTS = 400, 6, 3_000
_CAN_PAUSE = 0x20 | 0x80 | 0x200  # In `co_flags`: a generator, a coroutine, or both.
_BUILTINS = vars(builtins)
_COUNTERS = ("__step__", "__entered__")  # Built in, and no part of the student's state.
# These run between two steps, and the student's code can tell nothing of it.
_UNSEEN_MODULES = {f"harness.sandbox.worker.{name}" for name in ("cycles", "meter", "timer")}
_FUNCTIONS = (
    "abs all any bin chr divmod format hex isinstance iter len max min next ord pow print repr"
    " round sorted sum"
)
_MISSING = object()
_STATELESS = {
    id(value)
    for value in (
        *map(_BUILTINS.get, _FUNCTIONS.split()),
        *(value for value in _BUILTINS.values() if type(value) is type),
        deque,
    )
}
_ATOMS = {NoneType, bool, int, str, bytes, range, CodeType}
_SEQUENCES = {list, tuple, frozenset, deque}
_WRAPPERS = {CellType, MethodType, property, staticmethod, classmethod}


class _OutOfSightError(Exception):
    """The state cannot be read whole."""


class CycleFinder:
    """Follows the code for a few steps, starting at the one that `frame` is taking."""

    def __init__(self, frame: FrameType, files: Collection[str], modules: Collection[str]) -> None:
        self._files, self._modules = files, modules
        self._depths = {caller: depth for depth, caller in enumerate(stack_from(frame))}
        self._loop = math.inf, 0  # The depth and line of the outermost that has turned.
        self._states: list[list[Any]] = []  # At the start of each of its turns.
        self._called: dict[CodeType, dict[str, Any]] = {}  # Each with its globals.
        self._steps_left, self._states_left = MAX_STEPS, MAX_STATES
        # Whoever is tracing the code wants to see all of it.
        self.has_given_up = bool(sys.getprofile() or sys.gettrace())
        if not self.has_given_up:
            sys.setprofile(self._on_event)

    def has_cycled(self, frame: FrameType) -> bool:
        """Call it at every step, until it is true or the finder has given up."""
        sys.setprofile(None)
        self._steps_left -= 1
        try:
            if self._starts_a_turn(frame) and self._is_as_before(frame):
                return True
        except Exception:  # Whatever stops the reading must not reach the student's code.
            self._states_left = 0
        self.has_given_up = not (self._steps_left and self._states_left)
        if not self.has_given_up:
            sys.setprofile(self._on_event)
        return False

    def _on_event(self, frame: FrameType, event: str, _: object) -> None:
        if event != "call":
            return
        if frame.f_code.co_filename in self._files:
            self._called[frame.f_code] = frame.f_globals
        elif frame.f_globals.get("__name__") not in _UNSEEN_MODULES:
            self.has_given_up = True
            sys.setprofile(None)

    def _starts_a_turn(self, frame: FrameType) -> bool:
        """Of the outermost loop that is turning, if that is a `while` that has turned before."""
        if frame not in self._depths:
            return False
        code, place = frame.f_code, (self._depths[frame], frame.f_lineno)
        if place < self._loop:
            self._loop, self._states = place, []
            return False
        if place > self._loop or code.co_flags & _CAN_PAUSE or code.co_filename not in self._files:
            return False
        *_, width = next(islice(code.co_positions(), frame.f_lasti // 2, None))
        return width == WHILE_STEP_WIDTH

    def _is_as_before(self, frame: FrameType) -> bool:
        self._states_left -= 1
        state = self._copy_of(self._variables(frame))
        self._states.append(state)
        return state in self._states[:-1]

    def _variables(self, frame: FrameType) -> list[Any]:
        own, code = frame.f_locals, frame.f_code
        names = (*code.co_varnames, *code.co_cellvars, *code.co_freevars, *code.co_names)
        values = [own.get(name, _MISSING) for name in names]
        for called, module in {code: frame.f_globals, **self._called}.items():
            # Threads put a `__step__` of their own in the module, which is out of sight.
            values += [
                module.get(name, _MISSING if name in _COUNTERS else _BUILTINS.get(name, _MISSING))
                for name in called.co_names
            ]
            values.append(called.co_consts)
        return values

    def _copy_of(self, variables: list[Any]) -> list[Any]:
        """Equal copies mean equal values, linked in the same way. Objects go by number."""
        objects: list[Any] = [variables]
        numbers: dict[int, int] = {}
        copy = []
        for value in objects:
            label, parts = self._label_and_parts(value)
            links = []
            for part in parts:
                if id(part) not in numbers:
                    numbers[id(part)] = len(objects)
                    objects.append(part)
                links.append(numbers[id(part)])
                if len(links) + len(objects) > MAX_OBJECTS:
                    raise _OutOfSightError
            copy.append((id(type(value)), label, links))
        return copy

    def _label_and_parts(self, value: Any) -> tuple[object, Iterable[Any]]:
        """What it is in itself, and the objects that it holds. No code of the student's runs."""
        kind = type(value)
        if type(kind) is not type:
            raise _OutOfSightError
        if kind in _ATOMS:
            return value, ()
        if kind is float:
            return value.hex(), ()
        if kind in _SEQUENCES:
            return getattr(value, "maxlen", None), value
        if kind is dict:
            return None, chain(value, value.values())
        if kind in _WRAPPERS:
            return None, gc.get_referents(value)
        if kind is object or id(value) in _STATELESS:
            return id(value), ()
        if kind is FunctionType:
            if value.__code__.co_filename not in self._files:
                return id(value), ()  # If it is called, the finder gives up.
            held = value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)
            return None, (value.__code__, *held)
        if kind is type and self._is_plain_class(value):
            own = {name: part for name, part in vars(value).items() if _is_own(name, part)}
            return id(value), (own, value.__bases__)
        if self._is_plain_class(kind):
            return None, (kind, object.__getattribute__(value, "__dict__"))
        raise _OutOfSightError

    def _is_plain_class(self, kind: type) -> bool:
        """Whether it is the student's, and its objects keep all that they hold in `__dict__`."""
        return all(
            vars(base).get("__module__") in self._modules and "__slots__" not in vars(base)
            for base in kind.__mro__[:-1]
        )


def _is_own(name: str, value: Any) -> bool:
    """Python's own entries in a class have names such as `__this__`, as special methods do."""
    return not name.endswith("__") or callable(value)
