"""Whole commands, cold, side by side with the baseline. Linux only.

python -m benchmarks.speed [--size 150] [--repeats 3] [--scale]
"""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.classes import write_class
from tests.support.programs import CORRECT, ROOT

JOBS = 2
_SOLGRADE = [sys.executable, "-m", "harness"]
# Reports the parent process's own peak, without that of its children.
_WITH_PEAK = (
    "import atexit, resource, sys\n"
    "peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024\n"
    "atexit.register(lambda: print(peak(), file=sys.stderr))\n"
    "from harness.cli.main import main; main()"
)


def timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def _run(*command: object, cwd: Path | None = None, worst: int = 0) -> str:
    run = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    if not 0 <= run.returncode <= worst:
        raise RuntimeError(f"{command} failed: {run.stderr[-500:]}")
    return run.stderr


def baseline(folder: Path) -> None:
    script, fixtures = ROOT / "benchmarks/baseline.py", ROOT / "fixtures"
    command = [
        sys.executable,
        "-B",
        script,
        fixtures / "decks/shuffled.txt",
        fixtures / "transcript.txt",
    ]
    with ThreadPoolExecutor(JOBS) as pool:
        list(pool.map(lambda student: _run(*command, cwd=student), sorted(folder.iterdir())))


def grade(folder: Path, *more: object, cold: bool = True) -> tuple[float, str]:
    """Seconds, and the parent's peak in MB."""
    out = folder.with_suffix(".run")
    if cold:
        shutil.rmtree(out, ignore_errors=True)
    peak: list[str] = []
    command = [sys.executable, "-c", _WITH_PEAK, "grade", folder, "--out", out, "--jobs", JOBS]
    return timed(lambda: peak.append(_run(*command, *more))), peak[0].strip()


def against_baseline(work: Path, size: int, repeats: int) -> None:
    for name in ("faulty", "correct"):
        folder = write_class(work / name, size, faulty=name == "faulty")
        runs = [(timed(lambda: baseline(folder)), grade(folder)[0]) for _ in range(repeats)]  # noqa: B023
        theirs, ours = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{size} {name}: baseline {theirs:.1f} s, solgrade {ours:.1f} s, {theirs / ours:.2f}x"
        )


def at_scale(work: Path) -> None:
    small, large = (write_class(work / f"class{size}", size, faulty=False) for size in (500, 5000))
    cold, again = grade(small)[0], grade(small, cold=False)[0]
    print(f"500 correct: {cold:.1f} s cold, {again:.2f} s unchanged, {again / cold:.1%} of cold")
    (rubric := work / "weights.toml").write_text('[marks]\n"CardList.sort" = 12.5\n')
    print(f"500 correct, new weights: {grade(small, '--rubric', rubric, cold=False)[0]:.2f} s")
    seconds, peak = grade(large)
    print(f"5000 correct: {seconds:.1f} s, {seconds / cold:.1f} times 500, {peak} MB in the parent")


def one_submission(work: Path) -> None:
    kit = work / "solcheck.pyz"
    _run(*_SOLGRADE, "kit", "--out", kit)
    uploads = {
        "correct": [program.write(work / name) for name, program in CORRECT.items()],
        "mostly faulty": sorted(write_class(work / "some", 30, faulty=True).iterdir()),
    }
    commands: dict[str, list[object]] = {
        "check": [*_SOLGRADE, "check"],
        "kit": [sys.executable, kit],
    }
    for name, kind in product(commands, uploads):
        times = [timed(partial(_run, *commands[name], upload, worst=1)) for upload in uploads[kind]]
        print(
            f"{name}, {len(times)} {kind}: median {statistics.median(times):.2f} s, "
            f"slowest {max(times):.2f} s, {sum(seconds >= 2 for seconds in times)} of 2 s or more"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=150)
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    parser.add_argument("--scale", action="store_true", help="also grade 500 and 5,000")
    options = parser.parse_args()
    compileall.compile_dir(ROOT / "harness", quiet=1)  # As pip does when it installs a wheel.
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, {JOBS} jobs")
    with tempfile.TemporaryDirectory() as work:
        one_submission(Path(work))
        if options.repeats:
            against_baseline(Path(work), options.size, options.repeats)
        if options.scale:
            at_scale(Path(work))


if __name__ == "__main__":
    main()
