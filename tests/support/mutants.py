"""Every small change to a solution's 18 methods and main program."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.edits import mutations as engine
from harness.edits.edit import Edit, edited_text
from tests.support.programs import METHODS, Program

MAIN = "main"
_TWINS = (
    "getNext getPrevious",
    "setNext setPrevious",
    "getHead getTail",
    "add append",
    "getRank getSuit",
    "VALID_RANKS VALID_SUITS",
    "__head __tail",
    "__rank __suit",
    "__deck __playingPile",
    "__clubs __hearts",
    "__spades __diamonds",
    "rigGame dealGame",
    "drawThree playPileToFoundation",
)
SWAPS = {name: twin for pair in _TWINS for name, twin in (pair.split(), pair.split()[::-1])} | {
    "pop": "getTail",
    "peak": "pop",
    "turnOver": "isFaceUp",
}


class Mutation(NamedTuple):
    target: str  # A method's criterion id, or `MAIN`.
    change: Edit

    @property
    def description(self) -> str:
        return f"line {self.change.line}, column {self.change.column}: {self.change.new}"


def mutations_of(program: Program) -> list[Mutation]:
    roots = {
        f"{owner.name}.{member.name}": member
        for owner in ast.parse(program.lib).body
        if isinstance(owner, ast.ClassDef)
        for member in owner.body
        if isinstance(member, ast.FunctionDef)
    } | {MAIN: ast.parse(program.main or "")}
    return [
        Mutation(target, change)
        for target in (*METHODS, MAIN)
        if target in roots
        for change in engine.mutations_of(
            [roots[target]], (program.main or "") if target == MAIN else program.lib, SWAPS
        )
    ]


def mutated(program: Program, mutations: Sequence[Mutation]) -> Program:
    in_lib = [mutation.change for mutation in mutations if mutation.target != MAIN]
    in_main = [mutation.change for mutation in mutations if mutation.target == MAIN]
    main = program.main and edited_text(program.main, in_main)
    return replace(program, lib=edited_text(program.lib, in_lib), main=main)
