"""Words for the lines that Python cannot read."""

from harness.model.result import Finding
from harness.model.source import Mend, SetAside, Source
from harness.source.newer_syntax import needs_newer_python

MAX_SLIPS_NAMED = 5


def slips_in(source: Source) -> list[Finding]:
    """What keeps any Python from running the file as it stands."""
    unread = (slip for slip in source.set_aside if not needs_newer_python(source, slip))
    return [
        *(_mend(source, mend) for mend in source.mends),
        *(_slip(source, slip) for slip in unread),
    ]


def _mend(source: Source, mend: Mend) -> Finding:
    message = f"{source.place(mend.line).capitalize()} cannot run as it stands: {mend.reason}."
    message += " It was graded as you meant it."
    return Finding(message, source.name, mend.line, "a slip that was read as meant", mend.code)


def _slip(source: Source, slip: SetAside) -> Finding:
    left_out = f"`{slip.function}`" if slip.function else "That statement"
    outcome = f"{left_out} was set aside, and the rest was graded."
    if not source.tree.body:
        outcome = "None of the file could be read as Python."
    elif any(
        statement.lineno == slip.line and hasattr(statement, "body")
        for statement in source.tree.body
    ):
        outcome = "What is under it was graded all the same."
    message = f"Python cannot read {source.place(slip.line)}: {slip.reason}. {outcome}"
    return Finding(message, source.name, slip.line, "a syntax error")
