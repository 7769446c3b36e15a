"""A quick, seeded slice of the benchmarks that can find a fault, run as their commands."""

import subprocess
import sys

import pytest

from benchmarks.fuzz import Replaying
from harness.model.cases import IMPORT_CASE
from tests.support.programs import REFERENCE, ROOT, SOLITAIRE


def benchmark(name, *arguments):
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_damaged_input_crashes_no_parser():
    run = benchmark("fuzz", "--inputs", "20", "--seconds", "600", "--seed", "5")
    assert (run.returncode, run.stdout.count("20 inputs, 0 distinct")) == (0, 17), run.stdout


def test_an_import_that_answers_twice_is_no_error_of_the_grader():
    with Replaying(SOLITAIRE) as grader:
        right = grader.assignment.answers[IMPORT_CASE]
        grader.changed = {IMPORT_CASE: right._replace(observations=right.observations * 2)}
        result = grader.grade(REFERENCE.submission())
    statuses = {criterion.id: criterion.status for criterion in result.criteria}
    assert statuses["rules.runs"] == "fail"
    assert "error" not in statuses.values()


@pytest.mark.slow
def test_a_sample_of_mutants_is_killed_and_blamed_exactly():
    run = benchmark("mutation", "--mutants", "16", "--pairs", "0", "--seed", "3")
    assert run.returncode == 0, run.stdout + run.stderr
    assert "blamed exactly: 100.00%" in run.stdout
