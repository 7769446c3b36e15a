"""A method with an added parameter is called as the student's own program calls it (ruling 17)."""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from harness.run.worker.console import Keyboard
from harness.run.worker.scene import Scene
from harness.solitaire.handout import METHODS, PROGRAM, START_DECK

PROGRAM_STEPS = 600_000
_SEEN = "arguments seen"
_ENTERED = "entered while looking for arguments"


def supply_added_parameters(scene: Scene) -> None:
    members = scene.library.members
    widened = {
        member: function
        for member, function in members.own.items()
        if member in METHODS and isinstance(function, FunctionType)
        if len(_required(function)) > len(METHODS[member])
    }
    if not widened or PROGRAM not in scene.codes:
        return
    seen = scene.memo.setdefault(_SEEN, {})
    for member, function in widened.items():
        members.own[member] = _filling(scene, member, function, seen)
        if member not in scene.grafted:
            members.replace(member, members.own[member])
    if _ENTERED not in scene.memo:
        keyboard = sys.stdin
        sys.stdin = Keyboard([START_DECK], lambda: scene.bench.meter.stop("input"))
        scene.bench.attempt(lambda: scene.run_as_program(PROGRAM), PROGRAM_STEPS)
        sys.stdin = keyboard
        scene.memo[_ENTERED] = dict(scene.bench.entered)


def specified_arguments(member: str, function: Any, arguments: list[Any]) -> list[Any]:
    """Out of the arguments of a call of the student's version, those that the handout gives."""
    function = getattr(function, "__wrapped__", function)
    wanted = METHODS[member]
    if isinstance(function, FunctionType) and len(arguments) > len(wanted):
        names = _required(function)
        if all(name in names[: len(arguments)] for name in wanted):
            return [arguments[names.index(name)] for name in wanted]
    return arguments[: len(wanted)]


def _required(function: FunctionType) -> list[str]:
    code = function.__code__
    return list(code.co_varnames[1 : code.co_argcount - len(function.__defaults__ or ())])


def _filling(
    scene: Scene, member: str, function: FunctionType, seen: dict[str, Any]
) -> Callable[..., Any]:
    names, wanted = _required(function), METHODS[member]
    given_names = wanted if set(wanted) <= set(names) else names[: len(wanted)]

    @wraps(function)
    def call(owner: Any, *arguments: Any, **keywords: Any) -> Any:
        scene.bench.entered[member] = None
        if len(arguments) + len(keywords) > len(wanted):
            if member not in seen:
                values = dict(zip(names, arguments, strict=False)) | keywords
                seen[member] = {name: _recipe(owner, value) for name, value in values.items()}
        elif member in seen:
            added = {name: recipe(owner) for name, recipe in seen[member].items()}
            return function(owner, **added | dict(zip(given_names, arguments, strict=False)))
        else:
            # The program may have stopped, through another method's fault, before its call.
            scene.bench.entered.update(scene.memo.get(_ENTERED, {}))
        return function(owner, *arguments, **keywords)

    return call


def _recipe(owner: Any, value: Any) -> Callable[[Any], Any]:
    """How to get the same argument for another object: it may be a part of that object."""
    if value is owner:
        return lambda other: other
    if not isinstance(value, int | str | None):
        for name, held in vars(owner).items():
            if held is value:
                return lambda other: getattr(other, name)
    return lambda _: value
