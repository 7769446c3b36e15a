"""One result, as a student reads it in a terminal."""

import re
from collections.abc import Iterator, Sequence

from rich.text import Text

from harness.feedback.advice import (
    HISTORY_HEADING,
    Advice,
    change_of,
    check_in_words,
    how_to_see,
    lost_checks,
    place_of,
    score_of,
    status_of,
    where_it_is,
)
from harness.model import marks
from harness.model.flags import Flag
from harness.model.messages import are_fixed
from harness.model.result import CriterionResult, Finding, Status
from harness.reports.terminal import (
    WIDTH,
    Block,
    code_line,
    line,
    panel,
    paragraph,
    table,
    verbatim,
)

# Up to a space, a call in a chain, or the end of an escape for a new line.
_FOLDABLE = re.compile(rf".{{{WIDTH // 2},{WIDTH - 4}}}(?: |\)(?=\.)|[^\\]\\n)")
_DIFF_STYLES = {"-": "green", "+": "red", "@": "cyan"}
_BADGES: dict[str, tuple[str, str]] = {
    Status.FAIL: ("FAIL", "red"),
    Status.REVIEW: ("REVIEW", "yellow"),
    Flag.UNSETTLED: ("UNSETTLED", "yellow"),
    Status.ERROR: ("ERROR", "yellow"),
    Status.BLOCKED: ("BLOCKED", "yellow"),
}


def opening_lines(advice: Advice, title: str, is_attended: bool = True) -> list[Block]:
    """The mark, the one thing to fix next, and what is wrong with the upload as a whole."""
    first = [block for note in advice.result.refusals for block in (*finding_lines(note), line())]
    mark = "not graded" if advice.has_no_code and not is_attended else advice.mark
    lines: list[Block] = [line(f"{title}: {mark}", "bold"), *first, *_next_step(advice)]
    if not advice.is_settled:
        lines += paragraph(advice.what_is_unsettled(is_attended), "yellow")
    for note in advice.notes:
        lines += [line(), *finding_lines(note)]
    return lines


def feedback_lines(advice: Advice, title: str) -> list[Block]:
    lines = opening_lines(advice, title)
    explained = [
        *advice.faults,
        *(criterion for criterion in advice.for_a_person if not criterion.is_manual),
    ]
    if advice.next in advice.blocked and advice.next:
        explained.insert(0, advice.next)
    for criterion in explained:
        badge = _BADGES[status_of(criterion)]
        heading = line(f"  {criterion.id}  {score_of(criterion)}", "bold", badge)
        lines += [line(), heading, *criterion_lines(criterion)]
    if rows := list(_mark_rows(advice)):
        lines += [line(), table(("Status", "Marks", "Criteria"), rows)]
    lines += [line(), line("Before you upload", "bold")]
    for check in advice.checklist:
        lead = ("  ok   ", "green") if check.ok else ("  FIX  ", "red")
        lines += paragraph(check.text, lead=lead)
    return lines


def _next_step(advice: Advice) -> list[Text]:
    criterion = advice.next
    if criterion is None:
        is_clear = advice.is_settled and not advice.has_no_code
        return [line(advice.all_clear, "green")] if is_clear else []
    place = next(filter(None, map(place_of, criterion.findings)), "")
    lead = "Write next: " if criterion.todo else "Fix next: "
    return paragraph(criterion.id + (f" ({place})" if place else ""), lead=(lead, "bold"))


def _mark_rows(advice: Advice) -> Iterator[list[Text]]:
    """Every criterion once, so that the marks add up."""
    manual = [criterion for criterion in advice.for_a_person if criterion.is_manual]
    for word, style, criteria, note in (
        *((*_BADGES[criterion.status], [criterion], "") for criterion in advice.faults),
        ("TO DO", "yellow", advice.todo, ""),
        *(
            ("BLOCKED", "yellow", *criteria_and_note)
            for criteria_and_note in _waiting(advice.blocked, "cannot be judged until")
        ),
        *(
            (*_BADGES[status_of(criterion)], [criterion], "")
            for criterion in advice.for_a_person
            if not criterion.is_manual
        ),
        ("LATER", "yellow", manual, ": marked by a person."),
        *(
            ("OK", "green", *criteria_and_note)
            for criteria_and_note in _waiting(advice.right_once_fixed, "right once")
        ),
        ("PASS", "green", advice.passed, ""),
    ):
        if criteria:
            score = marks.total(criterion.score for criterion in criteria)
            most = marks.total(criterion.max_score for criterion in criteria)
            names = ", ".join(criterion.id for criterion in criteria)
            yield [
                line(word, style),
                line(f"{score}/{most}" if most else str(score)),
                line(names + note),
            ]


