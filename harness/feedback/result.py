"""An upload's result as people read it: each finding at its line, and the notes on the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from harness.feedback.line_findings import quoted
from harness.feedback.refused_files import refusal_notes, without_impossible_output
from harness.feedback.repairs import with_confirmed_hint
from harness.model.doubts import flags_of
from harness.model.flags import Flag
from harness.model.required_interface import RequiredInterface
from harness.model.result import CriterionResult, FaultyLine, Finding, Result
from harness.source.uploaded_code import UploadedCode


def worded_result(
    interface: RequiredInterface,
    code: UploadedCode,
    criteria: Sequence[CriterionResult],
    lines: Mapping[str, FaultyLine],
    notes: Sequence[Finding],
    programs: Mapping[str, Sequence[str]],
) -> Result:
    """`programs` are the files of each criterion that is only ever run as a program."""
    submission, sources = code.submission, code.sources
    criteria = [_with_evidence(criterion, lines.get(criterion.id)) for criterion in criteria]
    criteria = without_impossible_output(criteria, programs, sources)
    missing = [
        Finding(f"There is no {name}.", kind=Flag.MISSING_FILE)
        for name in interface.uploads
        if name not in sources and not submission.is_unreadable
    ]
    notes = [*refusal_notes(sources, criteria), *submission.problems, *notes, *missing]
    return Result(
        submission.student,
        tuple(
            replace(criterion, findings=quoted(criterion.findings, sources))
            if criterion.findings
            else criterion
            for criterion in criteria
        ),
        flags_of(notes, criteria),
        quoted(notes, sources),
        {name: file.uploaded_as for name, file in submission.files.items()},
        repairs={name: line.repair for name, line in lines.items() if line.repair},
    )


def _with_evidence(criterion: CriterionResult, line: FaultyLine | None) -> CriterionResult:
    """A verified edit mends all of a criterion's cases, so it speaks for every finding."""
    if not criterion.findings:
        return criterion
    first, repair, _ = line or FaultyLine(criterion.findings[0])
    rest = [
        replace(later, file=first.file, line=first.line) if repair and not later.hint else later
        for later in criterion.findings[1:]
    ]
    findings = (with_confirmed_hint(finding, repair) for finding in (first, *rest))
    return replace(criterion, findings=tuple(findings))
