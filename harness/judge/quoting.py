"""Putting the student's own line into each finding."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from harness.model.result import Finding
from harness.model.source import Source


def quoted(findings: Iterable[Finding], sources: Mapping[str, Source]) -> tuple[Finding, ...]:
    return tuple(
        _with_source(finding, sources[finding.file])
        if finding.file and finding.file in sources
        else finding
        for finding in findings
    )


def _with_source(finding: Finding, source: Source) -> Finding:
    """Quote the line, and say so when a name is undefined only because it was set aside."""
    hint = finding.hint
    if undefined := re.search(r"(?:name|attribute) '(?:_[A-Z]\w*?(?=__))?(\w+)'", finding.got):
        definition = re.compile(rf"\s*(?:def\s+)?{undefined[1]}\s*[(=]")
        for slip in source.set_aside:
            if definition.match(source.lines[slip.first_line - 1]):
                hint = f"`{undefined[1]}` was set aside. Fix the slip on line {slip.line} first."
    return replace(finding, code=source.code_at(finding.line), hint=hint)