def _waiting(
    criteria: Sequence[CriterionResult], phrase: str
) -> list[tuple[Sequence[CriterionResult], str]]:
    groups: dict[tuple[str, ...], list[CriterionResult]] = {}
    for criterion in criteria:
        groups.setdefault(criterion.waits_for, []).append(criterion)
    return [
        (group, f": {phrase} {are_fixed(causes)}." if causes else ": look at this first.")
        for causes, group in sorted(groups.items(), key=lambda entry: bool(entry[0]))
    ]


def criterion_lines(criterion: CriterionResult) -> list[Block]:
    lines: list[Block] = []
    for finding in criterion.findings:
        lines += [line(), *finding_lines(finding)] if lines else finding_lines(finding)
    for heading, aspects in lost_checks(criterion):
        lines.append(line(f"  {heading}:", "dim"))
        for aspect in aspects:
            lines += paragraph(
                check_in_words(aspect), lead=(f"    {change_of(aspect)}".ljust(12), "dim")
            )
    return lines


def finding_lines(finding: Finding) -> list[Block]:
    def labelled(label: str) -> tuple[str, str]:
        return f"  {label}:".ljust(12), "dim"

    lines: list[Block] = [*paragraph(finding.text, lead=("  ", ""))]
    if finding.test:
        lines.append(line("  The test:", "dim"))
    for row in finding.test:
        lines += code_line(row, "bold" if row.startswith(">") else "dim", ("    ", ""))
    for label, value, style in (
        ("Expected", finding.expected, "green"),
        ("Got", finding.got, "red"),
    ):
        if value and (value[0] in "'\"" or "\n" in value):
            lines += verbatim(value.split("\n"), style, labelled(label))
        elif value:
            lines += paragraph(value, style, labelled(label))
    lines += verbatim(finding.picture, "red", labelled("Got"))
    if finding.diff:
        title = Text.assemble(("- expected", "green"), ("   + yours", "red"))
        lines.append(
            panel(title, (line(row, _DIFF_STYLES.get(row[:1], "")) for row in finding.diff))
        )
    if finding.hint:
        lines += paragraph(finding.hint, lead=labelled("Hint"))
    if finding.excerpt:
        lines += paragraph(where_it_is(finding), lead=labelled("Where"))
        for row in finding.excerpt:
            lines += code_line(row, "bold" if row.startswith(">") else "dim", ("    ", ""))
        lines += paragraph(finding.happened, lead=(" " * 12, "")) if finding.happened else []
    elif finding.line:
        lines += paragraph(place_of(finding), lead=labelled("See"))
        lines += code_line(finding.code or "", "bold", (" " * 12, ""))
    if finding.history:
        lines += [
            line(f"  {HISTORY_HEADING}", "dim"),
            *verbatim(finding.history, lead=("    ", "")),
        ]
    # Never cut, boxed or indented, so that the lines run when pasted.
    if finding.calls:
        lines += paragraph(how_to_see(finding), "dim", ("  ", ""))
        lines += [line(part, "cyan") for call in finding.calls for part in _continued(call)]
    return lines


def _continued(code: str) -> Iterator[str]:
    """A long line goes on after a backslash, which Python allows even inside a string."""
    can_fold = not re.search(r"#|\b[fFrR]\w?['\"]", code)
    while can_fold and code[WIDTH:] and (start := _FOLDABLE.match(code)):
        yield start[0] + "\\"
        code = code[start.end() :]
    yield code
