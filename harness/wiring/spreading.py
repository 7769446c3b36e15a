"""Sharing out many small jobs that only write files."""

import os
import sys
from collections.abc import Callable, Sequence

MIN_JOBS_FOR_A_PROCESS = 40
WARMING_JOBS = 2  # Done first, so that the children inherit whatever these load.


def spread(jobs: Sequence[Callable[[], None]], processes: int) -> None:
    """A share that fails in a child is done again here, so that its error is raised here."""
    count = min(processes, len(jobs) // MIN_JOBS_FOR_A_PROCESS) if sys.platform == "linux" else 1
    size = -(-len(jobs) // max(1, count)) or 1
    own, *others = [jobs[start : start + size] for start in range(0, len(jobs) or 1, size)]
    for job in own[:WARMING_JOBS]:
        job()
    children = [(_in_child(share), share) for share in others]
    try:
        for job in own[WARMING_JOBS:]:
            job()
    finally:
        failed = [share for child, share in children if os.waitpid(child, 0)[1]]
    for share in failed:
        for job in share:
            job()


def _in_child(jobs: Sequence[Callable[[], None]]) -> int:
    parent = os.getpid()
    if child := os.fork():
        return child
    try:
        for job in jobs:
            if os.getppid() == parent:  # An orphan no longer has the folder's lock behind it.
                job()
        os._exit(0)
    finally:
        os._exit(1)
