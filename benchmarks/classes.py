"""Seeded classes of distinct submissions, made from the correct samples."""

import random
from dataclasses import replace
from functools import cache
from pathlib import Path

from tests.support.mutants import Mutation, mutated, mutations_of
from tests.support.programs import CORRECT, Program

FAULTY_SHARE, ENDLESS_EVERY = 0.8, 10
_NEVER_ADVANCING = "node = self.getHead()\nwhile node is not None:\n    {}"
_ENDLESS_METHODS = (
    ("CardList.sort", _NEVER_ADVANCING.format("node < self.getTail()")),
    ("CardList.__str__", _NEVER_ADVANCING.format("text = str(node)")),
    ("Table.dealGame", "while self.__deck.getSize() > 24:\n    card = self.__deck.getTail()"),
    ("Table.displayTable", "index = 0\nwhile index < 7:\n    self.__columns[index].getSize()"),
)


@cache
def _mutations(base: str) -> list[Mutation]:
    return mutations_of(CORRECT[base])


def _faulty(base: str, number: int, rng: random.Random) -> Program:
    program = CORRECT[base]
    if number % ENDLESS_EVERY == 0:
        if (kind := rng.randrange(len(_ENDLESS_METHODS) + 1)) < len(_ENDLESS_METHODS):
            return program.with_body(*_ENDLESS_METHODS[kind])
        return replace(program, main=f"waiting = True\nwhile waiting:\n    pass\n{program.main}")
    return (
        mutated(program, [rng.choice(_mutations(base))]) if rng.random() < FAULTY_SHARE else program
    )


def write_class(folder: Path, size: int, faulty: bool, seed: int = 1) -> Path:
    """With `faulty`, one in ten never ends, and four in five of the others have a mutation."""
    rng = random.Random(seed)
    for number in range(size):
        base = rng.choice(sorted(CORRECT))
        program = _faulty(base, number, rng) if faulty else CORRECT[base]
        # Different bytes and different trees, so that nothing can be reused between students.
        mark = f"\nSTUDENT_NUMBER_{number} = {rng.randrange(10**6, 10**7)}\n"
        Program(program.lib + mark, f"{program.main}{mark}").write(folder / f"s{number:05}")
    return folder
