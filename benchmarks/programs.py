"""Small programs, drafted with `solgrade new` and graded against their labels.

python -m benchmarks.programs [tuned|kept_back] [PROBLEM...] [--show] [--unedited] [--work DIR]
"""

import argparse
import contextlib
import io
import json
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from harness.assignment.loader import load_assignment
from harness.cli.main import main as solgrade
from harness.feedback.advice import advise
from harness.grading.grader import Grader
from harness.model.flags import HOLDING
from harness.reports.feedback_text import feedback_lines
from harness.reports.terminal import plain
from harness.uploads.downloads import read_submission
from tests.support.programs import ROOT

PROBLEMS = ROOT / "tests/samples/programs"
MAX_EDITED_LINES = 5


def draft(problem: Path, out: Path, is_edited: bool = True) -> None:
    """`edits` in setup.json are what an author changes after reading the handout."""
    setup: dict[str, Any] = json.loads((problem / "setup.json").read_text("utf-8"))
    command = ["new", str(problem / "answer" / f"{problem.name}.py"), "--out", str(out)]
    command += ["--starter", str(problem / "starter")] * (problem / "starter").exists()
    for option in ("typed", "args", "draws"):
        for run in setup["runs"] * any(run.get(option) for run in setup["runs"]):
            command += [f"--{option}", *map(str, run.get(option, ()))]
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        solgrade(command)
    edits = setup.get("edits", []) * is_edited
    assert sum(1 + new.count("\n") for _, _, new in edits) <= MAX_EDITED_LINES
    for file, old, new in edits:
        text = (out / file).read_text("utf-8")
        assert old in text, (problem, old)
        (out / file).write_text(text.replace(old, new, 1), "utf-8")


def measure(options: argparse.Namespace, problem: Path) -> tuple[Counter[str], list[str]]:
    counts, said = Counter[str](), []
    out = options.work / problem.name
    shutil.rmtree(out, ignore_errors=True)
    draft(problem, out, not options.unedited)
    with Grader(load_assignment(out)) as grader:
        for name, label in json.loads((problem / "labels.json").read_text("utf-8")).items():
            upload = read_submission([problem / "uploads" / name], grader.assignment.handout)
            result = grader.grade(upload)
            is_held = bool({*HOLDING, "unsettled", "unmarked", "error"}.intersection(result.flags))
            outcome = "held" if is_held else "full" if result.score == 100 else "charged"
            kind = "right" if label["right"] else "wrong"
            counts[f"{kind} {outcome}"] += 1
            for first in [found for part in result.criteria for found in part.findings][:1]:
                if kind == "wrong":
                    counts[f"{first.certainty or 'no claim'}"] += 1
                    if first.line == label["line"]:
                        counts.update(
                            ["wrong at its line", f"{first.certainty or 'no claim'} there"]
                        )
            is_miss = outcome != ("full" if label["right"] else "charged")
            if is_miss or (options.show and kind == "wrong"):
                said.append(f"{problem.name}/{name}: {kind}, {outcome}, {result.score}")
                said += [
                    f"  ({label['why']})",
                    plain(feedback_lines(advise(result, ()), name)),
                ] * options.show
    return counts, said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("group", choices=("tuned", "kept_back"))
    parser.add_argument("problems", nargs="*")
    parser.add_argument("--show", action="store_true", help="print the feedback")
    parser.add_argument("--unedited", action="store_true", help="use the drafts as they come")
    parser.add_argument("--work", type=Path, help="keep the drafts here")
    options = parser.parse_args()
    every = sorted((PROBLEMS / options.group).iterdir())
    problems = [path for path in every if path.name in (options.problems or [path.name])]
    totals = Counter[str]()
    with tempfile.TemporaryDirectory() as work, ProcessPoolExecutor() as pool:
        options.work = options.work or Path(work)
        for counts, said in pool.map(partial(measure, options), problems):
            totals += counts
            print(*said, sep="\n", end="\n" * bool(said))
    print(
        f"{len(problems)} problems:", ", ".join(f"{n} {kind}" for kind, n in sorted(totals.items()))
    )


if __name__ == "__main__":
    main()
