"""The run folder: interrupted runs, the lock, and folders that must be left alone."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from harness.model.messages import InputError
from harness.runs.folder import RunFolder
from tests.support.downloads import (
    FILES,
    contents,
    export,
    grade_class,
    grades,
    moodle,
    moodle_imports,
    write,
)
from tests.support.grading import WRONG_LT, solgrade
from tests.support.programs import ROOT

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    files = moodle("Ada", 501, FILES) | moodle("Bo", 502, WRONG_LT.files())
    return write(
        tmp_path_factory.mktemp("class") / "download.zip", files | moodle("Cy", 503, FILES)
    )


@pytest.fixture(scope="module")
def finished(download):
    grade_class(download, download.parent / "run")
    return download.parent / "run"


@pytest.fixture
def run(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


def kept(run):
    return {name: data for name, data in contents(run).items() if not name.startswith("cache/")}


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", pytest.param("SIGKILL", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_same_command_finishes_a_stopped_run(download, finished, tmp_path, name):
    run = tmp_path / "run"
    command = [sys.executable, "-m", "harness", "grade", download, "--out", run, "--jobs", "1"]
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell starts background jobs with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(run.glob("cache/*.graded")):
            time.sleep(0.005)
        # Ctrl-C reaches the whole group, and `kill -9` only the parent.
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        complaint = process.communicate()[1].decode()
    assert "Traceback" not in complaint
    assert process.returncode == {"SIGINT": 130, "SIGKILL": -9}[name]
    assert grade_class(download, run).status == 0
    assert kept(run) == kept(finished)


@pytest.mark.slow
@pytest.mark.parametrize("place", ["run.json", "502.json", "rubric.toml", "feedback.zip"])
def test_the_same_command_finishes_after_a_full_disk(download, finished, run, monkeypatch, place):
    for name in ("results/502.json", "rubric.toml", "upload/feedback.zip"):
        (run / name).unlink()
    replace = os.replace

    def until_full(source, target):
        if target.name == place:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(OSError, match=place):
        patch.setattr(os, "replace", until_full)
        grade_class(download, run)
    assert not list(run.rglob("*.partial"))
    grade_class(download, run)
    assert kept(run) == kept(finished)


@pytest.mark.slow
def test_grading_stops_before_the_scratch_disk_is_full(download, finished, tmp_path, monkeypatch):
    run, usage = tmp_path / "run", shutil.disk_usage(tmp_path)

    def filling(_):
        return usage._replace(free=4096) if any(run.glob("results/*")) else usage

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(shutil, "disk_usage", filling)
        grade_class(download, run)
    assert len(list(run.glob("results/*"))) == 1
    grade_class(download, run)
    assert kept(run) == kept(finished)


def test_damaged_and_half_written_files_are_made_again(download, finished, run):
    write(run, {"results/501.json": b'{"format": 1,', "results/502.json.partial": b"{"})
    with pytest.raises(InputError, match="Run `solgrade grade` again"):
        export(run)
    assert "2 unchanged uploads" in grade_class(download, run).said
    assert kept(run) == kept(finished)


def test_export_rebuilds_every_derived_file(finished, run):
    for name in ("cache", "feedback", "report", "upload"):
        shutil.rmtree(run / name)
    write(run, {"grades.csv": b"", "similarity.json": b""})
    export(run)
    assert kept(run) == kept(finished)


@pytest.mark.slow
def test_two_runs_cannot_share_a_folder(download, finished, run):
    with RunFolder(run).claimed():
        second = solgrade("grade", download, "--out", run)
    assert second.returncode == 2 and "Another solgrade is writing" in second.stderr
    assert contents(run) == contents(finished)


def edit(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda run: edit(run / "run.json", format=2), "newer solgrade"),
        (lambda run: edit(run / "results/502.json", format=2), "newer solgrade"),
        (lambda run: edit(run / "run.json", kind="another tool's"), "not a run folder"),
        (lambda run: (run / "run.json").write_text("{]"), "missing or damaged"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused_untouched(download, run, spoil, cause):
    spoil(run)
    before = contents(run)
    for command in (lambda: grade_class(download, run), lambda: export(run)):
        with pytest.raises(InputError, match=cause):
            command()
    assert contents(run) == before


@pytest.mark.parametrize("out", [".", "thesis.txt"])
def test_someone_elses_folder_or_file_is_refused_untouched(download, tmp_path, out):
    files = {"results/mine.json": b"{}", "thesis.txt": b"Chapter 1"}
    with pytest.raises(InputError, match="not a run folder"):
        grade_class(download, write(tmp_path, files) / out)
    assert contents(tmp_path) == files


def test_export_refuses_an_unfinished_run(run):
    folder = RunFolder(run)
    folder.write_roster(replace(folder.read_roster(), finished=False))
    with pytest.raises(InputError, match="has not finished"):
        export(run)


def test_export_refuses_weights_that_the_results_were_not_reached_with(run):
    (run / "rubric.toml").write_text('[marks]\n"CardList.pop" = 50\n')
    with pytest.raises(InputError, match="again with --rubric"):
        export(run)


def test_a_run_folder_of_format_1_still_opens(tmp_path):
    run = shutil.copytree(ROOT / "tests/data/run-format-1", tmp_path / "run")
    assert solgrade("export", run).returncode == 0
    assert grades(run) == {
        "501": ("98.5", "adjusted"),
        "502": ("0", "late"),
        "503": ("", "missing"),
    }
    stored = moodle_imports(run / "upload/worksheet.csv")
    assert {number: grade for number, (grade, _) in stored.items()} == {"501": 98.5, "502": 0}


def test_damage_to_a_run_folder_of_format_1_is_undone_or_refused(tmp_path):
    run = shutil.copytree(ROOT / "tests/data/run-format-1", tmp_path / "run")
    (run / "adjustments.csv").write_text("")
    assert "restored" in export(run).said and grades(run)["501"] == ("98.5", "adjusted")
    run = shutil.copytree(ROOT / "tests/data/run-format-1", tmp_path / "other")
    (run / "sheet.csv").write_bytes(b"".join((run / "sheet.csv").read_bytes().splitlines(True)[:2]))
    with pytest.raises(InputError, match="has lost the row of 502"):
        export(run)
