"""An event loop for asyncio that has no sockets, and sleeps by the pinned clock."""

from collections.abc import Iterable
from typing import Any

from harness.sandbox.worker.clock import CLOCK, SECOND, nanoseconds
from harness.sandbox.worker.hashes import Hashes
from harness.sandbox.worker.refusals import (
    REACH_INTO_THE_SYSTEM,
    START_A_PROGRAM,
    USE_THE_NETWORK,
    Refusals,
)
from harness.sandbox.worker.threads import Scheduler

TIME_OF_A_ROUND = SECOND // 20_000  # So that a task which only yields lets the sleepers wake.


def adapt_asyncio(asyncio: Any, scheduler: Scheduler, refusals: Refusals, hashes: Hashes) -> None:
    class EventLoop(asyncio.BaseEventLoop):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self._selector, self._is_woken = self, False
            self._clock_resolution = 1 / SECOND

        def time(self) -> float:
            return CLOCK.for_timeouts()

        def select(self, timeout: float | None) -> None:
            CLOCK.elapsed += TIME_OF_A_ROUND * (timeout == 0)
            limit = None if timeout is None else nanoseconds(timeout)
            scheduler.wait(lambda: self._is_woken, limit)
            self._is_woken = False

        def _write_to_self(self) -> None:
            self._is_woken = True

        def _process_events(self, _: object) -> None:
            pass

        getaddrinfo = refusals.refuser(USE_THE_NETWORK)
        _make_subprocess_transport = refusals.refuser(START_A_PROGRAM)
        add_signal_handler = add_reader = add_writer = refusals.refuser(REACH_INTO_THE_SYSTEM)
        connect_read_pipe = connect_write_pipe = add_reader

    def as_completed(awaitables: Iterable[Any], **options: Any) -> Any:
        return unordered([*map(asyncio.ensure_future, dict.fromkeys(awaitables))], **options)

    type(_policy(asyncio))._loop_factory = EventLoop
    # The library keeps tasks and coroutines in sets, whose order would come from their addresses.
    unordered, task = asyncio.as_completed, type("Task", (asyncio.Task,), {"__slots__": ()})
    hashes.steady(task)
    for module in (asyncio, asyncio.tasks):
        vars(module).update(Task=task, as_completed=as_completed)


def forget_loop(asyncio: Any) -> None:
    policy = _policy(asyncio)
    policy._local = policy._Local()
    asyncio.events._set_running_loop(None)


def _policy(asyncio: Any) -> Any:
    events = asyncio.events
    return (getattr(events, "_get_event_loop_policy", None) or events.get_event_loop_policy)()
