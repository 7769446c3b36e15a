"""How soon the desk shows the next item, from the key to the painted page. Needs Chromium.

python -m benchmarks.desk [--size 300] [--items 60]
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import write_class
from tests.support.browser import launch, serving, type_in

TARGET_MS = 100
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


def graded_class(work: Path, size: int) -> Path:
    """A Moodle download, so that each save also has a zip of feedback to follow it."""
    download, rubric = write_class(work / "download", size, faulty=True), work / "rubric.toml"
    for number, folder in enumerate(sorted(download.iterdir()), 1000):
        folder.rename(download / f"Student {folder.name}_{number}_assignsubmission_file")
    rubric.write_text("[manual]\ndesign = 5\n")
    command = ["grade", download, "--rubric", rubric, "--out", work / "run"]
    subprocess.run([sys.executable, "-m", "harness", *map(str, command)], capture_output=True)
    return work / "run"


def milliseconds(page: Page, typed: str, key: str, pause: float) -> float:
    time.sleep(pause)
    type_in(page, typed)
    page.evaluate("() => void nextPaint()")
    page.keyboard.press(key)
    return float(page.evaluate("() => painted"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=300)
    parser.add_argument("--items", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, sync_playwright() as driver:
        page = (launch(driver) or sys.exit("There is no Chromium on PATH.")).new_page()
        with serving(graded_class(Path(work), options.size)) as url:
            page.goto(url + "students/1000.html?item=design")
            page.evaluate(_STOPWATCH)
            for name, typed, key, pause in (
                ("j", "", "j", 0.1),
                ("a save each second", "m3", "Enter", 1),
                ("a save each 0.3 s", "m4", "Enter", 0.3),
            ):
                times = sorted(milliseconds(page, typed, key, pause) for _ in range(options.items))
                print(
                    f"{options.size} students, {name}: median {statistics.median(times):.0f} ms, "
                    f"slowest {times[-1]:.0f} ms, {sum(taken > TARGET_MS for taken in times)} of "
                    f"{len(times)} over {TARGET_MS}"
                )


if __name__ == "__main__":
    main()
