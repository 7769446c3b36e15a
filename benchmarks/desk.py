"""How long a TA waits in a large class: for the desk's next item, and for new weights.

python -m benchmarks.desk [--size 300] [--items 12] [--only items|weights]

The items need Chromium. CPU times are given too, because they hardly move under load.
"""

import argparse
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import write_class
from harness.batch import results
from harness.batch.grade_class import grade_class
from harness.batch.request import Request
from harness.grading.grader import Grader
from harness.model.result import Result
from harness.model.submission import Submission
from tests.support.browser import launch, type_in

TARGET_MS = 100
DISTINCT = 8
RUBRIC = "[manual]\ndesign = 5\n"
WEIGHTS = RUBRIC + '[marks]\n"CardList.pop" = 7\n'
LATE_POLICY = WEIGHTS + '[late]\npolicy = "per_day"\npercent = 10\n'
_STOPWATCH = """() => {
  let pressed;
  window.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  window.nextPaint = () => (window.painted = new Promise((done) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    observer.observe(document.body, { childList: true });
  }));
}"""
_PARTS = {"ThreadTime": "in all", "RecalcStyleDuration": "style", "LayoutDuration": "layout"}


def graded_class(work: Path, size: int) -> Path:
    """Rigged Solitaire from Moodle, so that each save also has a zip of feedback to follow it.

    Grading is not what is measured, so a few uploads are handed in by all, and each is run once.
    """
    uploads = sorted(write_class(work / "uploads", DISTINCT + 1, faulty=True).iterdir())[1:]
    for number in range(size):
        folder = f"Student {number}_{1000 + number}_assignsubmission_file"
        shutil.copytree(uploads[number % DISTINCT], work / "download" / folder)
    (work / "rubric.toml").write_text(RUBRIC)
    known, grade = dict[str, Result](), Grader.grade

    def grade_once(grader: Grader, submission: Submission) -> Result:
        if submission.digest not in known:
            known[submission.digest] = grade(grader, submission)
        return replace(known[submission.digest], student=submission.student)

    def own_prints(interface: object, files: object) -> list[object]:
        """No one has copied, or the report would be thousands of pairs."""
        return []

    request = Request(work / "run", [work / "download"], rubric=work / "rubric.toml", jobs=1)
    with (
        mock.patch.object(Grader, "grade", grade_once),
        mock.patch.object(results, "prints_of", own_prints),
    ):
        grade_class(request)
    return request.out


@contextlib.contextmanager
def _reviewing(run: Path) -> Iterator[str]:
    """Yields the desk's address."""
    command = [sys.executable, "-m", "harness", "review", str(run), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
        try:
            assert desk.stdout
            yield desk.stdout.readline().strip()
        finally:
            desk.terminate()
            desk.communicate()


def time_items(run: Path, size: int, items: int) -> None:
    """From the key to the painted page."""
    with sync_playwright() as driver, _reviewing(run) as url:
        browser = launch(driver) or sys.exit("There is no Chromium on PATH.")
        page = browser.new_page(viewport={"width": 1366, "height": 660})
        page.goto(url + "students/1000.html?item=design")
        page.evaluate(_STOPWATCH)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def browser_cpu() -> dict[str, float]:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return {metric["name"]: 1000 * metric["value"] for metric in metrics}

        for name, typed, key, pause in (
            ("j", "", "j", 0.1),
            ("a save each second", "m3", "Enter", 1),
            ("a save each 0.3 s", "m4", "Enter", 0.3),
        ):
            times, cpu = [], dict.fromkeys(_PARTS, 0.0)
            for _ in range(items):
                time.sleep(pause)
                type_in(page, typed)
                before = browser_cpu()
                times.append(_milliseconds(page, key))
                after = browser_cpu()
                cpu = {part: cpu[part] + (after[part] - before[part]) / items for part in cpu}
            print(
                f"{size} students, {name}: median {statistics.median(times):.0f} ms, slowest "
                f"{max(times):.0f} ms, {sum(taken > TARGET_MS for taken in times)} of {items} over "
                f"{TARGET_MS}. The page's CPU, in ms:",
                ", ".join(f"{cpu[part]:.0f} {words}" for part, words in _PARTS.items()),
            )


def _milliseconds(page: Page, key: str) -> float:
    page.evaluate("() => void nextPaint()")
    page.keyboard.press(key)
    return float(page.evaluate("() => painted"))


def time_weights(run: Path, size: int) -> None:
    """The whole command, with every page and upload file written."""
    rubric = run.parent / "edited.toml"
    command = [sys.executable, "-m", "harness", "grade", f"--out={run}", f"--rubric={rubric}"]
    for name, text in (("a weight", WEIGHTS), ("the late policy", LATE_POLICY)):
        rubric.write_text(text)
        before = os.times()
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        after = os.times()
        assert f"{size} unchanged uploads" in said, said
        cpu = sum(after[2:4]) - sum(before[2:4])
        taken = after.elapsed - before.elapsed
        print(f"{size} students, changing {name}: {taken:.1f} s, with {cpu:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--items", type=int, default=12)
    parser.add_argument("--only", choices=("items", "weights"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        run = graded_class(Path(work), options.size)
        if options.only != "items":
            time_weights(run, options.size)
        if options.only != "weights":
            time_items(run, options.size, options.items)


if __name__ == "__main__":
    main()
