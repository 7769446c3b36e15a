"""The usual way to grade a Refactory problem: a unittest check, with an alarm, for each call.

Run as `python baseline_calls.py ANSWERS PROGRAM`. It prints Gradescope's JSON.
"""

import runpy
import signal
import sys
import unittest
from pathlib import Path

from baseline import ALARM_SECONDS, run_checks  # type: ignore[import-not-found]


class Call(unittest.TestCase):
    def __init__(self, given: Path) -> None:
        super().__init__()
        self._given = given

    def runTest(self) -> None:
        signal.alarm(ALARM_SECONDS)
        self.addCleanup(signal.alarm, 0)
        wanted = self._given.with_name(self._given.name.replace("input", "output"))
        got = eval(self._given.read_text(), runpy.run_path(sys.argv[2]))
        self.assertEqual(got, eval(wanted.read_text()))


if __name__ == "__main__":
    run_checks(unittest.TestSuite(map(Call, sorted(Path(sys.argv[1]).glob("input_*.txt")))))
