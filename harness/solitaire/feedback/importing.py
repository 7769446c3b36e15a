"""The findings about top-level statements that fail when the module is imported."""

from collections.abc import Sequence
from dataclasses import replace

from harness.model.case import Comparison
from harness.model.result import Finding
from harness.solitaire.feedback.faults import fault_finding
from harness.solitaire.handout import LIBRARY

MAX_STATEMENTS_NAMED = 3
_HINT = (
    "Code outside the classes and functions runs on every import. Remove it, or put it under "
    '`if __name__ == "__main__":`.'
)


def judge(comparisons: Sequence[Comparison]) -> Sequence[Finding]:
    findings = []
    faults = [fault for fault in comparisons[0].got.faults if fault.statement]
    for fault in faults[:MAX_STATEMENTS_NAMED]:
        finding = fault_finding(fault, f"When {LIBRARY} is imported, this statement")
        findings.append(
            replace(
                finding,
                message=f"{finding.message} It was set aside, and the rest was graded.",
                file=LIBRARY,
                line=fault.frames[0].line if fault.frames else fault.statement,
                kind=f"top-level code {finding.kind}",
                hint=finding.hint if fault.kind == "crash" and finding.hint else _HINT,
            )
        )
    return findings
