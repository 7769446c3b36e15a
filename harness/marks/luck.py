"""Whether a member is right only by luck: it does nothing, or gives one answer."""

from collections.abc import Sequence
from typing import Any

from harness.blame.trials import Trials
from harness.cases.aspect_run import AspectRun
from harness.cases.looks import viewed
from harness.model.cases import CaseRun, Seen
from harness.model.dialogue import Ending
from harness.source.scripts import CasesFile
from harness.values.display import show

MAX_ANSWERS_BY_CHANCE = 3


def constant_answer(runs: Sequence[AspectRun], cases_file: CasesFile, is_literal: bool) -> str:
    """The one answer that a member gives to everything, where the right answers vary."""
    if any(run.run_of(case).faults for run in runs for case in run.aspect.cases):
        return ""
    answers = [pair for run in runs for pair in answers_in(run, cases_file)]
    right, given = ({show(pair[side]) for pair in answers} for side in (0, 1))
    if len(given) > 1 or len(right) < 2:
        return ""
    # Working code can give one answer to a few cases by chance.
    is_plain = all(got is None or type(got) is bool for _, got in answers)
    wrong = sum(ours is not got for ours, got in answers)
    is_often_wrong = wrong > 1 if is_plain else len(right) > MAX_ANSWERS_BY_CHANCE
    return given.pop() if is_often_wrong or is_literal else ""


def ignores_its_input(runs: Sequence[AspectRun]) -> bool:
    """Whether a program prints and ends alike in every run, where the reference does not."""

    def deeds(run: CaseRun) -> tuple[object, ...]:
        return tuple(
            (
                Ending.WAITING if told.ending == Ending.EOF_ERROR else told.ending,
                told.written,
                *(line.text for line in told.lines() if line.role.is_output),
            )
            for told in run.dialogues
        )

    pairs = [(run.answers[case], run.run_of(case)) for run in runs for case in run.stepwise_cases]
    right, given = ({deeds(pair[side]) for pair in pairs} for side in (0, 1))
    return len(right) > 1 and len(given) == 1 and all(given)


def answers_in(run: AspectRun, cases_file: CasesFile) -> list[tuple[Any, Any]]:
    """What the subject itself returned, where the aspect counts that: expected, then got."""
    name = run.aspect.subject.rpartition(".")[2]
    lines = cases_file.answer_lines(name)
    return [
        (ours.value, theirs.value)
        for case in run.stepwise_cases
        for ours, theirs in zip(
            run.answers[case].observations, run.run_of(case).observations, strict=False
        )
        if Seen.VALUE in (ours.kind, theirs.kind)
        # A special method is called by an operator, so any look may be at its answer.
        if name.startswith("__") or ours.line in lines
        if not run.aspect.view or viewed(run.aspect, ours, ours)[0] is not None
    ]


def does_nothing(member: str, own: Sequence[AspectRun], trials: Trials) -> bool:
    """Whether it leaves every object, and the screen, as an unwritten one would."""
    failing = [run for run in own if run.failures]
    for run in failing:
        case, got, _ = run.failures[0]
        if not got.faults and _deeds(got) != _deeds(run.answers[case]):
            break
    else:
        return False
    idle = run.stand_ins._replace(idle=member)
    if _deeds(trials.runner.run_one(case, idle)) != _deeds(got):
        return False
    others = trials.run([run.aspect for run in own], idle)
    compared = [
        (ours.answers[case], ours.run_of(case), theirs.run_of(case))
        for ours, theirs in zip(own, others, strict=True)
        for case in ours.aspect.cases
    ]
    answers = [
        (repr(due.snapshot), repr(given.snapshot))
        for runs in compared
        for due, given, unwritten in zip(
            *(case_run.observations for case_run in runs), strict=False
        )
        if given != unwritten
    ]
    # Working out answers is doing something, unless it has only one and that is not enough.
    is_varied = len({given for _, given in answers}) > 1
    if is_varied or (answers and all(due == given for due, given in answers)):
        return False
    return all(_deeds(ours) == _deeds(unwritten) for _, ours, unwritten in compared)


def _deeds(run: CaseRun) -> list[object]:
    return [*(seen for seen in run.observations if seen.kind != Seen.VALUE), bool(run.faults)]
