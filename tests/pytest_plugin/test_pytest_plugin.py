"""`pytest --solgrade`. CI also runs this file on pytest 8."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.grading import STALE_HEAD
from tests.support.programs import REFERENCE


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_correct_submission_passes_and_nothing_of_it_runs_inside_pytest(tmp_path):
    REFERENCE.write(tmp_path)
    for name in ("conftest.py", "test_mine.py"):
        (tmp_path / name).write_text("open('ran.txt', 'w')")
    run = run_pytest(tmp_path, "--solgrade", ".")
    assert run.returncode == 0 and "37 passed" in run.stdout
    assert not (tmp_path / "ran.txt").exists()


@pytest.mark.slow
def test_a_class_gets_our_messages_and_honours_k_and_junitxml(tmp_path):
    REFERENCE.write(tmp_path / "class/ada")
    STALE_HEAD.write(tmp_path / "class/ben")
    run = run_pytest(tmp_path, "--solgrade", "class", "-k", "CardList", "--junitxml", "out.xml")
    assert run.returncode == 1
    assert "When the last node goes" in run.stdout and "case=1" in run.stdout
    cases = list(ElementTree.parse(tmp_path / "out.xml").iter("testcase"))
    names = {(case.get("classname"), case.get("name")) for case in cases}
    assert names == {
        (who, f"CardList.{name}") for who in ("ada", "ben") for name in ("pop", "sort", "__str__")
    }
    failed = {
        (case.get("classname"), case.get("name"))
        for case in cases
        if case.find("failure") is not None
    }
    assert failed == {("ben", "CardList.pop")}


@pytest.mark.slow
def test_x_stops_at_the_first_criterion_that_fails(tmp_path):
    run = run_pytest(STALE_HEAD.in_lib("Board:", "Board").write(tmp_path), "--solgrade", ".", "-x")
    assert "CardList.pop" in run.stdout and "displayTable" not in run.stdout


def test_a_bad_path_is_a_usage_error(tmp_path):
    run = run_pytest(tmp_path, "--solgrade", "nowhere")
    assert run.returncode == 4 and 'no file or folder "nowhere"' in run.stderr


def test_other_runs_load_nothing_of_the_grader(tmp_path):
    check = "import sys\ndef test_it(): assert not {'harness.grading', 'rich'} & {*sys.modules}"
    (tmp_path / "test_it.py").write_text(check)
    assert "1 passed" in run_pytest(tmp_path).stdout
