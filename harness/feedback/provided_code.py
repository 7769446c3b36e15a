"""Words for a change to code that the starter provides."""

from dataclasses import replace

from harness.model.result import Finding


def rewritten_finding(member: str, file: str, line: int | None) -> Finding:
    """Its text is not the starter's."""
    message = f"`{member}` is not the code that the starter provides."
    hint = "Copy it back from the starter, even if your version works."
    return Finding(message, file, line, _kind(member), hint=hint)


def as_changed(member: str, finding: Finding) -> Finding:
    """It fails a case, as `finding` says."""
    return replace(
        finding,
        message=f"`{member}` is not as the starter has it. {finding.message}",
        kind=_kind(member),
        hint="Copy it back from the starter. It must not be changed.",
    )


def _kind(member: str) -> str:
    return f"{member} is changed"
