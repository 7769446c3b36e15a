"""This room's way in: every check, and every judge of the author's, gives its verdict."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from harness.checks import comments, header, own_tests, privacy, restrictions, style, test_quality
from harness.checks.marks_read import watched
from harness.checks.tampering import find_tampering
from harness.model.evidence import Check, Evidence, Verdict
from harness.model.grader_errors import cause_of
from harness.model.result import Finding

CHECKS: dict[str, Check] = {
    "tests.own": own_tests.check,
    "tests.pass": test_quality.passing,
    "tests.catch": test_quality.catching,
    "style.header": header.check,
    "style.docstrings": comments.docstrings,
    "style.comments": comments.comments,
    "style.names": style.names,
    "style.constants": style.constants,
    "style.decomposition": style.decomposition,
    "rules.break_continue": restrictions.break_continue,
    "rules.imports": restrictions.imports,
    "rules.banned": restrictions.banned,
    "rules.provided_unchanged": restrictions.provided_unchanged,
    "rules.signatures": restrictions.signatures,
    "rules.helpers_private": privacy.check,
    "rules.runs": restrictions.runs,
    "rules.files": restrictions.files,
}


class Verdicts(NamedTuple):
    """All but `notes` are by criterion."""

    given: Mapping[str, Verdict]
    errors: Mapping[str, str]  # Where the check itself failed: the cause.
    marks_read: Mapping[str, set[str]]  # The criteria whose marks an author's judge looked at.
    notes: Sequence[Finding]  # About the whole upload.


def run_checks(evidence: Evidence, judges: Mapping[str, Check]) -> Verdicts:
    given, errors, marks_read = {}, {}, dict[str, set[str]]()
    for name in evidence.rubric.criterion_ids:
        check = judges.get(name) or CHECKS.get(name)
        if check is None or name in evidence.rubric.manual:
            continue
        read = marks_read[name] = set()
        try:
            given[name] = _well_formed(
                check(watched(evidence, read) if name in judges else evidence)
            )
        except OSError:
            raise
        except Exception as error:
            errors[name] = cause_of(error)
    return Verdicts(given, errors, marks_read, find_tampering(evidence.sources.values()))


def _well_formed(verdict: Verdict) -> Verdict:
    """An author's judge may return anything, and that must fail its own criterion alone."""
    return Verdict(
        float(verdict.lost),
        tuple(verdict.findings),
        verdict.doubtful,
        None if verdict.at_most is None else float(verdict.at_most),
        verdict.todo,
        tuple(verdict.waits_for),
    )
