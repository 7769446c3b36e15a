"""What a student should be told, and in which order. The terminal and the pages both follow it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from harness.model import marks
from harness.model.doubts import unsettled_marks
from harness.model.flags import UNSOUND_UPLOAD, Flag
from harness.model.messages import counted, listed
from harness.model.result import SURE, AspectResult, CriterionResult, Finding, Result, Status
from harness.model.source import place_of_line

# Nothing else can be tried by hand until the files run.
_FIRST = "rules.runs"
HISTORY_HEADING = "How the values went. Look for the first that you did not expect:"
_FILES, _HEADER = "rules.files", "style.header"
_LOST = (
    (Status.FAIL, "Checks that failed"),
    (Status.REVIEW, "Checks that are unsettled"),
    (Status.BLOCKED, "Checks that cannot be tried yet"),
    (Status.PASS, "Checks that passed only by luck"),
)


@dataclass(frozen=True)
class Check:
    ok: bool
    text: str


@dataclass(frozen=True)
class Advice:
    result: Result
    next: CriterionResult | None
    faults: Sequence[CriterionResult]  # Each with something to explain.
    todo: Sequence[CriterionResult]
    blocked: Sequence[CriterionResult]
    for_a_person: Sequence[CriterionResult]
    right_once_fixed: Sequence[CriterionResult]
    passed: Sequence[CriterionResult]
    notes: Sequence[Finding]
    checklist: Sequence[Check]

    @property
    def unsettled(self) -> list[CriterionResult]:
        return [criterion for criterion in self.result.criteria if criterion.is_unsettled]

    @property
    def upload_doubts(self) -> list[Finding]:
        """The notes that put the whole mark in doubt."""
        holding = UNSOUND_UPLOAD.intersection(self.result.flags)
        return [note for note in self.result.notes if note.kind in holding]

    @property
    def is_settled(self) -> bool:
        return not self.unsettled and not self.upload_doubts

    def what_is_unsettled(self, is_attended: bool = True) -> str:
        """Empty if nothing is. Where it is not attended, no person will come to look."""
        said = []
        if self.unsettled:
            at_stake = marks.total(map(unsettled_marks, self.unsettled))
            names = listed([f"`{criterion.id}`" for criterion in self.unsettled], most=4)
            amount = f"{counted(at_stake, 'mark')}, not counted above, in " if at_stake else ""
            has_failed = any(criterion.status is Status.ERROR for criterion in self.unsettled)
            why = "The grader itself failed" if has_failed else "The checks cannot tell"
            why += ", so a person must decide" * is_attended
            said.append(f"Unsettled: {amount}{names}. {why}.")
        if self.upload_doubts:
            said.append("The upload could not be judged as it is, so this mark is unsettled.")
        return " ".join(said)

    @property
    def all_clear(self) -> str:
        """For when all is settled, and nothing is known to need fixing."""
        has_doubts = any(criterion.aspects for criterion in self.for_a_person)
        if self.result.refusals:
            return "Nothing else to fix."
        return "No marks are lost yet, but some checks fail." if has_doubts else "Nothing to fix."

    @property
    def mark(self) -> str:
        may_rise = self.blocked or any(criterion.is_manual for criterion in self.for_a_person)
        may_rise = may_rise or any(criterion.waits_for for criterion in self.faults)
        mark = f"{self.result.score} out of {self.result.max_score}"
        if not self.is_settled and not self.has_no_code:
            return f"{mark} so far"
        return f"at least {mark}" if may_rise else mark

    @property
    def has_no_code(self) -> bool:
        return not self.result.files


def advise(result: Result, required_files: Iterable[str]) -> Advice:
    ordered = sorted(result.criteria, key=lambda criterion: criterion.id != _FIRST)

    def having(*statuses: Status) -> list[CriterionResult]:
        return [criterion for criterion in ordered if criterion.status in statuses and result.files]

    failed, passed = having(Status.FAIL), having(Status.PASS)
    faulty = having(Status.FAIL, Status.BLOCKED)
    notes = [
        note for note in result.notes if note.kind != Flag.PRIES and note not in result.refusals
    ]
    notes += [
        f
        for criterion in passed
        if not criterion.waits_for and criterion.id != _FILES
        for f in criterion.findings
    ]
    return Advice(
        result,
        next(
            iter(
                [
                    *(
                        criterion
                        for criterion in faulty
                        if criterion in failed or not criterion.waits_for
                    ),
                    *faulty,
                ]
            ),
            None,
        ),
        [criterion for criterion in failed if not criterion.todo],
        [criterion for criterion in failed if criterion.todo],
        having(Status.BLOCKED),
        having(Status.REVIEW, Status.ERROR),
        [criterion for criterion in passed if criterion.waits_for],
        [criterion for criterion in passed if not criterion.waits_for],
        notes,
        _checklist(result, required_files),
    )


def _checklist(result: Result, required_files: Iterable[str]) -> list[Check]:
    checks = []
    doubted = {note.file for note in result.notes if note.kind == Flag.WRONG_FILE}
    is_unread = bool({Flag.UNREADABLE, Flag.TOO_LARGE}.intersection(result.flags))
    is_unread = is_unread and Flag.MISSING_FILE not in result.flags
    for name in required_files:
        uploaded = result.files.get(name)
        if uploaded is None:
            checks.append(
                Check(False, f"{name} {'could not be read' if is_unread else 'is missing'}.")
            )
        elif name in doubted:
            checks.append(Check(False, f'{name} is missing, and "{uploaded}" may be other work.'))
        elif uploaded != name:
            kinds = (".ipynb",) if name.endswith(".ipynb") else (".py", ".txt")
            is_code = uploaded.lower().endswith(kinds) and uploaded not in result.files
            fix = f'Rename "{uploaded}" to' if is_code else f'Save the code in "{uploaded}" as'
            checks.append(Check(False, f"{fix} {name}."))
        else:
            checks.append(Check(True, f"{name} is named correctly."))
    criteria = {criterion.id: criterion for criterion in result.criteria if result.files}
    if files := criteria.get(_FILES):
        extra = [finding.message for finding in files.findings if not finding.file]
        checks.append(Check(not extra, extra[0] if extra else "There are no extra files."))
    if header := criteria.get(_HEADER):
        ok = header.status is Status.PASS
        text = "names you and your collaborators" if ok else "needs your name and collaborators"
        checks.append(Check(ok, f"The header of each file {text}."))
    return checks


def status_of(criterion: CriterionResult) -> str:
    """A `review` keeps its marks, so one that does not has a word of its own."""
    is_open = criterion.is_unsettled and criterion.status is Status.REVIEW
    return Flag.UNSETTLED if is_open else criterion.status


def score_of(criterion: CriterionResult) -> str:
    """ "3/5", "3/5, 2 unsettled", or "-5" for a deduction."""
    if at_stake := unsettled_marks(criterion):
        return f"{criterion.score}/{criterion.max_score}, {at_stake} unsettled"
    if criterion.max_score:
        return f"{criterion.score}/{criterion.max_score}"
    return str(criterion.score or "")


def place_of(finding: Finding) -> str:
    return (finding.file or "") + (
        f", {place_of_line(finding.line, finding.cell)}" if finding.line else ""
    )


def lost_checks(criterion: CriterionResult) -> list[tuple[str, list[AspectResult]]]:
    """The aspects that earned nothing, under headings. Where all simply fail, that says nothing."""
    lost = [aspect for aspect in criterion.aspects if aspect.score < aspect.max_score]
    if [aspect.status for aspect in lost] == [Status.FAIL] * len(criterion.aspects):
        return []
    back = [aspect for aspect in criterion.aspects if aspect.score > aspect.max_score]
    groups = (
        (heading, [aspect for aspect in lost if aspect.status is status])
        for status, heading in _LOST
    )
    return [(heading, group) for heading, group in (*groups, ("Given back", back)) if group]


def check_in_words(aspect: AspectResult) -> str:
    """Its title says what should be so, which by itself would read as praise."""
    return f"Not true yet: {aspect.title}" if aspect.status is Status.FAIL else aspect.title


def change_of(aspect: AspectResult) -> str:
    change = marks.total([aspect.score, -aspect.max_score])
    return f"{-change}?" if aspect.status is Status.REVIEW else f"{change:+}"


def where_it_is(finding: Finding) -> str:
    place = f"{place_of_line(finding.line, finding.cell)} of {finding.file}"
    if not finding.certainty:
        return f"Start looking at {place}. The fault itself may be on another line."
    return f"The fault is {'' if finding.certainty == SURE else 'probably '}at {place}."


def how_to_see(finding: Finding) -> str:
    run = "run this in a new last cell" if finding.cell else "run"
    if private := re.search(r"\._[A-Z]\w*?(__\w+)", "\n".join(finding.calls)):
        run += f" (outside its class, `self.{private[1]}` is spelt `{private[0][1:]}`)"
    if not finding.needs:
        return f"To see it, {run}:"
    return f"To see it, first fix {listed(finding.needs, most=4)}, and then {run}:"
