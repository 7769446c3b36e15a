"""The assignments in examples/, through every way in."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import harness
from tests.support.downloads import adjust, export, grade_class, grades, moodle, read_csv, write
from tests.support.grading import solgrade
from tests.support.programs import ROOT

EXAMPLES = ROOT / "examples"
LOSSES = {
    "text_stats": {
        "correct": set(),
        "endless_count": {"word_counts"},
        "keeps_punctuation": {"words_in"},
        "last_of_a_tie": {"commonest", "rules.banned"},
    },
    "bounded_queue": {
        "correct": set(),
        "stale_tail": {"Queue.dequeue"},
        "three_faults": {"Queue.enqueue", "Queue.dequeue", "Queue.__str__"},
        "unfinished": {"Queue.enqueue"},
    },
    "tidy_names": {"correct": set(), "stray_space": {"main.file"}, "no_error": {"main.errors"}},
    "shop": {"correct": set(), "faulty_helper": {"with_tax"}},
    "rainfall": {
        "correct": set(),
        "failing_cell": {"wettest"},
        "keeps_the_limit": {"above"},
        "plots_means": {"plot"},
    },
    "gradebook": {
        "correct": set(),
        "marks_as_text": {"read_marks"},
        "misprint": {"main.dialogue"},
        "no_second_try": {"main.dialogue"},
    },
}
QUEUE = EXAMPLES / "bounded_queue"


def failed(result):
    return {criterion["id"] for criterion in result["criteria"] if criterion["status"] == "fail"}


def losses_in(run):
    results = (json.loads(path.read_bytes()) for path in (run / "results").iterdir())
    return {result["student"]["id"]: failed(result) for result in results}


@pytest.mark.parametrize("name", LOSSES)
@pytest.mark.slow
def test_each_upload_loses_exactly_its_own_faults(tmp_path, name):
    folder = EXAMPLES / name
    assert grade_class(folder / "uploads", tmp_path / "run", assignment=folder).status == 0
    assert losses_in(tmp_path / "run") == LOSSES[name]
    pages = [*(tmp_path / "run").rglob("*.html"), tmp_path / "run/grades.csv"]
    assert not [page for page in pages if "olitaire" in page.read_text("utf-8")]


@pytest.mark.slow
def test_a_run_keeps_its_assignment_and_any_change_to_it_regrades(tmp_path):
    folder, run = shutil.copytree(QUEUE, tmp_path / "queue"), tmp_path / "run"
    grade_class(QUEUE / "uploads", run, assignment=folder)
    assert "4 unchanged uploads" in grade_class(QUEUE / "uploads", run, assignment=folder).said
    with open(folder / "starter/bounded_queue.py", "a") as file:
        file.write("# A note.\n")
    assert "unchanged upload" not in grade_class(QUEUE / "uploads", run, assignment=folder).said
    shutil.rmtree(folder)
    assert export(run).status == 0
    forgotten = grade_class(QUEUE / "uploads", run)
    assert "4 unchanged uploads" in forgotten.said and "own assignment" in forgotten.said
    assert losses_in(run) == LOSSES["bounded_queue"]


def test_a_manual_criterion_holds_the_grade_until_it_is_marked(tmp_path):
    folder, run = EXAMPLES / "gradebook", tmp_path / "run"
    files = {path.name: path.read_bytes() for path in (folder / "uploads/correct").iterdir()}
    grade_class(write(tmp_path / "all.zip", moodle("Ada", 501, files)), run, assignment=folder)
    assert grades(run) == {"501": ("10", "held unmarked")}
    adjust(run, "501,design,1.5,")
    export(run)
    assert grades(run) == {"501": ("11.5", "adjusted")}
    assert read_csv(run / "grades.csv")[0]["design"] == "1.5"


def test_check_and_the_python_function_agree():
    upload = QUEUE / "uploads/stale_tail.py"
    printed = solgrade("check", upload, "--assignment", QUEUE, "--json")
    assert json.loads(printed.stdout) == harness.check(upload, assignment=QUEUE)
    assert printed.returncode == 1


def test_the_printed_rubric_can_be_edited_and_given_back(tmp_path):
    printed = solgrade("rubric", "--assignment", QUEUE).stdout
    edited = printed.replace('peek" = 2', 'peek" = 7\n"style.header" = 1')
    (tmp_path / "mine.toml").write_text(edited)
    upload = QUEUE / "uploads/correct.py"
    result = harness.check(upload, assignment=QUEUE, rubric=tmp_path / "mine.toml")
    assert (result["score"], result["max_score"]) == (19, 20)


@pytest.mark.slow
def test_pytest_takes_an_assignment_and_a_class_of_loose_files(tmp_path):
    options = ["--solgrade", QUEUE / "uploads", "--solgrade-assignment", QUEUE, "-k", "dequeue"]
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *options]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "stale_tail::Queue.dequeue - Failed" in run.stdout
    assert "correct::Queue.dequeue - " not in run.stdout


@pytest.mark.slow
def test_the_kit_holds_no_solution_and_the_autograder_does(tmp_path):
    folder = shutil.copytree(QUEUE, tmp_path / "queue")
    shutil.copy(folder / "reference/bounded_queue.py", folder / "old_answer.py")
    shutil.copytree(folder / "reference", folder / "correct/other")
    assert solgrade("kit", "--assignment", folder, "--out", tmp_path / "kit.pyz").returncode == 0
    kit = zipfile.ZipFile(tmp_path / "kit.pyz")
    everything = b"".join(map(kit.read, kit.namelist()))
    assert b"_oldest" not in everything and str(tmp_path).encode() not in everything
    shutil.copy(QUEUE / "uploads/unfinished.py", tmp_path / "bounded_queue.py")
    bare = [sys.executable, "-I", "-S"]
    run = subprocess.run([*bare, "kit.pyz"], cwd=tmp_path, capture_output=True, text=True)
    assert "Write next: Queue.enqueue" in run.stdout and "BLOCKED" in run.stdout

    solgrade("gradescope", "--assignment", folder, "--out", tmp_path / "auto.zip")
    zipfile.ZipFile(tmp_path / "auto.zip").extractall(tmp_path / "source")
    write(
        tmp_path / "submission", {"bounded_queue.py": (tmp_path / "bounded_queue.py").read_bytes()}
    )
    subprocess.run([*bare, tmp_path / "source/grader.pyz", tmp_path], check=True)
    assert json.loads((tmp_path / "results/results.json").read_text())["score"] == 10
