"""What is said of a file that Python refuses, however much of it could be graded."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from harness.feedback.slips import MAX_SLIPS_NAMED, slips_in
from harness.model.causes import Cause
from harness.model.flags import Flag
from harness.model.result import CriterionResult, Finding, Status
from harness.model.rubric import RUNS
from harness.model.source import Source, descendants, is_bare_constant
from harness.sandbox.worker.packages import is_well_known
from harness.source.newer_syntax import needs_newer_python


def refusal_notes(
    sources: Mapping[str, Source], criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """A slip costs `rules.runs`, or what was set aside. If it costs nothing, a person decides."""
    has_rule = any(criterion.id == RUNS for criterion in criteria)
    failed = [criterion for criterion in criteria if criterion.score < criterion.max_score]
    charged = {
        finding.file
        for criterion in failed
        for finding in criterion.findings
        if finding.kind == Cause.UNREAD
    }
    named = {
        (finding.file, finding.line) for criterion in criteria for finding in criterion.findings
    }
    return [
        note
        for name, source in sources.items()
        for note in (
            *(
                _cell_notes(source)
                if source.cells
                else _slip_notes(source, has_rule, name in charged)
            ),
            *_newer_syntax_notes(source),
            *_encoding_notes(source, bool(failed)),
            *(note for note in _import_notes(source) if (name, note.line) not in named),
        )
    ]


def _cell_notes(source: Source) -> Iterator[Finding]:
    """A notebook goes on past a cell that Python refuses, so that costs only what needs it."""
    for slip in slips_in(source)[:MAX_SLIPS_NAMED]:
        yield replace(slip, kind=Cause.REFUSED_FILE)


def _slip_notes(source: Source, has_rule: bool, is_charged: bool) -> Iterator[Finding]:
    slips, lead = slips_in(source), f"{source.name} does not run as it stands."
    if slips and has_rule:
        yield Finding(
            f"{lead} Fix that first: `{RUNS}` says where.", source.name, kind=Cause.REFUSED_FILE
        )
        return
    for number, slip in enumerate(slips[:MAX_SLIPS_NAMED]):
        kind: str = Cause.REFUSED_FILE
        message = slip.message if number else f"{lead} {slip.message}"
        if not number and not is_charged:
            kind, message = Flag.DOES_NOT_RUN, f"{message} Fix it, as it may cost marks."
        yield replace(slip, message=message, kind=kind)


def _import_notes(source: Source) -> Iterator[Finding]:
    """A worker lets an unused import pass. The student may have the module, so it costs nothing."""
    unknown = [absent for absent in source.absent_imports if not is_well_known(absent[1])]
    for line, name in unknown[:MAX_SLIPS_NAMED]:
        yield Finding(
            f"{source.place(line).capitalize()} imports `{name}`, which is neither part of Python "
            "nor one of this assignment's files. Without it, Python stops at this line.",
            source.name,
            line,
            Cause.REFUSED_FILE,
            hint=f"Remove the import, and put any code that you need from it in {source.name}.",
        )


def _newer_syntax_notes(source: Source) -> Iterator[Finding]:
    for slip in [slip for slip in source.set_aside if needs_newer_python(source, slip)][:1]:
        yield Finding(
            f"The grader's Python cannot read {source.place(slip.line)}, though a newer one may. "
            f"That part of {source.name} could not be run.",
            source.name,
            slip.line,
            Flag.DOES_NOT_RUN,
            referral="A person will look at it.",
        )


def _encoding_notes(source: Source, has_lost_marks: bool) -> Iterator[Finding]:
    """An encoding that is not Unicode is a guess, and a wrong letter in a string can cost marks."""
    if not source.refused_encoding:
        return
    saved = f"{source.name} is saved as {source.refused_encoding.upper()}"
    note = Finding(
        f"{saved}, which Python itself refuses to run. That costs nothing here.",
        source.name,
        kind=Cause.REFUSED_FILE,
        hint="Choose UTF-8 in your editor's Save As box.",
    )
    is_guess = not source.refused_encoding.startswith("utf")
    if is_guess and has_lost_marks and not _is_ascii_where_it_runs(source):
        message = (
            f"{source.name} is not saved as UTF-8, so Python itself refuses to run it. Its "
            f"accented letters were read as {source.refused_encoding.upper()}, which may be wrong."
        )
        referral = "A person will look at it."
        note = replace(note, message=message, kind=Flag.DOES_NOT_RUN, referral=referral)
    yield note


def _is_ascii_where_it_runs(source: Source) -> bool:
    nodes = descendants(source.tree)
    prose = {id(node.value) for node in nodes if is_bare_constant(node)}
    values = (node.value for node in nodes if type(node) is ast.Constant and id(node) not in prose)
    return all(value.isascii() for value in values if isinstance(value, str))


def without_impossible_output(
    criteria: Sequence[CriterionResult],
    programs: Mapping[str, Sequence[str]],
    sources: Mapping[str, Source],
) -> list[CriterionResult]:
    """A program that Python cannot read prints nothing, whatever the rest of it printed here."""

    def told(criterion: CriterionResult) -> CriterionResult:
        run = (sources[file] for file in programs.get(criterion.id, ()) if file in sources)
        source = next((program for program in run if program.set_aside), None)
        if not source or criterion.status is Status.PASS:
            return criterion
        slip = source.set_aside[0]
        message = (
            f"{source.name} prints nothing, because Python cannot read line {slip.line}: "
            f"{slip.reason}. The rest of it does not pass this check without that part."
        )
        said = (Finding(message, source.name, slip.line, Cause.UNREAD),)
        parts = (
            replace(aspect, cases=tuple(found and said for found in aspect.cases))
            for aspect in criterion.aspects
        )
        return replace(criterion, findings=said, aspects=tuple(parts))

    return [*map(told, criteria)]
