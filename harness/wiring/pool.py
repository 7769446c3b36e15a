"""Grading many submissions at once, on processes that each keep one grader."""

import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import NamedTuple

from harness.judge.failures import failed_result
from harness.judge.grader import Grader
from harness.model.submission import Submission
from harness.similarity.fingerprints import Print
from harness.wiring.likeness import prints_of
from harness.wiring.settings import Settings

QUEUED_PER_JOB = 3
COLLECTION_THRESHOLD = 50_000

_grader: list[Grader] = []


class Graded(NamedTuple):
    student_id: str
    result_json: str
    prints: list[Print]


def all_cores() -> int:
    usable: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    # Windows cannot wait on more than 61 processes.
    return len(usable(0)) if usable else min(61, os.cpu_count() or 1)


def grade_all(settings: Settings, submissions: Iterable[Submission], jobs: int) -> Iterator[Graded]:
    """In the order in which they finish. Only a few submissions are held at a time."""
    waiting = iter(submissions)
    while first := list(islice(waiting, jobs)):
        suspects: list[Submission] = []
        yield from _until_broken(settings, chain(first, waiting), len(first), suspects)
        # A process died, as from a crash inside Python's compiler. Alone, each shows if it did it.
        for submission in suspects:
            guilty: list[Submission] = []
            yield from _until_broken(settings, iter([submission]), 1, guilty)
            if guilty:
                result = failed_result(submission, settings.rubric, "the grading process died")
                yield Graded(submission.student.id, result.to_json(), [])


def _until_broken(
    settings: Settings, waiting: Iterator[Submission], jobs: int, unfinished: list[Submission]
) -> Iterator[Graded]:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    executor = ProcessPoolExecutor(jobs, context, _start, (settings,))
    running: dict[Future[Graded], Submission] = {}
    try:
        while True:
            for submission in islice(waiting, jobs * QUEUED_PER_JOB - len(running)):
                unfinished.append(submission)
                running[executor.submit(_grade, submission)] = submission
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield future.result()
                unfinished.remove(running.pop(future))
    except BrokenProcessPool:
        return
    finally:
        executor.shutdown(cancel_futures=True)


def _start(settings: Settings) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    # Syntax trees are many objects and no cycles, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(COLLECTION_THRESHOLD)
    _grader[:] = [settings.grader()]
    multiprocessing.util.Finalize(None, _grader[0].close, exitpriority=0)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _grader[0].close()
        os._exit(1)


def _grade(submission: Submission) -> Graded:
    result = _grader[0].grade(submission)
    prints = prints_of(submission.contents)
    return Graded(submission.student.id, result.to_json(), prints)
