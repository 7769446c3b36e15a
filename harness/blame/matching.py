"""Which of the student's attributes is which of the reference's, by name or by their values."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from harness.model.cases import Case, CaseRun
from harness.model.outline import bare_name
from harness.sandbox.protocol import AS_SUBMITTED, Probe, StandIns
from harness.sandbox.runner import Runner

STEPS = 20_000
_State = dict[str, tuple[int, bool]]  # For each attribute: a checksum, and if it holds anything.


class Match(NamedTuple):
    names: tuple[tuple[str, str], ...]  # The reference's attributes, each with the student's.
    is_sure: bool  # Each pair has one name, or agrees on more than a start at 0 or empty.


def matched_attributes(runner: Runner, cases: Sequence[Case], classes: frozenset[str]) -> Match:
    """The student's code is faulty, so the best agreement wins. Only a trial can bear it out."""
    probe = Probe("", notes_states=True)
    theirs, ours = (
        [_states(runner.probe(case, stand_ins, STEPS, [probe])) for case in cases]
        for stand_ins in (AS_SUBMITTED, StandIns(classes))
    )
    agreement, credible = Counter[tuple[str, str]](), set[tuple[str, str]]()
    for model, own in _after_the_same_calls(ours, theirs):
        for pair in product(model, own):
            is_namesake = bare_name(pair[0]) == bare_name(pair[1])
            agrees = model[pair[0]] == own[pair[1]]
            agreement[pair] += 2 * agrees + is_namesake
            if is_namesake or (agrees and model[pair[0]][1]):
                credible.add(pair)
    matched: dict[str, str] = {}
    for ours_name, own_name in sorted(
        +agreement, key=lambda x: (x not in credible, -agreement[x], x)
    ):
        if ours_name not in matched and own_name not in matched.values():
            matched[ours_name] = own_name
    return Match(tuple(sorted(matched.items())), credible >= matched.items())


def _after_the_same_calls(
    ours: list[dict[Any, _State]], theirs: list[dict[Any, _State]]
) -> Iterator[tuple[_State, _State]]:
    for model, own in zip(ours, theirs, strict=True):
        yield from ((model[call], own[call]) for call in model if call in own)


def _states(runs: list[CaseRun]) -> dict[Any, _State]:
    """Student code can forge the notes, so anything malformed is left out."""
    states, times = dict[Any, _State](), Counter[str]()
    with contextlib.suppress(IndexError, TypeError, ValueError, AttributeError):
        for call, held in runs[0].observations[-1].snapshot:
            times[call] += 1
            states[call, times[call]] = {
                name: (int(checksum), bool(is_filled))
                for name, checksum, is_filled in held
                if name.isidentifier()
            }
    return states
