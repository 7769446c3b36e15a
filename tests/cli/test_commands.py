import csv
import json
import os
import queue
import shutil
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import harness
from harness.assignment.loader import load_assignment
from harness.batch.pool import do_all
from harness.cli.check import select_criteria
from harness.cli.main import parser_for
from harness.model import marks
from harness.model.messages import InputError
from harness.model.result import Result
from harness.model.rubric_reader import parse_rubric
from tests.support.grading import STALE_HEAD, solgrade
from tests.support.programs import REFERENCE, ROOT, SOLITAIRE


def test_check_of_a_correct_folder_is_plain_when_piped(tmp_path):
    run = solgrade("check", cwd=REFERENCE.write(tmp_path))
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("Rigged Solitaire: 100 out of 100\nNothing to fix.\n")
    assert sorted(os.listdir(tmp_path)) == ["assignment3.py", "riggedSolitaire.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
@pytest.mark.slow
def test_a_terminal_gets_colour_unless_no_color_is_set(tmp_path, no_color, coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    command = [sys.executable, "-m", "harness", "check", tmp_path]
    subprocess.run(command, stdout=theirs, env=environment, check=False)
    output = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"0 out of 100" in output, b"\x1b[" in output) == (True, coloured)


@pytest.mark.slow
def test_check_takes_a_zip_and_prints_the_documented_json(tmp_path):
    archive = shutil.make_archive(tmp_path / "ada", "zip", STALE_HEAD.write(tmp_path / "work"))
    run = solgrade("check", archive, "--json")
    result = json.loads(run.stdout)
    assert run.returncode == 1
    assert (result["format"], result["student"], result["score"]) == (
        1,
        {"id": "ada", "name": "ada"},
        99,
    )
    pop = next(criterion for criterion in result["criteria"] if criterion["id"] == "CardList.pop")
    assert (pop["status"], pop["score"], pop["max_score"]) == ("fail", 4, 5)
    assert {"message", "file", "line"} <= pop["findings"][0].keys()
    assert Result.from_dict(result).to_dict() == result == harness.check(archive)


@pytest.mark.slow
def test_check_survives_a_locale_that_lacks_the_students_letters(tmp_path):
    REFERENCE.with_body("CardStack.peak", "raise ValueError('Zoë 李')").write(tmp_path)
    run = solgrade("check", tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert (run.returncode, run.stderr) == (1, "")
    assert "99 out of 100" in run.stdout and "Zo\\xeb" in run.stdout


def test_other_work_in_a_working_folder_does_not_stop_the_check(tmp_path):
    (tmp_path / "riggedSolitaire.py").write_text(REFERENCE.lib)
    (tmp_path / "big.py").write_text("#" * 600_000)
    for number in range(210):
        (tmp_path / f"lab{number}.py").write_text("print()")
    assert harness.check(tmp_path)["score"] == 85


def test_an_empty_folder_gets_a_result_that_says_so(tmp_path):
    result = harness.check(tmp_path)
    assert (result["score"], result["flags"], len(result["criteria"])) == (0, ["empty"], 36)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["check", "nowhere"], 'no file or folder "nowhere"'),
        (["check", "--only", "srot"], 'Did you mean "sort"?'),
        (["check", "--starter", ROOT / "reference/riggedSolitaire.py"], "written already"),
        (["play", "."], "is a folder"),
        (["kit", "--out", "kit.txt"], "ends in .pyz"),
    ],
)
def test_bad_usage_gets_a_sentence_and_status_2(tmp_path, arguments, complaint):
    run = solgrade(*arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert complaint in run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize(
    ("only", "chosen"),
    [
        (["pop"], {"CardList.pop", "CardStack.pop"}),
        (["cardlist.SORT", "lt"], {"CardList.sort", "CardNode.__lt__"}),
        (["main"], {"main.reprompt", "main.play", "main.transcript"}),
    ],
)
def test_only_chooses_a_task_or_a_method(only, chosen):
    assert select_criteria(load_assignment().rubric, only) == chosen


@pytest.mark.slow
def test_watch_checks_again_after_a_save(tmp_path):
    command = [sys.executable, "-m", "harness", "check", "--watch", "--json", "--only", "CardList"]
    results = queue.Queue()
    with subprocess.Popen(command, cwd=STALE_HEAD.write(tmp_path), stdout=subprocess.PIPE) as watch:
        threading.Thread(
            target=lambda: [results.put(line) for line in watch.stdout], daemon=True
        ).start()
        try:
            assert json.loads(results.get(timeout=60))["score"] == 16
            (tmp_path / ".saving").write_text(REFERENCE.lib)
            (tmp_path / ".saving").replace(tmp_path / "riggedSolitaire.py")
            assert json.loads(results.get(timeout=60))["score"] == 17
        finally:
            watch.kill()


@pytest.mark.slow
def test_the_demo_class_is_graded_alike_on_any_number_of_jobs(tmp_path):
    runs = [
        solgrade("grade", ROOT / "submissions", "--out", tmp_path / jobs, "--jobs", jobs)
        for jobs in "13"
    ]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 2
    with open(tmp_path / "1/grades.csv", encoding="utf-8-sig") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {
        "corin_copied": 100,
        "hollis_correct": 100,
        "ines_missing_colon": 92,
        "kwabena_unfinished": 72,
        "maren_stale_head": 99,
        "odalys_correct": 100,
        "priyanka_wrong_comparison": 98,
        "tobias_endless_sort": 91,
    }
    for path in (tmp_path / "1/results").iterdir():
        assert path.read_bytes() == (tmp_path / "3/results" / path.name).read_bytes()
    closest = json.loads((tmp_path / "1/similarity.json").read_text())["pairs"][0]
    assert {closest["a"], closest["b"]} == {"corin_copied", "hollis_correct"}


def test_the_printed_rubric_is_the_handouts():
    rubric = parse_rubric(SOLITAIRE.toml, solgrade("rubric").stdout)
    assert (rubric.max_score, sum(rubric.deductions.values())) == (100, 28)
    assert parse_rubric(SOLITAIRE.toml, rubric.to_toml(rubric)) == rubric


@pytest.mark.slow
def test_a_rubric_changes_weights_and_switches_criteria_off(tmp_path):
    rubric = tmp_path / "rubric.toml"
    text = (
        '[marks]\nCardList.pop = 3.33\n"tests.own" = "off"\n[deductions]\n"rules.files" = false\n'
    )
    rubric.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    result = Result.from_dict(harness.check(STALE_HEAD.write(tmp_path / "ada"), rubric=rubric))
    assert (result.score, result.max_score, len(result.criteria)) == (92.67, 93.33, 34)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[marks]\n"CardList.srot" = 1', 'Did you mean "CardList.sort"'),
        ('[marks]\n"rules.imports" = 1', r"belongs under \[deductions\]"),
        ("[mark]", 'Did you mean "marks"'),
        ('[marks]\n"CardList.pop" = -1', "a number from 0"),
        ('[marks]\n"CardList.pop" = 0.001', "two decimals"),
        ('[marks]\n"CardList.pop" = nan', "a number from 0"),
        ('[late]\npolicy = "zer0"', 'Did you mean "zero"'),
        ("format = 2", "upgrade solgrade"),
        ("[marks]\nCardList.pop = 2,5", "line 2"),
    ],
)
def test_a_bad_rubric_is_refused_with_its_fix(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_rubric(SOLITAIRE.toml, text)


@given(st.integers(0, 10_000), st.lists(st.integers(1, 9), min_size=1, max_size=8))
def test_parts_sum_exactly_with_two_decimals(hundredths, weights):
    parts = marks.split(hundredths / 100, weights)
    assert marks.total(parts) == hundredths / 100
    assert all(round(part, 2) == part >= 0 for part in parts)


def test_the_public_names():
    assert harness.__all__ == ["InputError", "__version__", "check"]


def test_shared_jobs_are_all_done_and_an_error_comes_home(tmp_path):
    do_all([(tmp_path / str(number)).touch for number in range(130)], processes=3)
    assert len(os.listdir(tmp_path)) == 130
    with pytest.raises(FileNotFoundError):
        do_all([tmp_path.touch] * 99 + [(tmp_path / "no" / "folder").touch], processes=2)


def test_leading_zeros_do_not_hide_a_number_that_is_too_large(capsys):
    with pytest.raises(SystemExit):
        parser_for("review").parse_args(["run", "--port", "00000000099999"])
    assert "is not a number from 0 to 65535" in capsys.readouterr().err
