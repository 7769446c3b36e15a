"""What holds a grade for a person, beyond a criterion that is unsettled."""

import ast
import re
from collections.abc import Mapping, Sequence

from harness.assignment.loader import Assignment
from harness.feedback.absences import mostly_unfound, mostly_unread
from harness.feedback.luck_notes import spelled_out
from harness.marks.spelled_out import line_of_table
from harness.model.cases import Aspect
from harness.model.causes import Cause
from harness.model.required_interface import RequiredInterface
from harness.model.result import CriterionResult, Finding
from harness.model.source import Source, is_stub
from harness.source.uploaded_code import UploadedCode


def reasons_to_hold(
    assignment: Assignment, code: UploadedCode, criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """Each has the flag that it explains as its kind."""
    unread = _unread_files(assignment.interface, code.sources, criteria)
    tables = _tables_of_answers(assignment, code.sources, criteria)
    return [*code.renamings, *code.broken_classes.values(), *unread, *tables[:1]]


def _tables_of_answers(
    assignment: Assignment, sources: Mapping[str, Source], criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """Where hidden inputs are tried, they settle it."""
    earning = {criterion.id for criterion in criteria if criterion.score > 0}
    by_criterion: dict[str, list[Aspect]] = {}
    for aspect in assignment.aspects:
        by_criterion.setdefault(aspect.criterion, []).append(aspect)
    return [
        spelled_out(name, *place)
        for name, aspects in by_criterion.items()
        if name in earning and not assignment.later
        if not any(aspect.hidden for aspect in aspects)
        if (place := line_of_table(assignment, sources, aspects))
    ]


def _unread_files(
    interface: RequiredInterface, sources: Mapping[str, Source], criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """A low mark that we may have caused: much code is there, and little was run."""
    kinds = {
        criterion.id.removesuffix("()"): {f.kind for f in criterion.findings}
        for criterion in criteria
    }
    notes = []
    for file, source in sources.items():
        wanted = [name for name in interface.written if interface.members[name].file == file]
        unread = sum(bool(kinds.get(name, set()) & {Cause.UNREAD, Cause.UNRUN}) for name in wanted)
        unfound = sum(
            bool(kinds.get(name, set()) & {Cause.MISSING, Cause.NO_CLASS}) for name in wanted
        )
        known = {*interface.members, *interface.skeleton}
        others = sum(
            scope.name not in known or node is not scope.function
            for scope, node in (source.find(ast.FunctionDef) if unfound else ())
            if not is_stub(node)
        )
        lost, written = (
            len(re.findall(r"(?m)^[ \t]*[^#\s]", text))
            for text in (source.text_set_aside, source.text)
        )
        if 2 * unread > len(wanted) > 0 or 2 * lost > written:
            notes.append(mostly_unread(file))
        elif 2 * (unread + min(unfound, others)) > len(wanted) > 0:
            notes.append(mostly_unread(file) if unread else mostly_unfound(file))
    return notes
