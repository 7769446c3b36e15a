"""Other people's test suites, brought in with `solgrade new`, and held to pytest's own verdicts.

python -m benchmarks.suites doctests FOLDER [--sample N] [--seed N]
python -m benchmarks.suites verdicts ANSWER TESTS [--mutants N]
python -m benchmarks.suites speed ANSWER TESTS [--students N]

They run that code unconfined too, so read it first.
"""

import argparse
import contextlib
import io
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.assignment.loader import load_assignment
from harness.cases.tests import has_passed
from harness.cli.main import main as solgrade
from harness.grading.grader import Grader
from harness.grading.mutants import mutants_of
from harness.model.cases import TEST
from harness.model.result import Student
from harness.model.submission import Submission, SubmittedFile
from harness.source.read import read_source

_UNDER_GRADESCOPE = """
import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
with open("results.json", "w") as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.discover("."))
"""


def quietly(*words: object) -> str:
    said = io.StringIO()
    with (
        contextlib.redirect_stdout(said),
        contextlib.redirect_stderr(said),
        contextlib.suppress(SystemExit),
    ):
        solgrade(list(map(str, words)))
    return " ".join(said.getvalue().split())


def doctests(options: argparse.Namespace, work: Path) -> None:
    """Those of single files that pass by themselves under pytest."""
    files = [
        path for path in sorted(options.answer.rglob("*.py")) if ">>>" in path.read_text("utf-8")
    ]
    random.Random(options.seed).shuffle(files)
    counts = Counter[str]()
    for number, path in enumerate(files):
        if counts["suites"] == options.sample:
            break
        (home := work / str(number)).mkdir()
        answer = Path(shutil.copy(path, home))
        if set(under_pytest(home, ["--doctest-modules"]).values()) != {True}:
            counts["passed over, since they fail alone under pytest"] += 1
            continue
        started, said = (
            time.monotonic(),
            quietly("new", answer, "--tests", answer, "--out", home / "lab"),
        )
        is_in = "100 out of 100" in quietly("check", answer, "--assignment", home / "lab")
        counts.update(suites=1, full_marks=is_in, none_left_out=is_in and "eft out" not in said)
        if not is_in or "eft out" in said or time.monotonic() - started > 20:
            print(path.name, f"{time.monotonic() - started:.0f} s", said[:400], flush=True)
    print(dict(counts))


def under_pytest(folder: Path, options: list[str]) -> dict[str, bool]:
    command = [sys.executable, "-B", "-m", "pytest", "-rA", "--tb=no", "-p", "no:cacheprovider"]
    try:
        run = subprocess.run(
            [*command, *options], cwd=folder, capture_output=True, text=True, timeout=5, check=False
        )
    except subprocess.TimeoutExpired:
        return {}
    rows = re.findall(r"(?m)^(PASSED|FAILED|ERROR|SUBFAIL\S*) \S+?::(\S+)", run.stdout)
    return {name: all(word == "PASSED" for word, own in rows if own == name) for _, name in rows}


def uploads(options: argparse.Namespace, work: Path, count: int) -> list[Path]:
    """Folders, each with a mutant and the tests."""
    quietly("new", options.answer, "--tests", options.tests, "--out", work / "lab")
    # The tests alone, without the cases that are drafted beside them.
    (work / "lab/cases.py").write_text("")
    tested = dict.fromkeys(re.findall(r'" = "([\w.]+)"', (work / "lab/tests.toml").read_text()))
    rows = "".join(f'"{name}" = 10\n' for name in tested if name != "off")
    (work / "lab/assignment.toml").write_text(f"[marks]\n{rows}")
    assignment, folders = load_assignment(work / "lab"), []
    mutants = mutants_of(assignment)
    for number, mutant in enumerate(random.Random(0).sample(mutants, min(count, len(mutants)))):
        folders.append(folder := work / f"mutant{number}")
        folder.mkdir()
        shutil.copy(options.tests, folder)
        (folder / mutant.file).write_text(mutant.applied_to(assignment)[mutant.file].text)
    return folders


def verdicts(options: argparse.Namespace, work: Path) -> None:
    folders, counts = uploads(options, work, options.mutants), Counter[str]()
    with ThreadPoolExecutor(2) as pool:
        theirs = list(pool.map(lambda folder: under_pytest(folder, []), folders))
    with Grader(load_assignment(work / "lab")) as grader:
        cases = [
            case
            for aspect in grader.assignment.aspects
            for case in aspect.cases
            if case.kind == TEST
        ]
        for folder, passes in zip(folders, theirs, strict=True):
            name = options.answer.name
            upload = Submission(
                Student("", ""), {name: SubmittedFile((folder / name).read_bytes(), name)}
            )
            sources = {name: read_source(name, upload.files[name].data)}
            with grader.runner_for(upload, sources, {}) as runner:
                ours = {case.function: has_passed(runner.run_one(case)) for case in cases}
            counts.update(
                "agree" if ours[own] == passes[own] else "differ" for own in passes if own in ours
            )
    print(dict(counts))


def speed(options: argparse.Namespace, work: Path) -> None:
    """A class that is all right, and one in which a third have a mutation."""
    faulty = [
        folder
        for folder in uploads(options, work, options.students // 3)
        if under_pytest(folder, [])
    ]
    for title, wrong in (("all right", []), ("a third faulty", faulty)):
        room = work / title
        for number in range(options.students):
            (folder := room / f"student{number}").mkdir(parents=True)
            text = (
                wrong[number] / options.answer.name if wrong[number:] else options.answer
            ).read_text()
            (folder / options.answer.name).write_text(f"{text}\n# {number}\n")
        started = time.monotonic()
        command = ["grade", room, "--assignment", work / "lab", "--out", work / f"run of {title}"]
        subprocess.run(
            [sys.executable, "-m", "harness", *map(str, command)], capture_output=True, check=True
        )
        ours = time.monotonic() - started
        for folder in room.iterdir():
            shutil.copy(options.tests, folder)
        started = time.monotonic()
        with ThreadPoolExecutor(2) as pool:
            scores = list(pool.map(under_gradescope, room.iterdir()))
        theirs = time.monotonic() - started
        print(f"{title}: {ours:.1f} s, against {theirs:.1f} s for {sum(scores)} tests")


def under_gradescope(folder: Path) -> int:
    subprocess.run([sys.executable, "-B", "-c", _UNDER_GRADESCOPE], cwd=folder, check=True)
    return len(json.loads((folder / "results.json").read_text())["tests"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("doctests", "verdicts", "speed"))
    parser.add_argument("answer", type=Path)
    parser.add_argument("tests", type=Path, nargs="?")
    for name, usual in (("sample", 40), ("seed", 0), ("mutants", 30), ("students", 300)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        {"doctests": doctests, "verdicts": verdicts, "speed": speed}[options.what](
            options, Path(work)
        )


if __name__ == "__main__":
    main()
