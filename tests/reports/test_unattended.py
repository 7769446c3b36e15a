"""Where no person will look, what is unsettled is said, and is never a pass."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from harness.cli.check import exit_status
from harness.feedback.advice import advise
from harness.marks.criteria import failed_result
from harness.model.result import CriterionResult, Finding, Result, Status, Student
from harness.model.rubric_reader import parse_rubric
from harness.reports.feedback_text import feedback_lines
from harness.reports.gradescope import gradescope_report
from harness.reports.terminal import plain
from harness.runs.migrations.referrals import with_referral
from tests.support import unsettled
from tests.support.assignments import submission
from tests.support.programs import ROOT

RUBRIC = parse_rubric("[marks]\ndouble = 5\nhalf = 5\n[manual]\ndesign = 2")
PASSED = Result(
    Student("ada", "ada"),
    (CriterionResult("double", Status.PASS, 5, 5),),
    files={"task.py": "task.py"},
)


def flagged(flag):
    return replace(PASSED, flags=(flag,), notes=(Finding("Look at this.", kind=flag),))


@pytest.mark.parametrize(
    ("result", "mark", "said"),
    [
        (unsettled.grade(None, submission("# likely right")), "7 out of 10", "Unsettled: 3 marks"),
        (unsettled.grade(None, submission("# partly wrong")), "5 out of 10", "Unsettled: 3 marks"),
        (failed_result(submission("#"), RUBRIC, "a bug"), "0 out of 12", "Unsettled: 10 marks"),
        (flagged("unreadable"), "5 out of 5", "this mark is unsettled"),
        (flagged("renamed"), "5 out of 5", "this mark is unsettled"),
    ],
)
def test_the_kit_and_gradescope_show_what_was_earned_and_what_is_open(result, mark, said):
    advice = advise(result, ["task.py"])
    report = gradescope_report(advice, "Lab", 0)
    for text in (plain(feedback_lines(advice, "Lab")), report["output"]):
        assert f"{mark} so far" in text and said in " ".join(text.split())
        assert "Nothing to fix" not in text and "No marks are lost" not in text
    assert exit_status(result) == 1 and "ask a TA" in report["output"]
    assert any(
        test["status"] == "failed" and "unsettled" in test["name"] for test in report["tests"]
    )
    assert report["tests"][-1]["visibility"] == "hidden" and "person" not in report["output"]


@pytest.mark.parametrize(
    "message",
    [
        "It is unread. A person will look at it.",
        "It is unread, so a person will look at whatever they cannot judge.",
        "It is unread. A person must confirm which one counts.",
        "It is unread. No marks are taken; a person should read it.",
    ],
)
def test_gradescope_shows_no_0_and_promises_no_one(message):
    note = with_referral(Finding(message, kind="unreadable"))  # As earlier releases stored it.
    result = replace(flagged("unreadable"), files={}, notes=(note,))
    assert "person" in plain(feedback_lines(advise(result, ["task.py"]), "Lab"))
    report = gradescope_report(advise(result, ["task.py"]), "Lab", 0)
    assert report["output"].startswith("Lab: not graded") and "It is unread." in report["output"]
    assert "person" not in str(report)
    assert [test.get("visibility") for test in report["tests"]] == [None, "hidden"]


def test_gradescope_hides_no_settled_total():
    assert "hidden" not in str(gradescope_report(advise(PASSED, ()), "Lab", 0)["tests"])


def test_a_doubt_about_style_keeps_its_marks():
    result = replace(PASSED, criteria=(CriterionResult("style.names", Status.REVIEW, 2, 2),))
    assert exit_status(result) == 0 and advise(result, ()).mark == "2 out of 2"


@pytest.mark.parametrize(
    ("name", "text", "options", "said"),
    [
        ("task.py", "# likely right", ["-p", "tests.support.unsettled"], "2/5, 3 unsettled"),
        ("coke.py", "print('Amount due')", ["-k", "upload"], "task.py is missing"),
    ],
)
def test_pytest_fails_for_it(tmp_path, name, text, options, said):
    (tmp_path / name).write_text(text)
    given = ["--solgrade", name, "--solgrade-assignment", unsettled.lab(tmp_path / "lab")]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *given, *options]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    assert run.returncode == 1 and said in run.stdout and "skipped" not in run.stdout
