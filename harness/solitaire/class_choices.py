"""Fitting the student's classes to the cases, where the rulings leave them a choice."""

import difflib
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from harness.authoring import StudentCode

from .attributes import SETTING_UP, size_of, tops_of
from .game import CARDS, PROGRAM, RIGS_LATE, START_DECK

TYPO_CUTOFF = 0.85
_RIG, _DEAL = SETTING_UP
_Recipe = Callable[[Any], Any]


def prepare_classes(code: StudentCode) -> None:
    _lend_late_attributes(code)
    _supply_added_parameters(code)
    if "has voted" not in code.memo:
        code.memo.pop("tops", None)  # Any vote during the import was among half the methods.
        code.memo["has voted"] = tops_of(code)


def _lend_late_attributes(code: StudentCode) -> None:
    """An attribute may first be set in rigGame or dealGame (ruling 5). Most cases do not rig."""
    faulty = [
        member for member in SETTING_UP if member in code.stood_in or code.usage(member).is_stub
    ]

    def is_unwritten(member: str) -> bool:
        return code.usage(member).names.isdisjoint({"sort", "pop"})

    def may_set(member: str, name: str, table: Any) -> bool:
        is_to_come = is_unwritten(member) and not _is_typo(name, table)
        return is_to_come or name in code.usage(member).stores

    def find_late(table: Any, name: str) -> Any:
        running = {frame.function for frame in code.frames()}
        is_early = not code.is_running_program and running.isdisjoint(SETTING_UP)
        if is_early and name in code.usage(_RIG).stores:
            code.rehearse(table, table.rigGame)
            if name in vars(table):
                code.note(RIGS_LATE)
                return vars(table)[name]
        if is_early and may_set(_DEAL, name, table) and _is_undealt(table):
            code.excuse()
        for member in faulty:
            if may_set(member, name, table):
                code.depends_on([member])
                code.doubt(running - code.stood_in)
        raise AttributeError(f"'Table' object has no attribute '{name}'", name=name)

    is_needed = faulty or any(
        code.usage(member).stores or is_unwritten(member) for member in SETTING_UP
    )
    if is_needed and "__getattr__" not in vars(code.classes["Table"]):
        code.classes["Table"].__getattr__ = find_late


def _is_undealt(table: Any) -> bool:
    return "_Table__deck" in vars(table) and size_of(table._Table__deck) == len(CARDS)


def _is_typo(name: str, table: Any) -> bool:
    def bare(text: str) -> str:
        return text.removeprefix("_Table").replace("_", "").lower()

    return bool(difflib.get_close_matches(bare(name), list(map(bare, dir(table))), 1, TYPO_CUTOFF))


def _supply_added_parameters(code: StudentCode) -> None:
    """A method with an added parameter is called as the student's program calls it (ruling 17)."""
    if "widened" not in code.memo:
        code.memo["widened"] = {
            member: (wanted[1:], names[1:])
            for member, wanted in code.written.items()
            if len(names := _required(code.own(member))) > len(wanted)
        }
    widened = {m: names for m, names in code.memo["widened"].items() if m not in code.stood_in}
    for member, (wanted, names) in widened.items():
        code.intercept(member, partial(_filling, code, member, wanted, names))
    if widened and "added" not in code.memo:
        code.memo["added"] = {}
        code.run(PROGRAM, partial(next, iter([START_DECK]), None))


def _required(function: Any) -> list[str]:
    plain = getattr(function, "__wrapped__", None)
    if not inspect.isfunction(plain):
        return []
    return [
        name
        for name, parameter in inspect.signature(plain).parameters.items()
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]


def _filling(
    code: StudentCode,
    member: str,
    wanted: tuple[str, ...],
    names: list[str],
    method: Callable[..., Any],
    owner: Any,
    *arguments: Any,
    **keywords: Any,
) -> Any:
    added: dict[str, dict[str, _Recipe]] = code.memo["added"]
    if len(arguments) + len(keywords) > len(wanted):
        values = dict(zip(names, arguments, strict=False)) | keywords
        added.setdefault(member, {name: _recipe(owner, value) for name, value in values.items()})
    elif member in added:
        given = zip(wanted if set(wanted) <= set(names) else names, arguments, strict=False)
        return method(
            owner, **{n: recipe(owner) for n, recipe in added[member].items()} | dict(given)
        )
    else:
        # The program may have stopped, through another method's fault, before its call.
        code.depends_on(code.written)
    return method(owner, *arguments, **keywords)


def _recipe(owner: Any, value: Any) -> _Recipe:
    """How to get the same argument for another object: it may be a part of that object."""
    if value is owner:
        return lambda other: other
    if not isinstance(value, int | str | None):
        for name, held in vars(owner).items():
            if held is value:
                return lambda other: getattr(other, name)
    return lambda _: value
