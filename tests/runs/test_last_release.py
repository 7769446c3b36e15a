"""What the last release made still opens. Work on copies: tests/data is never regenerated."""

import shutil

import pytest

import harness
from harness.cli.grade import run_grade
from tests.support.classroom import decisions
from tests.support.desk import Tab
from tests.support.downloads import export, grades, moodle_imports, options_of, outcome
from tests.support.programs import ROOT

DATA = ROOT / "tests/data"
ASSIGNMENTS = ("account", "bounded_queue", "gradebook", "solitaire", "text_stats")


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(DATA / "run-with-journal", tmp_path / "run")


def regrade(run, *more):
    return outcome(lambda: run_grade(options_of("grade", "--out", run, "--jobs=1", *more)))


def test_a_run_opens_with_every_decision(run):
    journal, rows = (run / "journal.jsonl").read_bytes(), decisions(run)
    assert export(run).status == 0
    assert grades(run) == {
        "501": ("106", "adjusted"),
        "502": ("89", "adjusted conflict held review"),
        "503": ("80", "adjusted late review"),
        "504": ("82.55", "adjusted late review"),
        "505": ("105", "adjusted"),
        "506": ("83.12", "adjusted review"),
        "507": ("105", "adjusted draft held"),
        "508": ("60", "adjusted missing"),
        "509": ("0", "adjusted late"),
    }
    assert (len(rows), decisions(run), (run / "journal.jsonl").read_bytes()) == (13, rows, journal)
    uploaded = moodle_imports(run / "upload/worksheet.csv", maximum=105)
    assert grades(run).keys() - uploaded.keys() == {"502", "507"}
    assert "would have earned 105" in uploaded["509"][1]
    tab = Tab(run)
    assert "Names are vague." in tab.fields("comments.html?item=design").values()
    conflict = tab.text("students/502.html?item=design")
    assert "4 Tidy. Against it" in conflict and "Account.deposit: 10 — One slip." in conflict
    assert "added by hand" in tab.text("students/505.html")
    assert "The sheet says “Draft (not submitted)”" in tab.text("students/507.html")


def test_its_late_policy_outlasts_a_regrade_until_the_author_sets_one(run, tmp_path):
    rows = decisions(run)
    regrade(run)
    assert (grades(run)["509"], decisions(run)) == (("0", "adjusted late"), rows)
    lab = shutil.copytree(run / "assignment", tmp_path / "lab")
    with open(lab / "assignment.toml", "a") as file:
        file.write('policy = "deduct"\ndeduction = 10\n')
    regrade(run, "--assignment", lab)
    assert grades(run)["509"] == ("95", "adjusted late")


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_an_assignment_gives_its_own_reference_full_marks(name, tmp_path):
    folder = shutil.copytree(DATA / "assignments-format-1" / name, tmp_path / name)
    result = harness.check(folder / "reference", assignment=folder)
    by_hand = [criterion for criterion in result["criteria"] if criterion["status"] != "pass"]
    assert all(criterion["findings"][0]["kind"] == "marked by a person" for criterion in by_hand)
    assert (
        result["score"]
        == result["max_score"] - sum(criterion["max_score"] for criterion in by_hand)
        > 0
    )
    assert not result["flags"]
