"""The autograder, run as Gradescope runs it, on a temporary copy of its layout."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from harness.assignment.loader import load_assignment
from harness.bundles.archive import build_autograder
from harness.grading.grader import checked
from tests.support.downloads import FILES, under, write
from tests.support.programs import REFERENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")

SHARED_KEYS = {"score", "output", "output_format", "visibility", "extra_data"}
RESULT_KEYS = SHARED_KEYS | {"execution_time", "stdout_visibility", "tests", "leaderboard"}
RESULT_KEYS |= {"test_output_format", "test_name_format"}
TEST_KEYS = SHARED_KEYS | {"max_score", "status", "name", "name_format", "number", "tags"}


@pytest.fixture(scope="module")
def autograder():
    return zipfile.ZipFile(io.BytesIO(build_autograder(checked(load_assignment()))))


@pytest.fixture
def root(autograder, tmp_path):
    """Its PATH is `bin`, where python3 is too old, as on the default image."""
    autograder.extractall(tmp_path / "source")
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    (tmp_path / "run_autograder").chmod(0o755)
    for name in ("results", "submission", "bin"):
        (tmp_path / name).mkdir()
    for name in ("bash", "dirname", "chmod"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    stub(tmp_path, "python3", "exit 1")
    return tmp_path


def stub(root, name, script):
    (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (root / "bin" / name).chmod(0o755)


def call(root, *command):
    environment = {"PATH": str(root / "bin")}
    return subprocess.run(
        command, cwd=root, env=environment, capture_output=True, text=True, check=False
    )


def results_for(root, files):
    write(root / "submission", files)
    # Without site-packages, as on the image.
    stub(root, "python3.12", f'exec "{os.path.realpath(sys.executable)}" -S "$@"')
    done = call(root, "./run_autograder")
    assert (done.returncode, done.stderr) == (0, "")
    results = json.loads((root / "results/results.json").read_text("utf-8"))
    assert set(results) <= RESULT_KEYS
    assert (results["output_format"], results["visibility"]) == ("text", "visible")
    for test in results["tests"]:
        assert set(test) <= TEST_KEYS and isinstance(test["number"], str)
        is_short = test["score"] < test["max_score"] or "unsettled" in test["name"]
        assert test["status"] == ("failed" if is_short else "passed")
        assert test["output_format"] == "text" and len(test["output"]) <= 8_000
    return results


def test_the_scripts_are_at_the_root_and_executable(autograder):
    for name in ("setup.sh", "run_autograder"):
        assert autograder.getinfo(name).external_attr >> 16 & 0o111
        assert autograder.read(name).startswith(b"#!/usr/bin/env bash\n")


def test_a_correct_upload_earns_full_marks(root):
    results = results_for(root, under("a3/", FILES))
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 100


def test_a_fault_fails_its_own_test_and_its_text_stays_text(root):
    program = REFERENCE.with_body("Table.gameWon", "raise ValueError('<b>é</b>')")
    results = results_for(root, program.files())
    (failed,) = (test for test in results["tests"] if test["status"] == "failed")
    assert (failed["name"], results["score"]) == ("Table.gameWon", 98)
    assert "<b>é</b>" in failed["output"]


def test_an_unreadable_upload_still_gets_results_with_the_cause(root):
    results = results_for(root, {"work.rar": b"Rar!"})
    assert results["score"] == 0 and "work.rar" in results["output"]
    assert results["extra_data"]["flags"] == ["unreadable"]


def test_without_a_new_enough_python_it_says_so(root):
    done = call(root, "./run_autograder")
    assert done.returncode == 1 and "No Python 3.11 or newer" in done.stderr


BUILT_WITH = "python{}.{}".format(*sys.version_info[:2])


@pytest.mark.parametrize("ppa_status", [0, 1])
def test_setup_brings_the_python_that_built_it(root, ppa_status):
    stub(root, "apt-get", 'echo "$@"')
    stub(root, "add-apt-repository", f"exit {ppa_status}")
    done = call(root, "bash", "source/setup.sh")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"install -y {BUILT_WITH}")


def test_setup_installs_nothing_on_an_image_that_has_it(root):
    stub(root, BUILT_WITH, "exit 0")
    stub(root, "apt-get", 'echo "$@"')
    done = call(root, "bash", "source/setup.sh")
    assert (done.returncode, done.stdout) == (0, "")
