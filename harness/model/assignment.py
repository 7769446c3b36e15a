"""All that the engine needs to know about an assignment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from harness.model.case import Aspect, Difference, Probe
from harness.model.inspection import Inspection
from harness.model.result import Finding


@dataclass(frozen=True)
class Solution:
    """The parts that give the answer away. The students' kit is built without them."""

    files: Mapping[str, bytes]
    # Worker-side: puts the reference's versions over the members named in `scene.grafted`.
    graft: Probe
    manners: tuple[str, ...]  # Ways for a graft to guess at free choices, tried in turn.


@dataclass(frozen=True)
class Assignment:
    library: str  # The file that defines the classes.
    program: str  # The file that is run as a script.
    written: tuple[str, ...]  # The members that students write, as "Class.member".
    provided: tuple[str, ...]  # Those that the starter gives them.
    parameter_counts: Mapping[str, int]  # Of every member, `self` included.
    slow_functions: tuple[str, ...]  # May use a step's `patience`.
    patience: int  # For top-level code that calls one of them.
    files: Mapping[str, bytes]  # Present in every case.
    aspects: tuple[Aspect, ...]  # What is called comes before what calls it.
    prepare: Probe  # Worker-side: runs after each import of the library.
    experiments: tuple[Probe, ...]  # Worker-side: the probes that inspections use.
    explain: Callable[[Difference], Finding]
    inspections: Mapping[str, Inspection]
    vocabulary: frozenset[str]  # Words that probes write into observations.
    solution: Solution | None

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.provided, *self.written)
