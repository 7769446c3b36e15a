"""Which of the student's attributes is which of the reference's, by name or by their values."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from harness.model.cases import Case, CaseRun
from harness.model.required_interface import bare_name
from harness.sandbox.protocol import AS_SUBMITTED, Probe, StandIns
from harness.sandbox.runner import Runner

STEPS = 20_000
_State = dict[str, tuple[int, bool]]  # For each attribute: a checksum, and if it holds anything.
_States = dict[tuple[int, str, int], _State]  # By case, method, and how often that has been called.


class Match(NamedTuple):
    names: tuple[tuple[str, str], ...]  # The reference's attributes, each with the student's.
    is_sure: bool  # Each pair has one name, or agrees on more than a start at 0 or empty.
    leftover: frozenset[str]  # The student's others. The reference would not keep these up.


def matched_attributes(
    runner: Runner, cases: Sequence[Case], classes: frozenset[str], written: Sequence[str]
) -> Match:
    """The student's code is faulty, so the best agreement wins. Only a trial can bear it out.

    `written` are the attributes in the student's text, which a faulty class may never get to set.
    """
    theirs, ours = (
        _states(runner, cases, stand_ins) for stand_ins in (AS_SUBMITTED, StandIns(classes))
    )
    model_names = dict.fromkeys(name for state in ours.values() for name in state)
    own_names = dict.fromkeys((*written, *(name for state in theirs.values() for name in state)))
    sure = {
        pair for pair in product(model_names, own_names) if bare_name(pair[0]) == bare_name(pair[1])
    }
    agreement = Counter(dict.fromkeys(sure, len(ours) // 2))
    for call in ours.keys() & theirs.keys():
        for (name, value), (own_name, own_value) in product(
            ours[call].items(), theirs[call].items()
        ):
            if value == own_value:
                agreement[name, own_name] += 1
                sure.update([(name, own_name)] * value[1])
    matched: dict[str, str] = {}
    for name, own_name in sorted(
        agreement, key=lambda pair: (pair not in sure, -agreement[pair], pair)
    ):
        if name not in matched and own_name not in matched.values():
            matched[name] = own_name
    unmatched = [name for name in model_names if name not in matched]
    leftover = [name for name in own_names if name not in matched.values()]
    if len(unmatched) == len(leftover):  # With nothing to go by, the order of writing is a guess.
        matched, leftover = matched | dict(zip(unmatched, leftover, strict=True)), []
    return Match(tuple(sorted(matched.items())), sure >= matched.items(), frozenset(leftover))


def _states(runner: Runner, cases: Sequence[Case], stand_ins: StandIns) -> _States:
    states, probe = _States(), Probe("", notes_states=True)
    for number, case in enumerate(cases):
        times = Counter[str]()
        for method, state in _notes_in(runner.probe(case, stand_ins, STEPS, [probe])):
            times[method] += 1
            states[number, method, times[method]] = state
    return states


def _notes_in(runs: list[CaseRun]) -> list[tuple[str, _State]]:
    """Student code can forge them, so anything malformed is no note."""
    with contextlib.suppress(IndexError, TypeError, ValueError, AttributeError, OverflowError):
        notes: Any = runs[0].observations[-1].snapshot
        return [
            (
                str(method),
                {name: (int(n), bool(full)) for name, n, full in held if name.isidentifier()},
            )
            for method, held in notes
        ]
    return []
