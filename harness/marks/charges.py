"""One symptom is charged to one aspect, and only where its sentence is false."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from operator import eq
from typing import NamedTuple

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.looks import is_disowned, viewed
from harness.model.cases import Aspect, Case, CaseRun, Observation, Seen
from harness.model.result import Status

_STATES = (Seen.OBJECT, Seen.CHANGED)
# The aspect's sentence is false; it only follows an earlier fault; a crash; a fault of form.
_OWN, _DERIVED, _CRASH, _FORM = range(4)


class Charge(NamedTuple):
    status: Status  # PASS if another aspect pays, and BLOCKED if that left nothing to try.
    failures: tuple[Failure, ...] = ()


class _Symptom(NamedTuple):
    nature: int
    key: Hashable
    failure: Failure


def charges(runs: Sequence[AspectRun]) -> dict[Aspect, Charge]:
    """For the failing aspects of one member, in the order in which they were declared."""
    whole = {run.aspect: Charge(Status.FAIL, run.failures) for run in runs}
    if len(runs) < 2 or not all(run.kind.is_stepwise for run in runs):
        return whole
    symptoms = {run: list(_symptoms(run)) for run in runs}
    charged: dict[Aspect, Charge] = {}
    crashes: set[tuple[Hashable, bytes]] = set()
    for run in runs:
        for nature, key, failure in symptoms[run]:
            is_paid = (key, failure.case.packed_arguments) in crashes
            if nature == _OWN or (nature == _CRASH and not is_paid):
                charged.setdefault(run.aspect, Charge(Status.FAIL, (failure,)))
                if nature == _CRASH:
                    crashes.update((key, case.packed_arguments) for case in run.aspect.cases)
    forms: set[Hashable] = set()
    for run in sorted(runs, key=lambda run: run.aspect.weight):
        for nature, key, failure in () if run.aspect in charged else symptoms[run]:
            if nature == _FORM and key not in forms:
                forms.add(key)
                charged.setdefault(run.aspect, Charge(Status.FAIL, (failure,)))
    if not charged:
        return whole
    for run in runs:
        was_tried = _has_held(run) or all(symptom.nature == _FORM for symptom in symptoms[run])
        charged.setdefault(run.aspect, Charge(Status.PASS if was_tried else Status.BLOCKED))
    return charged


def _symptoms(run: AspectRun) -> Iterator[_Symptom]:
    for case, got, _ in run.every_failure():
        answer = run.answers[case]
        sound = sound_until(answer, got)
        for index in run.kind.wrong_looks(run, case, got):
            nature, key = _nature(run, case, index) if index < sound else (_DERIVED, None)
            yield _Symptom(nature, key, Failure(case, got, index))
            if nature != _FORM:
                break


def _nature(run: AspectRun, case: Case, index: int) -> tuple[int, Hashable]:
    answer, got = run.answers[case], run.run_of(case)
    if key := run.kind.shared_symptom(run, case, index):
        return _FORM, key
    if got.dialogues and got.faults:
        return _OWN, None  # Each run is a program's whole life, so none waits on another.
    if index >= min(len(answer.observations), len(got.observations)):
        return next(
            ((_CRASH, (fault.kind, fault.frames[-1:])) for fault in got.faults), (_OWN, None)
        )
    ours, theirs = answer.observations[index], got.observations[index]
    if is_disowned(run.aspect, ours, theirs):
        return _DERIVED, None
    expected, value = viewed(run.aspect, ours, theirs)
    if ours.kind == Seen.VALUE and type(expected) is type(value) is str:
        return (_FORM if "".join(expected.split()) == "".join(value.split()) else _OWN), "spacing"
    if type(expected) is bool and (value is None or type(value) is int):
        # The deed is seen in the state, so a forgotten `return` leaves the rest to be judged.
        is_seen = value is None and any(seen.kind in _STATES for seen in answer.observations)
        return (_FORM if is_seen or bool(value) is expected else _OWN), (expected, value is None)
    return _OWN, None


def sound_until(answer: CaseRun, got: CaseRun) -> int:
    """The first observation that starts from a state which is not the reference's."""
    theirs = dict(enumerate(got.given))
    wrong = [at for n, (at, state) in enumerate(answer.given) if theirs.get(n) != (at, state)]
    pairs = enumerate(zip(answer.observations, got.observations, strict=False))
    wrong += [index + 1 for index, (ours, theirs) in pairs if _has_strayed(ours, theirs)][:1]
    return min(wrong, default=len(got.observations) + 1)


def _has_strayed(ours: Observation, theirs: Observation) -> bool:
    return ours.kind in _STATES and ours.snapshot != theirs.snapshot


def _has_held(run: AspectRun) -> bool:
    """Whether its sentence was seen to be true at least once."""
    positions = {failure.case: failure.position for failure in run.every_failure()}
    return any(map(partial(_was_printed_before_crash, run), positions)) or any(
        min(positions.get(case, 1), sound_until(run.answers[case], run.runs[case])) > 0
        for case in run.aspect.cases
        if case in run.runs and run.runs[case].observations
    )


def _was_printed_before_crash(run: AspectRun, case: Case) -> bool:
    got = run.run_of(case)
    due = run.answers[case].observations[len(got.observations) :][:1]
    return any(
        ours.kind == Seen.PRINTED
        and eq(*viewed(run.aspect, ours, ours._replace(snapshot=fault.printed)))
        for ours in due
        for fault in got.faults
    )
