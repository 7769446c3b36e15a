"""rules.runs: both files parse, and the module imports (ruling 19)."""

from harness.model.inspection import Evidence, Verdict
from harness.model.result import Finding, Status
from harness.model.source import SetAside, Source

MAX_SLIPS_NAMED = 5


def inspect(evidence: Evidence) -> Verdict:
    importing = evidence.behaviour["rules.runs"]
    sources = evidence.sources.values()
    slips = [_slip(source, slip) for source in sources for slip in source.set_aside]
    newer = [
        Finding(
            "Only a newer Python than the grader's accepts this line. It was graded as that "
            "Python would run it, and costs nothing; a person will confirm that.",
            source.name,
            source.newer_syntax[0],
            "needs a newer Python",
        )
        for source in sources
        if source.newer_syntax
    ]
    notes = [
        Finding(
            f"{source.name} is saved as {source.refused_encoding.upper()}, which Python itself "
            "refuses to run. That costs nothing here.",
            source.name,
            kind="not saved as UTF-8",
            hint="Choose UTF-8 in your editor's Save As box.",
        )
        for source in sources
        if source.refused_encoding
    ]
    waiting = importing.status is Status.BLOCKED and not slips
    return Verdict(
        lost=bool(slips) or importing.status is Status.FAIL,
        findings=(*slips[:MAX_SLIPS_NAMED], *importing.findings, *newer, *notes),
        doubtful=bool(newer),
        waits_for=importing.waits_for if waiting else (),
    )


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
    message = f"Python cannot read line {slip.line}: {slip.reason}. {outcome}"
    return Finding(message, source.name, slip.line, "a syntax error")
