import os
import sys
from dataclasses import replace

import pytest

from harness.assignment import answer_cache
from harness.assignment.answer_cache import cached_answers, digest_of, keep_answers
from harness.assignment.loading import load_assignment
from harness.grading import recorded_answers
from harness.grading.grader import checked
from tests.support.assignments import write_assignment

REFERENCE = "def double(n):\n    return 2 * n"
CASES = "@case('double', each=[1, 2])\ndef doubles(n):\n    look(double(n))"
DIGEST = "0" * 64


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv(answer_cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache" / "solgrade-answers"


@pytest.fixture
def folder(tmp_path):
    return write_assignment(tmp_path / "task", {"double": 1}, REFERENCE, CASES)


def digest_for(*arguments, **options):
    assignment = load_assignment(*arguments, **options)
    return digest_of(assignment.prepared(), assignment.environment)


def test_the_reference_is_run_once_unless_it_is_wanted_afresh(entries, folder, monkeypatch):
    answers = checked(load_assignment(folder)).answers
    monkeypatch.setattr(recorded_answers, "_record_answers", lambda *_: {"run": "again"})
    assert checked(load_assignment(folder)).answers == answers
    assert checked(load_assignment(folder), afresh=True).answers == {"run": "again"}


def test_the_digest_changes_with_all_that_answers_depend_on(folder, tmp_path, monkeypatch):
    (tmp_path / "rubric.toml").write_text("[cases]\nprinting = []")
    (tmp_path / "starter.py").write_text("def double(n):\n    pass")
    digests = [
        digest_for(folder),
        digest_for(folder, rubric_file=tmp_path / "rubric.toml"),
        digest_for(folder, starter_file=tmp_path / "starter.py"),
    ]
    assert digest_for(folder) == digests[0]
    write_assignment(folder, {"double": 1}, REFERENCE.replace("2", "3"), CASES)
    digests.append(digest_for(folder))
    monkeypatch.setattr(answer_cache, "harness_digest", lambda: "another")
    digests.append(digest_for(folder))
    assert len(set(digests)) == len(digests)


def test_inputs_from_outside_the_folder_count_too(folder, monkeypatch):
    cases = "import os\n" + CASES.replace("[1, 2]", "os.environ['INPUTS']")
    write_assignment(folder, {"double": 1}, REFERENCE, cases)
    monkeypatch.setenv("INPUTS", "ab")
    before = digest_for(folder)
    monkeypatch.setenv("INPUTS", "ac")
    assert digest_for(folder) != before


def test_the_digest_is_the_same_once_the_answers_are_known(grader):
    prepared, usual = grader.assignment.prepared(), grader.assignment.environment
    assert digest_of(prepared, usual) == digest_of(replace(prepared, answers=None), usual)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-2], lambda data: data.replace(b":7}", b":8}")]
)
def test_a_damaged_entry_is_no_entry(entries, damage):
    keep_answers(DIGEST, {"case": 7})
    assert cached_answers(DIGEST) == {"case": 7}
    (entries / DIGEST).write_bytes(damage((entries / DIGEST).read_bytes()))
    assert cached_answers(DIGEST) is None


def test_an_entry_cannot_pass_for_another(entries):
    keep_answers(DIGEST, {"case": 7})
    (entries / DIGEST).rename(entries / "other")
    assert cached_answers("other") is None


def test_a_cache_that_cannot_be_written_is_done_without(entries):
    entries.parent.write_text("a file is in the way")
    keep_answers(DIGEST, {"case": 7})
    assert cached_answers(DIGEST) is None


@pytest.mark.skipif(sys.platform == "win32", reason="a user's own folders are private there")
def test_a_folder_that_others_may_use_is_not_trusted(entries):
    keep_answers(DIGEST, {"case": 7})
    assert entries.stat().st_mode & 0o777 == 0o700
    entries.chmod(0o777)
    keep_answers("other", {"case": 7})
    assert cached_answers(DIGEST) is None and os.listdir(entries) == [DIGEST]


@pytest.mark.parametrize(("limit", "value"), [("MAX_ENTRIES", 2), ("MAX_BYTES", 200)])
def test_the_entry_that_was_used_longest_ago_goes_first(entries, monkeypatch, limit, value):
    monkeypatch.setattr(answer_cache, limit, value)
    for moment, name in enumerate(["used", "idle"]):
        keep_answers(name, {"case": 7})
        os.utime(entries / name, (moment, moment))
    assert cached_answers("used")
    keep_answers("new", {"case": 7})
    assert sorted(os.listdir(entries)) == ["new", "used"]
