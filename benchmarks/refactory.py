"""Agreement with a real course's labels, on the Refactory data (Hu et al., ASE 2019).

python -m benchmarks.refactory DATA [--drafted] [--baseline] [--keep DIR]

DATA is that project's data.zip, or the folder that it unpacks to. Each of its five problems is made
into an assignment from its own reference and tests, and graded with `solgrade grade`. With
--drafted, `solgrade new` makes it from a model answer in `references/`, without those tests.
--baseline also times a plain unittest grader on the same programs, on Linux.

`refactory_lines.json` has the faulty lines of a random sample of the wrong programs, model-labelled
without sight of the grader. For a missing statement, they are its neighbours and its block's head.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from harness.batch.pool import all_cores

SOLGRADE = [sys.executable, "-m", "harness"]
BANNING = ("question_4", "question_5")
LABELS = ("correct", "wrong")
FAULTY_LINES = json.loads(Path(__file__).with_name("refactory_lines.json").read_bytes())


def text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.exists() else ""


def write_assignment(problem: Path, folder: Path) -> None:
    calls = [text_of(path).strip() for path in sorted(problem.glob("ans/input_*.txt"))]
    functions = [call.partition("(")[0] for call in calls]
    cases = ["from solution import *", "from harness.authoring import case, look"]
    for number, (function, call) in enumerate(zip(functions, calls, strict=True), 1):
        cases.append(f'@case("{function}")\ndef test_{number}():\n    look({call})')
    rubric = [
        f'title = "{problem.name}"',
        "[marks]",
        *(f"{n} = 10" for n in dict.fromkeys(functions)),
    ]
    if problem.name in BANNING:
        rubric += ["[deductions]", '"rules.banned" = 5', "[rules]", 'banned = ["sorted", ".sort"]']
    (reference,) = problem.glob("code/reference/*.py")
    (folder / "reference").mkdir(parents=True)
    (folder / "reference/solution.py").write_text(with_globals(problem, reference), "utf-8")
    (folder / "cases.py").write_text("\n\n".join(cases) + "\n", "utf-8")
    (folder / "assignment.toml").write_text("\n".join(rubric) + "\n", "utf-8")


def draft_assignment(problem: Path, folder: Path) -> None:
    reference = Path(__file__).with_name("references") / f"{problem.name}.py"
    subprocess.run([*SOLGRADE, "new", reference, "--out", folder], check=True)


def with_globals(problem: Path, program: Path) -> str:
    return text_of(problem / "code/global.py") + "\n" + text_of(program)


def grade(problem: Path, home: Path, is_drafted: bool) -> tuple[list[dict[str, Any]], float]:
    (draft_assignment if is_drafted else write_assignment)(problem, home / "assignment")
    (home / "class").mkdir()
    for path in (program for label in LABELS for program in problem.glob(f"code/{label}/*.py")):
        (home / "class" / path.name).write_text(with_globals(problem, path), "utf-8")
    command = [*SOLGRADE, "grade", "class", "--assignment", "assignment"]
    started = time.monotonic()
    subprocess.run([*command, "--out", "run"], cwd=home, stdout=subprocess.DEVNULL, check=True)
    seconds = time.monotonic() - started
    return [json.loads(path.read_bytes()) for path in sorted(home.glob("run/results/*"))], seconds


def time_baseline(problem: Path, home: Path) -> float:
    script = Path(__file__).with_name("baseline_calls.py")

    def run(program: Path) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):  # A bare `except:` takes the alarm.
            subprocess.run(
                [sys.executable, script, problem / "ans", program],
                cwd=home,
                input=b"",
                capture_output=True,
                timeout=60,
                check=True,
            )

    started = time.monotonic()
    with ThreadPoolExecutor(all_cores()) as pool:
        list(pool.map(run, sorted((home / "class").iterdir())))
    return time.monotonic() - started


def pointing(results: list[dict[str, Any]], run: Path, lines_given: int) -> Iterator[str]:
    """For each wrong program that fails a case: how sure its line is, and if all is repaired."""
    for result in (result for result in results if result["student"]["id"].startswith("wrong")):
        failed = [
            criterion
            for criterion in result["criteria"]
            if criterion["status"] == "fail" and "aspects" in criterion
        ]
        repairs = json.loads(text_of(run / "repairs" / f"{result['student']['id']}.json") or "{}")
        if failed:
            yield failed[0]["findings"][0].get("certainty", "no claim")
            # The search was written with only the odd-numbered programs in view.
            half = "odd" if int(result["student"]["id"][-1]) % 2 else "even"
            yield half
            if labelled := FAULTY_LINES.get(result["student"]["id"]):
                first = failed[0]["findings"][0]
                is_there = (first["line"] or 0) - lines_given in labelled
                yield f"{half}, labelled, {first.get('certainty', 'no claim')}, {is_there}"
            if all(criterion["id"] in repairs for criterion in failed):
                yield f"{half}, repaired"
                yield from _of_repairs(half, failed, repairs)


def _of_repairs(half: str, failed: list[dict[str, Any]], repairs: dict[str, Any]) -> Iterator[str]:
    own = [repairs[criterion["id"]] for criterion in failed]
    sizes = [len(set(repair["after"]) - set(repair["before"])) for repair in own]
    yield from [f"{half}, by three new lines at most"] * (max(sizes) <= 3)
    if len(own[0]["before"]) == len(own[0]["after"]) == 1:
        is_first = failed[0]["findings"][0]["line"] == own[0]["line"]
        yield f"{half}, one line, {'first' if is_first else 'not first'}"


def measure(data: Path, home: Path, is_drafted: bool, with_baseline: bool) -> None:
    if data.is_file():
        with zipfile.ZipFile(data) as archive:
            archive.extractall(home / "data")
        data = home / "data"
    totals: Counter[str] = Counter()
    for problem in sorted(
        folder for folder in data.rglob("question_*") if (folder / "ans").is_dir()
    ):
        results, seconds = grade(problem, home / problem.name, is_drafted)
        counts: Counter[str] = Counter()
        for result in results:
            name, criteria = result["student"]["id"], result["criteria"]
            lost = [criterion for criterion in criteria if criterion["status"] == "fail"]
            agrees = name.startswith("wrong") == bool(lost)
            counts.update(programs=1, agree=agrees, error="error" in result["flags"])
            counts[f"{name.partition('_')[0]}, {'charged' if lost else 'not charged'}"] += 1
            counts.update(unsettled="unsettled" in result["flags"])
            counts.update(
                helped=any(
                    criterion["status"] == "pass" and "waits_for" in criterion
                    for criterion in criteria
                )
            )
            if not agrees:
                kinds = [
                    f"{criterion['id']}: {criterion['findings'][0].get('kind')}"
                    for criterion in lost
                ]
                print(f"  {name}: {'; '.join(kinds) or 'nothing lost'}")
        lines_given = text_of(problem / "code/global.py").count("\n") + 1
        counts.update(pointing(results, home / problem.name / "run", lines_given))
        counts.update(seconds=round(seconds))
        if with_baseline:
            counts["baseline's seconds"] = round(time_baseline(problem, home / problem.name))
        print(f"{problem.name}: {dict(counts)}", flush=True)
        totals.update(counts)
    if not totals:
        sys.exit(f"There are no question_N folders in {data}.")
    print(f"all: {dict(totals)}; {totals['agree'] / totals['programs']:.2%} agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a new folder for the assignments and runs")
    parser.add_argument("--drafted", action="store_true")
    parser.add_argument("--baseline", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        home = (options.keep or Path(temporary)).resolve()
        measure(options.data.resolve(), home, options.drafted, options.baseline)


if __name__ == "__main__":
    main()
