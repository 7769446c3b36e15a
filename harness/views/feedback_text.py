"""One result, as a student reads it in a terminal."""

from collections.abc import Iterable, Sequence

from harness.model.flags import Flag
from harness.model.phrases import are_fixed
from harness.model.result import CriterionResult, Finding, Status
from harness.views.advice import Advice, place_of, score_of
from harness.views.text import Line, harmless, line, paragraph, verbatim

_DIFF_STYLES = {"-": "green", "+": "red", "@": "cyan"}
_BADGES = {
    Status.FAIL: ("FAIL", "red"),
    Status.REVIEW: ("REVIEW", "yellow"),
    Status.ERROR: ("ERROR", "yellow"),
    Status.BLOCKED: ("BLOCKED", "yellow"),
}
_INDENT = ("  ", "")


def opening_lines(advice: Advice, title: str) -> list[Line]:
    """The mark, the one thing to fix next, and what is wrong with the upload as a whole."""
    lines = [line(f"{title}: {advice.mark}", "bold"), *_next_step(advice)]
    for note in advice.notes:
        lines += [line(), *finding_lines(note)]
    return lines


def feedback_lines(advice: Advice, title: str) -> list[Line]:
    lines = opening_lines(advice, title)
    explained = [*advice.faults, *advice.for_a_person]
    if advice.next in advice.blocked and advice.next:
        explained.insert(0, advice.next)
    for criterion in explained:
        word, style = _BADGES[criterion.status]
        lines += [line(), [(word, style), (f"  {criterion.id}  {score_of(criterion)}", "bold")]]
        lines += criterion_lines(criterion)
    lines += _section("TO DO", "yellow", [_ids(advice.todo)])
    lines += _section("BLOCKED", "yellow", _waiting(advice.blocked, "cannot be judged until"))
    lines += _section("OK", "green", _waiting(advice.right_once_fixed, "right once"))
    lines += _section("PASS", "green", [_ids(advice.passed)])
    lines += [line(), line("Before you upload", "bold")]
    for check in advice.checklist:
        lines += paragraph(
            check.text, lead=("  ok   ", "green") if check.ok else ("  FIX  ", "red")
        )
    return lines


def _next_step(advice: Advice) -> list[Line]:
    criterion = advice.next
    if Flag.ERROR in advice.result.flags:
        return [line("The grader itself failed, so this mark may be too high.", "yellow")]
    if criterion is None:
        return [] if advice.has_no_code else [line("Nothing to fix.", "green")]
    place = next(filter(None, map(place_of, criterion.findings)), "")
    lead = "Write next: " if criterion.todo else "Fix next: "
    return paragraph(criterion.id + (f" ({place})" if place else ""), lead=(lead, "bold"))


def criterion_lines(criterion: CriterionResult) -> list[Line]:
    lines: list[Line] = []
    for index, finding in enumerate(criterion.findings):
        lines += [line()] * bool(index) + finding_lines(finding)
    missed = [aspect for aspect in criterion.aspects if aspect.status is Status.FAIL]
    if missed and len(missed) < len(criterion.aspects):
        for index, aspect in enumerate(missed):
            lead = "  Not yet:  " if index == 0 else " " * 12
            lines += paragraph(f"{aspect.title} (-{aspect.max_score})", lead=(lead, "dim"))
    return lines


def finding_lines(finding: Finding) -> list[Line]:
    def labelled(label: str) -> tuple[str, str]:
        return f"  {label}:".ljust(12), "dim"

    lines = paragraph(finding.message, lead=_INDENT)
    # Never cut and never indented, so that the lines run when pasted.
    if finding.calls:
        lines += [line("  To see it, run:", "dim"), *(line(call, "cyan") for call in finding.calls)]
    for label, value, style in (
        ("Expected", finding.expected, "green"),
        ("Got", finding.got, "red"),
    ):
        if value:
            is_text = value[0] in "'\"" or "\n" in value
            lines += (
                verbatim(value.split("\n"), style, labelled(label))
                if is_text
                else paragraph(value, style, labelled(label))
            )
    if finding.picture:
        lines += verbatim(finding.picture, "red", labelled("Got"))
    if finding.diff:
        lines.append([("  - expected", "green"), ("   + yours", "red")])
        for text in finding.diff:
            lines += verbatim(
                [text[2:]],
                _DIFF_STYLES.get(text[0], ""),
                (f"  {harmless(text[:2])}", _DIFF_STYLES.get(text[0], "")),
            )
    if finding.hint:
        lines += paragraph(finding.hint, lead=labelled("Hint"))
    if finding.line:
        lines += paragraph(place_of(finding), lead=labelled("See"))
        lines += verbatim([finding.code] * bool(finding.code), "bold", (" " * 12, ""))
    return lines


def _ids(criteria: Iterable[CriterionResult]) -> str:
    return ", ".join(criterion.id for criterion in criteria)


def _waiting(criteria: Sequence[CriterionResult], phrase: str) -> list[str]:
    groups: dict[tuple[str, ...], list[CriterionResult]] = {}
    for criterion in criteria:
        groups.setdefault(criterion.waits_for, []).append(criterion)
    return [f"{_ids(group)}: {phrase} {are_fixed(causes)}." for causes, group in groups.items()]


def _section(word: str, style: str, texts: Iterable[str]) -> list[Line]:
    lines = [one for text in texts if text for one in paragraph(text, lead=(word.ljust(9), style))]
    return [line(), *lines] if lines else []
