"""Fitting the student's classes to the cases, wherever the rulings leave them a choice."""

import sys
from functools import partial
from typing import Any

from harness.run.worker.faults import stack_from
from harness.run.worker.members import bare_name
from harness.run.worker.scene import UNSURE, Scene
from harness.solitaire.handout import ATTRIBUTES, METHODS
from harness.solitaire.probes.bytecode import extra_attributes_set, names_used
from harness.solitaire.probes.parameters import supply_added_parameters
from harness.solitaire.probes.rehearsal import rehearse
from harness.solitaire.probes.resorting import remember_whole_deck_sorts

TYPO_CUTOFF = 0.85
_RIG, _DEAL, _DISPLAY = "Table.rigGame", "Table.dealGame", "Table.displayTable"
_GETTERS = {"faceUp": "isFaceUp"}
_OTHER_NAMES = {"previous": ("prev",), "size": ("length", "count"), "playingPile": ("pile",)}


def prepare(scene: Scene) -> None:
    for class_name, cls in scene.library.members.classes.items():
        arguments = ("A", "S") if class_name == "CardNode" else ()
        member = f"{class_name}.__init__"
        if member not in scene.grafted and not scene.own_version(member):
            continue
        sample = scene.bench.attempt(partial(scene.at_risk, member, partial(cls, *arguments))).value
        if sample is not None:
            _alias_renamed_attributes(class_name, sample)
    _lend_late_attributes(scene)
    supply_added_parameters(scene)
    _skip_unseen_boards(scene)
    remember_whole_deck_sorts(scene)


def _skip_unseen_boards(scene: Scene) -> None:
    """Method cases ignore printing (ruling 7), and a board after every move is slow."""
    members = scene.library.members
    others = (member for member in METHODS if member.startswith("Table.") and member != _DISPLAY)
    if not any("displayTable" in names_used(scene, member) for member in others):
        return
    if "turnOver" in names_used(scene, _DISPLAY) or extra_attributes_set(scene, _DISPLAY):
        return  # The student's other methods may count on what it does.
    display = members.current(_DISPLAY)

    def display_if_asked(table: Any, *arguments: Any, **keywords: Any) -> Any:
        is_unseen = "table" in scene.names and sys._getframe(1).f_globals is not scene.names
        return None if is_unseen and not arguments else display(table, *arguments, **keywords)

    members.replace(_DISPLAY, display_if_asked)


def _alias_renamed_attributes(class_name: str, sample: Any) -> None:
    """Probes and grafts use the starter's names, and a renaming costs no method its marks."""
    names = ATTRIBUTES[class_name]
    missing = [name for name in names if not hasattr(sample, f"_{class_name}__{name}")]
    if not missing:
        return
    held = {bare_name(name, class_name): name for name in vars(sample)}
    for name in missing:
        spellings = (name.lower(), *_OTHER_NAMES.get(name, ()))
        actual = next((held[spelling] for spelling in spellings if spelling in held), None)
        if actual is None and len(names) == len(held) == 1:
            (actual,) = held.values()
        getter = getattr(type(sample), _GETTERS.get(name, f"get{name.title()}"), None)
        starter_name = f"_{class_name}__{name}"
        if actual:
            setattr(type(sample), starter_name, _alias_of(actual))
        elif getter and starter_name not in getter.__code__.co_names:
            setattr(type(sample), starter_name, property(getter, lambda _self, _value: None))


def _alias_of(actual: str) -> property:
    return property(lambda self: vars(self)[actual], lambda self, to: setattr(self, actual, to))


def _lend_late_attributes(scene: Scene) -> None:
    """An attribute may first be set in rigGame (ruling 5), and most cases do not rig."""
    members = scene.library.members
    lent = extra_attributes_set(scene, _RIG)
    faulty = [member for member in (_RIG, _DEAL) if member in (*scene.grafted, *scene.unwritten)]
    rehearsing: list[Any] = []

    def find_late(table: Any, name: str) -> Any:
        if name in lent and not rehearsing and not scene.running_program:
            rehearsing.append(table)
            rehearse(scene, table, lambda: members.current(_RIG)(table))
            rehearsing.clear()
            if name in vars(table):
                return vars(table)[name]
        for member in faulty:
            if name in extra_attributes_set(scene, member) or (
                not names_used(scene, member) & {"sort", "pop"} and not _is_typo(name, table)
            ):
                scene.bench.entered[member] = None
                running = {frame.f_code.co_qualname for frame in stack_from(sys._getframe())}
                scene.remarks.update(UNSURE + one for one in running.difference(scene.grafted))
        raise AttributeError(f"'Table' object has no attribute '{name}'", name=name)

    if (lent or faulty) and "__getattr__" not in vars(members.classes["Table"]):
        members.classes["Table"].__getattr__ = find_late  # type: ignore[attr-defined]


def _is_typo(name: str, table: Any) -> bool:
    from difflib import get_close_matches

    known = [bare_name(other, "Table") for other in dir(table)]
    return bool(get_close_matches(bare_name(name, "Table"), known, 1, TYPO_CUTOFF))
