"""What holds a grade for a person, beyond a criterion that is unsettled."""

import ast
import re
from collections.abc import Mapping, Sequence

from harness.feedback.absences import mostly_unfound, mostly_unread
from harness.model.causes import Cause
from harness.model.required_interface import RequiredInterface
from harness.model.result import CriterionResult, Finding
from harness.model.source import Source, is_stub
from harness.source.uploaded_code import UploadedCode


def reasons_to_hold(
    interface: RequiredInterface, code: UploadedCode, criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """Each has the flag that it explains as its kind."""
    unread = _unread_files(interface, code.sources, criteria)
    return [*code.renamings, *code.broken_classes.values(), *unread]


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
