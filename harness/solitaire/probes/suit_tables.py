"""A dictionary from suits to foundations, first set in rigGame or dealGame (ruling 5).

When it is wrong the moves misbehave, but the fault is in the method that built it.
"""

from collections.abc import Iterator
from typing import Any

from harness.run.worker.scene import Scene
from harness.solitaire.handout import FOUNDATIONS, METHODS
from harness.solitaire.probes.bytecode import extra_attributes_set, names_used


def wrong_suit_tables(
    scene: Scene, member: str, table: Any
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each attribute that `member` set wrongly and another method uses, with its right value."""
    for name in extra_attributes_set(scene, member):
        held = vars(table).get(name)
        if type(held) is not dict:
            continue
        right = {suit: getattr(table, f"_Table__{place}") for suit, place in FOUNDATIONS.items()}
        agreeing = sum(held.get(suit) is stack for suit, stack in right.items())
        if agreeing == len(right) - 1 or (agreeing == 2 and held.keys() == right.keys()):
            others = (one for one in METHODS if one.startswith("Table.") and one != member)
            if any(name in names_used(scene, other) for other in others):
                yield name, right
