"""A test for each submission's upload and each of its criteria, and a subtest for each case."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest

from harness.assignment.loader import load_assignment
from harness.feedback.advice import advise, score_of, status_of
from harness.grading.grader import Grader
from harness.model.messages import InputError
from harness.model.result import CriterionResult, Result, Status
from harness.model.submission import Handout, Submission
from harness.reports.feedback_text import criterion_lines, finding_lines
from harness.reports.terminal import harmless, plain
from harness.uploads.downloads import read_class, read_submission, submission_of
from harness.uploads.items import item_at

UPLOAD = "the-upload"


class GradingPlugin:
    def __init__(self, config: pytest.Config) -> None:
        path, *files = (
            config.getoption(f"solgrade{suffix}")
            for suffix in ("", "_assignment", "_rubric", "_starter")
        )
        try:
            assignment = load_assignment(*(file and Path(file) for file in files))
            self._submissions = _submissions_at(Path(path), assignment.handout)
            self._grader = Grader(assignment)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        config.add_cleanup(self._grader.close)

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        """In place of the usual search, which would import the student's files into pytest."""
        if not isinstance(collector, pytest.Session):
            return None
        nodes: list[Any] = []
        for submission in self._submissions:
            name = harmless(submission.student.id).replace("::", ":")
            node = _SubmissionNode.from_parent(collector, name=name, nodeid=name)
            node.criteria = self._grader.rubric.criterion_ids
            node.result = cache(partial(self._grader.grade, submission, with_cases=True))
            nodes.append(node)
        return pytest.CollectReport("", "passed", None, nodes)


def _submissions_at(path: Path, handout: Handout) -> list[Submission]:
    root = item_at(path)
    if root.is_folder or root.is_zip:
        uploads = read_class([path], handout).uploads
        found = [submission_of(upload, handout) for upload in uploads]
        if len(found) > 1 and any(
            len(submission.files) == len(handout.required) for submission in found
        ):
            return found
    return [read_submission([path], handout)]


class _SubmissionNode(pytest.Collector):
    criteria: tuple[str, ...]
    result: Callable[[], Result]

    def collect(self) -> Iterator[pytest.Item]:
        for name in self.criteria:
            yield _CriterionTest.from_parent(self, name=name, callobj=self._test_of(name))
        yield _CriterionTest.from_parent(self, name=UPLOAD, callobj=lambda: self._test_upload())

    def _test_upload(self) -> None:
        """Its criteria may all pass, and yet not be the student's mark."""
        advice = advise(self.result(), ())
        if lines := [line for note in advice.upload_doubts for line in finding_lines(note)]:
            pytest.fail(f"unsettled: {advice.mark}\n{plain(lines)}", pytrace=False)

    def _test_of(self, name: str) -> Callable[[Any], None]:
        def test(subtests: Any) -> None:
            result = self.result()
            criterion = result.criterion(name)
            _report_cases(criterion, subtests)
            told = result.refusals if result.files else result.notes
            notes = [line for note in told for line in finding_lines(note)]
            text = plain([*notes, *criterion_lines(criterion)])
            if criterion.status is Status.FAIL or criterion.is_unsettled:
                score = score_of(criterion) or status_of(criterion)
                pytest.fail(f"{name}  {score}\n{text}", pytrace=False)
            if criterion.is_manual:
                pytest.skip(f"a person marks this, out of {criterion.max_score}")
            if criterion.status is Status.REVIEW:
                pytest.skip(f"for a person to review, with no marks lost\n{text}")

        return test


class _CriterionTest(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid


def _report_cases(criterion: CriterionResult, subtests: Any) -> None:
    unearned = (Status.FAIL, Status.REVIEW) if criterion.is_unsettled else (Status.FAIL,)
    for aspect in criterion.aspects:
        for number, findings in enumerate(aspect.cases, 1):
            if findings is None:
                continue
            with subtests.test(msg=aspect.title, case=number):
                if findings and aspect.status in unearned:
                    lines = [line for finding in findings for line in finding_lines(finding)]
                    pytest.fail(plain(lines).strip(), pytrace=False)
