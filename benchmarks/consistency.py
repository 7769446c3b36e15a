"""Whether marks stay the same under heavy load, and on other Pythons.

python -m benchmarks.consistency [--size 60] [PYTHON ...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.classes import write_class
from tests.support.programs import ROOT

SPINNERS_PER_CORE = 4
# Grading needs only the standard library, so the other Pythons need nothing installed.
_GRADE = """
import sys
from pathlib import Path
from tests.support.programs import Program
from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
with Grader(load_assignment()) as grader:
    for folder in sorted(Path(sys.argv[1]).iterdir()):
        print(grader.grade(Program.at(folder).submission(folder.name)).to_json(), end="")
"""


def results(python: str, folder: Path) -> list[str]:
    run = subprocess.run([python, "-c", _GRADE, folder], cwd=ROOT, capture_output=True, check=True)
    return run.stdout.decode().splitlines()


def under_load(folder: Path) -> list[str]:
    count = SPINNERS_PER_CORE * (os.cpu_count() or 1)
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        return results(sys.executable, folder)
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def _marks(result: str) -> list[tuple[str, float]]:
    return [
        (criterion["status"], criterion["score"]) for criterion in json.loads(result)["criteria"]
    ]


def report(name: str, usual: list[str], other: list[str]) -> None:
    pairs = list(zip(usual, other, strict=True))
    same_marks = sum(_marks(first) == _marks(second) for first, second in pairs)
    same_bytes = sum(first == second for first, second in pairs)
    print(f"{name}: of {len(pairs)}, {same_marks} have the same marks, {same_bytes} the same bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*")
    parser.add_argument("--size", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        folder = write_class(Path(work), options.size, faulty=True)
        usual = results(sys.executable, folder)
        for python in options.pythons:
            report(python, usual, results(python, folder))
        report("under load", usual, under_load(folder))


if __name__ == "__main__":
    main()
