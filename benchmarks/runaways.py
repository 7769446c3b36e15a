"""How long an upload that never ends takes. Linux only. Run `python -m benchmarks.runaways`."""

import argparse
import statistics
import time
from dataclasses import replace

from harness.grading.grader import Grader
from tests.support.programs import REFERENCE, SOLITAIRE, Program

GOAL_SECONDS = 5
RUNAWAYS = {
    "a plain loop": "while True: pass",
    "a loop inside C": "sum(range(10**12))",
    "a huge power": "n = 9\nn = n**9**9",
    "squaring": "n = 2\nwhile True: n *= n",
    "doubling a list": "a = [1]\nwhile True: a = a + a",
    "doubling a string": "s = 'ab'\nwhile True: s += s",
    "piling up lists": "a = []\nwhile True: a.append([0] * 10000)",
    "copying a list": "a = []\nwhile True: a = a + [1]",
    "joining a list": "a = []\nwhile True: a.append('x'); ' '.join(a)",
    "printing more": "s = ''\nwhile True: s += '[ 7H ] '; print(s)",
}
METHODS = (
    "CardNode.__init__",
    "CardNode.__lt__",
    "CardList.pop",
    "CardList.sort",
    "Table.dealGame",
)


def placed(body: str) -> dict[str, Program]:
    return {
        "the top level": replace(REFERENCE, lib=f"{REFERENCE.lib}\n{body}\n"),
        "the program": replace(REFERENCE, main=f"{body}\n{REFERENCE.main}"),
        **{method: REFERENCE.with_body(method, body) for method in METHODS},
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    times = []
    with Grader(SOLITAIRE) as grader:
        for name, body in RUNAWAYS.items():
            for place, program in placed(body).items():
                started = time.perf_counter()
                result = grader.grade(program.submission())
                times.append(time.perf_counter() - started)
                print(f"{name:18} {place:18} {times[-1]:4.1f} s {result.score:4}", *result.flags)
    median, over = statistics.median(times), sum(seconds > GOAL_SECONDS for seconds in times)
    print(f"{len(times)} uploads: median {median:.1f} s, slowest {max(times):.1f} s, {over} slow")


if __name__ == "__main__":
    main()
