"""A case that looks at a variable: where it gets its value, and why it may have none."""

import ast
import re
from collections.abc import Mapping, Sequence

from harness.model.cases import AbnormalEnd
from harness.model.mismatch import Mismatch
from harness.model.source import Source
from harness.source.top_level import statements_behind


def variable_in(sources: Mapping[str, Source], mismatch: Mismatch | None) -> tuple[str, int] | None:
    """The last top-level statement that sets what was looked at."""
    for source in sources.values() if mismatch else ():
        if statements := statements_behind(source, names_tried(mismatch)):
            return source.name, statements[-1].lineno
    return None


def names_tried(mismatch: Mismatch | None) -> list[str]:
    return re.findall(r"[^\W\d]\w*", mismatch.tried.expression) if mismatch else []


def failed_cell_behind(
    mismatch: Mismatch, sources: Mapping[str, Source], failures: Sequence[AbnormalEnd]
) -> AbnormalEnd | None:
    """The first statement of a notebook that failed, of those on which a failure depends."""
    fault = mismatch.fault
    names = [fault.name] if fault and fault.name else []
    names += [] if fault and fault.frames else names_tried(mismatch)
    for failure in failures:
        behind = statements_behind(sources[failure.file], names) if failure.file in sources else ()
        plain = (own for own in behind if not isinstance(own, ast.FunctionDef | ast.ClassDef))
        if any(own.lineno == failure.line for own in plain):
            return failure
    return None
