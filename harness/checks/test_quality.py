"""tests.pass and tests.catch: whether a student's tests pass, and which faults they catch."""

from harness.feedback.own_test_notes import no_tests, uncaught, wrong_tests
from harness.model.evidence import Evidence, Verdict

MAX_FAILURES_SHOWN = 3


def passing(evidence: Evidence) -> Verdict:
    """A test that calls none of the code counts only if it fails."""
    runs = evidence.own_tests
    tests = [test for test in runs.on_own_code if test.calls_the_code or not test.passes]
    if not tests:
        return Verdict(1, (runs.problem,)) if runs.problem else _none(evidence)
    failures = list(dict.fromkeys(test.finding for test in tests if test.finding))
    lost = sum(not test.passes for test in tests) / len(tests)
    return Verdict(lost, tuple(failures[:MAX_FAILURES_SHOWN]))


def catching(evidence: Evidence) -> Verdict:
    runs, file = evidence.own_tests, evidence.rubric.options.tests
    if not runs.on_reference:
        return _none(evidence)
    missed = [functions for functions, is_caught in runs.faults if not is_caught]
    names = [name for functions in missed for name in functions]
    findings = [uncaught(file, names, len(missed), len(runs.faults))] if missed else []
    if wrong := [test for test in runs.on_reference if not test.passes]:
        findings.insert(0, wrong_tests(file, wrong))
    return Verdict(len(missed) / len(runs.faults), tuple(findings))


def _none(evidence: Evidence) -> Verdict:
    file = evidence.rubric.options.tests
    return Verdict(1, (no_tests(file, file in evidence.submission.files),), todo=True)
