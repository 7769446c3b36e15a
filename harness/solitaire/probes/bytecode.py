"""What a student's method may do, read from its compiled code and that of its helpers."""

import dis
from functools import cache
from itertools import pairwise
from types import CodeType, FrameType, FunctionType
from typing import Any

from harness.run.worker.scene import Scene
from harness.solitaire.handout import ATTRIBUTES, METHODS, PROVIDED

STARTER_ATTRIBUTES = frozenset(
    f"_{class_name}__{name}" for class_name, names in ATTRIBUTES.items() for name in names
)
MAX_HELPERS = 60
_STORE_ATTR = dis.opmap["STORE_ATTR"]


def own_code(scene: Scene, member: str) -> list[CodeType]:
    """The method's code, with the helpers that it names, and theirs."""
    known: dict[str, list[CodeType]] = scene.memo.setdefault("own code", {})
    if member not in known:
        known[member] = _find_code(scene, member)
    return known[member]


def _find_code(scene: Scene, member: str) -> list[CodeType]:
    class_name = member.partition(".")[0]
    library = scene.library
    helpers = vars(library.module) | {
        name: getattr(value, "__func__", value)
        for name, value in vars(library.members.classes[class_name]).items()
        if f"{class_name}.{name}" not in METHODS and f"{class_name}.{name}" not in PROVIDED
    }
    found: list[CodeType] = []
    method = library.members.own.get(member)
    waiting: list[Any] = [getattr(method, "__wrapped__", method)]
    while waiting and len(found) < MAX_HELPERS:
        code = waiting.pop()
        code = code.__code__ if isinstance(code, FunctionType) else code
        if isinstance(code, CodeType) and code not in found:
            found.append(code)
            waiting += [*code.co_consts, *map(helpers.get, code.co_names)]
    return found


def names_used(scene: Scene, member: str) -> set[str]:
    return {name for code in own_code(scene, member) for name in code.co_names}


def extra_attributes_set(scene: Scene, member: str) -> set[str]:
    """The attributes of the student's own that a method assigns."""
    stored = {name for code in own_code(scene, member) for name in _stored_by(code)}
    return stored - STARTER_ATTRIBUTES


@cache
def _stored_by(code: CodeType) -> list[str]:
    # Every submission comes through here, and `dis.get_instructions` takes a millisecond a method.
    steps = zip(code.co_code[::2], code.co_code[1::2], strict=True)
    return [code.co_names[index] for operation, index in steps if operation == _STORE_ATTR]


@cache
def returns_something(code: CodeType) -> bool:
    steps = list(dis.get_instructions(code))
    return any(
        (step.opname == "RETURN_CONST" and step.argval is not None)
        or (
            step.opname == "RETURN_VALUE" and (before.opname, before.argval) != ("LOAD_CONST", None)
        )
        for before, step in pairwise(steps)
    )


def discards_result(frame: FrameType) -> bool:
    """Whether the call that a frame is making is a statement by itself."""
    following = frame.f_code.co_code[frame.f_lasti + 2 :: 2].lstrip(bytes([dis.opmap["CACHE"]]))
    return following[:1] == bytes([dis.opmap["POP_TOP"]])
