"""Running a student's method for the attributes it sets, while undoing what it does to cards."""

from collections.abc import Callable
from typing import Any

from harness.run.worker.bench import Outcome
from harness.run.worker.scene import Scene
from harness.solitaire.probes.bytecode import STARTER_ATTRIBUTES
from harness.solitaire.probes.layout import nodes_of

REHEARSAL_STEPS = 8_000
_DEPTH = "rehearsals under way"


def rehearse(scene: Scene, owner: Any, action: Callable[[], Any]) -> Outcome:
    """Afterwards all is as it was, but for the attributes that the student added to `owner`."""
    saved = [(part, dict(vars(part))) for part in _parts_of(owner)]
    columns = getattr(owner, "_Table__columns", [])
    saved_columns = list(columns)
    members = scene.library.members
    sort = members.current("CardList.sort")
    members.replace("CardList.sort", lambda cards: cards)  # It is slow, and would be undone.
    scene.names[_DEPTH] = scene.names.get(_DEPTH, 0) + 1
    outcome = scene.bench.attempt(action, REHEARSAL_STEPS)
    scene.names[_DEPTH] -= 1
    members.replace("CardList.sort", sort)
    extras = extras_of(owner)
    for part, attributes in saved:
        vars(part).clear()
        vars(part).update(attributes)
    vars(owner).update(extras)
    columns[:] = saved_columns
    return outcome


def is_rehearsing(scene: Scene) -> bool:
    return bool(scene.names.get(_DEPTH))


def extras_of(owner: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(owner).items() if name not in STARTER_ATTRIBUTES}


def _parts_of(owner: Any) -> list[Any]:
    if type(owner) is list:
        return [part for item in owner for part in _parts_of(item)]
    if "_CardList__head" in vars(owner):
        return [owner, *nodes_of(owner)]
    if "_CardNode__rank" in vars(owner):
        return [owner]
    held = [value for name, value in vars(owner).items() if name in STARTER_ATTRIBUTES]
    return [owner, *_parts_of(held)]
