"""A class of right pandas notebooks, under solgrade and under otter-grader, two jobs at a time.

python -m benchmarks.notebooks [--students 40] [--otter PYTHON]

PYTHON must have otter-grader, pandas and matplotlib. Otter runs with no container, by the function
that `otter run` and `otter grade` both call.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.programs import ROOT

JOBS = 2
EXAMPLE = ROOT / "examples/rainfall"
# The example's cases, less its plot, for which otter has no comparison.
_OTTER_TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = "q"
@test_case()
def test_totals(by_town):
    assert by_town["Avon"] == 366
@test_case()
def test_wettest(wettest, by_town):
    assert wettest == by_town.idxmax()
@test_case()
def test_above(above, pd):
    assert len(above(pd.read_csv("rain.csv"), 60)) == 8
"""
_UNDER_OTTER = """
from otter.execute import grade_notebook
results = grade_notebook("rainfall.ipynb", tests_glob=["tests/q.py"], test_dir="tests", cwd=".")
assert results.total == results.possible > 0, results.summary()
"""


def under_otter(python: str, uploads: list[Path]) -> float:
    for upload in uploads:
        shutil.copy(EXAMPLE / "files/rain.csv", upload)
        (upload / "tests").mkdir()
        (upload / "tests/q.py").write_text(_OTTER_TEST)

    def grade(upload: Path) -> None:
        subprocess.run([python, "-c", _UNDER_OTTER], cwd=upload, check=True)

    started = time.monotonic()
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(grade, uploads))
    return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=40)
    parser.add_argument("--otter", metavar="PYTHON")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        uploads = [Path(temporary, "class", f"s{number}") for number in range(options.students)]
        for upload in uploads:
            shutil.copytree(EXAMPLE / "uploads/correct", upload)
        command = [
            "grade",
            "class",
            "--assignment",
            str(EXAMPLE),
            "--out",
            "run",
            "--jobs",
            str(JOBS),
        ]
        started = time.monotonic()
        subprocess.run([sys.executable, "-m", "harness", *command], cwd=temporary, check=True)
        print(f"solgrade: {time.monotonic() - started:.1f} s")
        if options.otter:
            print(f"otter-grader: {under_otter(options.otter, uploads):.1f} s")


if __name__ == "__main__":
    main()
