"""Who pays for a one-line slip in a class with no starter, against a draft.

python -m benchmarks.blame [tuned | kept_back] [--drafts FOLDER] [--only NAME] [--show]

Each class in tests/samples/classes has a model answer, five right solutions and twenty slips.
Models wrote them without sight of the grader. A slip's label is the member whose line it changes,
or for a helper, the members that use it.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.model.result import Result, Status, Student
from harness.model.submission import Submission, SubmittedFile

CLASSES = Path(__file__).parents[1] / "tests/samples/classes"
ALONE, HELD, UNSEEN, WRONG = "its own member alone", "held", "no case fails", "a right member"


def drafted(folder: Path, drafts: Path) -> Path:
    out = drafts / folder.name
    if not out.exists():
        command = ["-m", "harness", "new", str(folder / f"{folder.name}.py"), "--out", str(out)]
        subprocess.run([sys.executable, *command], stdout=subprocess.DEVNULL, check=True)
    return out


def slips_in(folder: Path) -> Iterator[tuple[dict[str, Any], str]]:
    for slip in json.loads((folder / "slips.json").read_text("utf-8")):
        lines = (folder / "right" / slip["solution"]).read_text("utf-8").split("\n")
        assert lines[slip["line"] - 1] == slip["old"]
        lines[slip["line"] - 1] = slip["new"]
        yield slip, "\n".join(lines)


def charged(result: Result) -> set[str]:
    return {criterion.id for criterion in result.criteria if criterion.status is Status.FAIL}


def unsettled(result: Result) -> set[str]:
    return {criterion.id for criterion in result.criteria if criterion.is_unsettled}


def outcome(result: Result, slip: dict[str, Any]) -> str:
    owner = slip["member"].partition(".")[0]
    users = (name if "." in name else f"{owner}.{name}" for name in slip.get("users", ()))
    if charged(result) - {slip["member"], *users}:
        return WRONG
    return HELD if unsettled(result) else ALONE if charged(result) else UNSEEN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="kept_back")
    parser.add_argument("--drafts", type=Path, help="keep the drafts here, and use them again")
    parser.add_argument("--only", nargs="*", default=())
    parser.add_argument("--show", action="store_true", help="list what is not right")
    options = parser.parse_args()
    counts, right, wronged, seconds = Counter[str](), 0, 0, 0.0
    with tempfile.TemporaryDirectory() as temporary:
        for folder in sorted((CLASSES / options.set).iterdir()):
            if options.only and folder.name not in options.only:
                continue
            assignment = load_assignment(drafted(folder, options.drafts or Path(temporary)))
            with Grader(assignment, locating=False) as grader:
                for path in sorted((folder / "right").glob("*.py")):
                    result = grade(grader, path.read_text("utf-8"))
                    right, wronged = right + 1, wronged + (result.score < result.max_score)
                    if result.score < result.max_score:
                        print(folder.name, path.name, charged(result), unsettled(result))
                for number, (slip, text) in enumerate(slips_in(folder)):
                    started = time.perf_counter()
                    result = grade(grader, text)
                    seconds += time.perf_counter() - started
                    counts[kind := outcome(result, slip)] += 1
                    if options.show and kind != ALONE:
                        print(f"{kind}: {folder.name} {number} {slip['solution']} {slip['member']}")
                        print(f"  {slip['old'].strip()}  ->  {slip['new'].strip()}")
                        print("  charged", *charged(result), "| unsettled", *unsettled(result))
    print(f"{wronged} of {right} right solutions are charged or held")
    seen = counts.total() - counts[UNSEEN]
    print(f"{counts.total()} slips, {seconds / counts.total():.2f} s each; a case sees {seen}")
    for kind in (ALONE, HELD, WRONG):
        print(f"  {kind}: {counts[kind]} ({counts[kind] / seen:.1%})")


def grade(grader: Grader, text: str) -> Result:
    (name,) = grader.assignment.interface.files
    return grader.grade(Submission(Student("s", "s"), {name: SubmittedFile(text.encode(), name)}))


if __name__ == "__main__":
    main()
