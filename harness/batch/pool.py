"""The one pool of processes: for grading submissions, and for writing pages."""

import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, ExitStack, nullcontext
from itertools import chain, islice
from typing import Any, TypeVar

from harness.sandbox.process import CAN_FORK

QUEUED_PER_JOB = 3
COLLECTION_THRESHOLD = 50_000
JOBS_PER_SHARE, WARMING_JOBS = 40, 2

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")
# Each process enters one of these, for the function that it then calls on every item.
Worker = Callable[[], AbstractContextManager[Callable[[_Item], _Done]]]
_work: list[Callable[[Any], Any]] = []


def all_cores() -> int:
    usable: Callable[[int], set[int]] | None = getattr(os, "sched_getaffinity", None)
    # Windows cannot wait on more than 61 processes.
    return len(usable(0)) if usable else min(61, os.cpu_count() or 1)


def in_pool(
    worker: Worker[_Item, _Done],
    items: Iterable[_Item],
    jobs: int,
    if_fatal: Callable[[_Item], _Done],
) -> Iterator[_Done]:
    """In the order in which they finish. Only a few items are held at a time."""
    waiting = iter(items)
    while first := list(islice(waiting, jobs)):
        suspects: list[_Item] = []
        yield from _until_broken(worker, chain(first, waiting), len(first), suspects)
        # A process died, as from a crash inside Python's compiler. Alone, each shows if it did it.
        for item in suspects:
            guilty: list[_Item] = []
            yield from _until_broken(worker, iter([item]), 1, guilty)
            yield from map(if_fatal, guilty)


def do_all(jobs: Sequence[Callable[[], None]], processes: int) -> None:
    """Many small jobs that only write files. They cannot be pickled, so they need a fork."""

    def do_share(share: range) -> None:
        for index in share:
            jobs[index]()

    if not CAN_FORK or processes < 2 or len(jobs) < 2 * JOBS_PER_SHARE:
        return do_share(range(len(jobs)))
    do_share(range(WARMING_JOBS))  # The children inherit whatever these load.
    starts = range(WARMING_JOBS, len(jobs), JOBS_PER_SHARE)
    shares = (range(start, min(start + JOBS_PER_SHARE, len(jobs))) for start in starts)
    list(in_pool(lambda: nullcontext(do_share), shares, processes, do_share))
    return None


def _until_broken(
    worker: Worker[_Item, _Done], waiting: Iterator[_Item], jobs: int, unfinished: list[_Item]
) -> Iterator[_Done]:
    context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    executor = ProcessPoolExecutor(jobs, context, _start, (worker,))
    running: dict[Future[_Done], _Item] = {}
    try:
        while True:
            for item in islice(waiting, jobs * QUEUED_PER_JOB - len(running)):
                unfinished.append(item)
                running[executor.submit(_do, item)] = item
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield future.result()
                unfinished.remove(running.pop(future))
    except BrokenProcessPool:
        return
    finally:
        executor.shutdown(cancel_futures=True)


def _start(worker: Worker[Any, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C does.
    # Syntax trees are many objects and no cycles, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(COLLECTION_THRESHOLD)
    resources = ExitStack()
    _work[:] = [resources.enter_context(worker())]
    multiprocessing.util.Finalize(None, resources.close, exitpriority=0)
    threading.Thread(target=_die_with_parent, args=[resources], daemon=True).start()


def _die_with_parent(resources: ExitStack) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        try:
            resources.close()
        finally:
            os._exit(1)


def _do(item: Any) -> Any:
    return _work[0](item)
