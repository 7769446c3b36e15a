import os
import sys
from dataclasses import replace

import pytest

from harness.assignment import cache
from harness.assignment.cache import NO_CACHE, USER_CACHE
from harness.assignment.loader import load_assignment
from harness.assignment.plain_data import to_json
from harness.grading import recorded_answers
from harness.grading.grader import Grader, checked
from tests.support.assignments import submission, write_assignment

REFERENCE = "def double(n):\n    print(n)\n    return 2 * n"
CASES = "@case('double', each=[1, 2])\ndef doubles(n):\n    look(double(n))"


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache" / "solgrade-assignments"


@pytest.fixture
def folder(tmp_path):
    return write_assignment(tmp_path / "task", {"double": 1}, REFERENCE, CASES)


def kept(name, value):
    return USER_CACHE.data((name,), lambda: value)


def seen(assignment):
    answers, cases = checked(assignment).answers, assignment.aspects[0].cases
    return [look.value for case in cases for look in answers[case].observations]


def test_the_reference_is_run_once(folder, monkeypatch):
    first = checked(load_assignment(folder))
    monkeypatch.setattr(recorded_answers, "_record_answers", lambda *_: {"run": "again"})
    second = checked(load_assignment(folder))
    assert to_json(second.prepared()) == to_json(first.prepared())
    assert (second.scripts, second.modules) == (first.scripts, first.modules)
    assert checked(replace(second, answers=None, cache=NO_CACHE)).answers == {"run": "again"}


def test_an_edit_to_the_folder_or_the_rubric_shows_at_once(folder, tmp_path):
    (tmp_path / "rubric.toml").write_text("[cases]\nprinting = []")
    assert len(seen(load_assignment(folder))) == 4
    assert seen(load_assignment(folder, tmp_path / "rubric.toml")) == [2, 4]
    write_assignment(folder, {"double": 1}, REFERENCE.replace("2", "3"), CASES)
    assert seen(load_assignment(folder, tmp_path / "rubric.toml")) == [3, 6]


def test_inputs_from_outside_the_folder_count_too(folder, monkeypatch):
    cases = "import os\n" + CASES.replace("[1, 2]", "os.environ['INPUTS']")
    write_assignment(folder, {"double": 1}, REFERENCE, cases)
    for letter in "ab":
        monkeypatch.setenv("INPUTS", letter)
        assert 2 * letter in seen(load_assignment(folder))


def test_another_harness_has_other_entries(entries, monkeypatch):
    assert (kept("name", 7), kept("name", 8)) == (7, 7)
    monkeypatch.setattr(cache, "harness_digest", lambda: "another")
    assert kept("name", 8) == 8


def test_a_worker_cannot_read_an_entry(entries, folder):
    with Grader(load_assignment(folder), locating=False) as grader:
        upload = submission(f"def double(n):\n    return open({str(next(entries.iterdir()))!r})")
        assert "PermissionError" in grader.grade(upload).criterion("double").findings[-1].got


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-1], lambda data: data[:-1] + b"9"]
)
def test_a_damaged_entry_is_made_again(entries, damage):
    kept("name", 77)
    (entry,) = entries.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert (kept("name", 1), kept("name", 2)) == (1, 1)


def test_an_entry_cannot_pass_for_another(entries):
    kept("first", 1), kept("second", 2)
    first, second = entries.iterdir()
    first.write_bytes(second.read_bytes())
    assert (kept("first", 1), kept("second", 2)) == (1, 2)


def test_a_cache_that_cannot_be_written_is_done_without(entries):
    entries.parent.write_text("a file is in the way")
    assert (kept("name", 7), kept("name", 8)) == (7, 8)


@pytest.mark.skipif(sys.platform == "win32", reason="a user's own folders are private there")
def test_a_folder_that_others_may_use_is_neither_read_nor_written(entries):
    kept("name", 7)
    assert entries.stat().st_mode & 0o777 == 0o700
    entries.chmod(0o777)
    assert (kept("name", 8), kept("other", 9), len(os.listdir(entries))) == (8, 9, 1)


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 2), ("MAX_BYTES", 150)])
def test_the_entry_that_was_used_longest_ago_goes_first(entries, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    kept("used", 1), kept("idle", 1)
    for entry in entries.iterdir():
        os.utime(entry, (0, 0))
    kept("used", 2), kept("new", 1)
    assert [kept(name, 2) for name in ("used", "new", "idle")] == [1, 1, 2]
