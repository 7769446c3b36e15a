"""Threads that take turns. One runs at a time, so they interleave in the same way on every run.

A thread gives way when it waits, and after so many steps. When all wait, the clock jumps to the
first that is due, so sleeping takes no time and keeps its order.
"""

import _thread
import builtins
import contextlib
import signal
import sys
from collections.abc import Callable
from functools import partial
from itertools import count, cycle
from operator import call
from types import ModuleType
from typing import Any

from harness.sandbox.worker.clock import CLOCK, SECOND, nanoseconds
from harness.sandbox.worker.meter import Meter, Stop
from harness.sandbox.worker.refusals import START_A_BARE_THREAD, Refusals

STACK_BYTES, MAX_STACK_BYTES = 1 << 20, 64 << 20  # Stacks count against the memory limit.
STEPS_IN_A_TURN, TIME_OF_A_TURN = 1_000, SECOND // 200
_BUILTINS = vars(builtins)
_start, _stack_size, _new_lock = _thread.start_new_thread, _thread.stack_size, _thread.allocate_lock


class _Strand:
    def __init__(self, is_daemon: bool = False) -> None:
        self.is_daemon, self.has_ended = is_daemon, False
        self.is_ready: Callable[[], object] = lambda: True
        self.deadline: int | None = None
        self.baton = _new_lock()
        self.baton.acquire()

    def can_run(self) -> bool:
        is_due = self.deadline is not None and self.deadline <= CLOCK.elapsed
        return is_due or bool(self.is_ready())


class Scheduler:
    def __init__(self, meter: Meter, refusals: Refusals, max_threads: int) -> None:
        self._meter, self._refusals, self._max_threads = meter, refusals, max_threads
        self._main = self._running = _Strand()
        self._waiting: list[_Strand] = []  # All but the one that runs, longest waiting first.
        self._namespaces: list[dict[str, Any]] = []
        self._is_ending = False
        self._stack_bytes = self._modules_seen = 0
        self.has_started = False
        CLOCK.pause = partial(self.wait, bool)
        _BUILTINS["__turn__"] = self._end_turn
        # Not every Python has an audit event for these.
        refuse = refusals.refuser(START_A_BARE_THREAD)
        vars(_thread).update(start_new_thread=refuse, start_new=refuse)

    def wait(self, is_ready: Callable[[], object], timeout: int | None = None) -> bool:
        """Let the others run until it is so, or the time is up."""
        if self._is_ending:
            raise Stop
        own = self._running
        own.is_ready, own.deadline = is_ready, None if timeout is None else CLOCK.elapsed + timeout
        self._waiting.append(own)
        self._switch(own)
        if self._is_ending:
            raise Stop
        if self._meter.budget.stopped or not own.can_run():
            self._meter.stop("endless")  # Every thread waits for another.
        return bool(is_ready())

    def start(self, work: Callable[[], object], is_daemon: bool) -> _Strand:
        """It runs at the next `give_way`."""
        if self._is_ending:
            raise Stop
        if len(self._waiting) >= self._max_threads:
            self._refusals.refuse(f"run more than {self._max_threads} threads at once")
        strand = _Strand(is_daemon)
        try:
            _stack_size(max(STACK_BYTES, min(self._stack_bytes, MAX_STACK_BYTES)))
            with self._refusals.allowing("_thread.start"):
                _start(self._life_of_thread, (strand, work))
        except RuntimeError:
            self._refusals.note("use this much memory for threads")
            raise MemoryError from None
        self.has_started = True
        self._count_turns()
        self._waiting.insert(0, strand)
        return strand

    def give_way(self) -> None:
        self.wait(bool, 0)

    def stack_size(self, size: int = 0, /) -> int:
        earlier, self._stack_bytes = self._stack_bytes, size
        return earlier

    def wait_for_all(self) -> None:
        """As Python does at the end of a program."""
        if self._waiting:
            self.wait(
                lambda: all(thread.is_daemon or thread is self._main for thread in self._waiting)
            )

    def end_all(self) -> None:
        """Unwind the threads that are left. Each step and wait of theirs now raises."""
        self._is_ending = True
        for names in self._namespaces:
            names["__step__"] = partial(self.wait, bool)
        while self._waiting:
            self._running = self._waiting.pop()
            self._running.baton.release()
            self._main.baton.acquire()
        while self._namespaces:
            self._namespaces.pop().pop("__step__", None)
        self._is_ending = self.has_started = False
        self._stack_bytes = self._modules_seen = 0

    def _life_of_thread(self, strand: _Strand, work: Callable[[], object]) -> None:
        if sys.platform != "win32":  # Only the main thread can answer the CPU timer.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPROF])
        strand.baton.acquire()
        with contextlib.suppress(BaseException):
            if not self._is_ending:
                work()
        del work
        strand.has_ended = True
        if self._meter.budget.stopped and self._main.deadline is not None and not self._is_ending:
            self._refusals.note("keep a thread busy for so long while it sleeps")
        self._running = self._next()
        self._running.baton.release()

    def _switch(self, own: _Strand) -> None:
        self._running = following = self._next()
        if following is not own:
            following.baton.release()
            own.baton.acquire()

    def _next(self) -> _Strand:
        """The main thread is also woken if the case has been stopped, or no thread can go on."""
        if self._is_ending:
            return self._main
        ready = None
        if not self._meter.budget.stopped:
            ready = next((thread for thread in self._waiting if thread.can_run()), None)
            if (
                ready is None or not ready.is_ready()
            ):  # Sleepers wake in the order that they are due.
                sleepers = (thread for thread in self._waiting if thread.deadline is not None)
                if ready := min(sleepers, key=lambda thread: thread.deadline or 0, default=None):
                    CLOCK.elapsed = max(CLOCK.elapsed, ready.deadline or 0)
        self._waiting.remove(ready := ready or self._main)
        return ready

    def _count_turns(self) -> None:
        """Put a `__step__` that ends turns in front of the meter's, in each instrumented module."""
        frame: Any = sys._getframe()
        modules = list(sys.modules.values()) if len(sys.modules) != self._modules_seen else []
        found = [vars(module) for module in modules if type(module) is ModuleType]
        self._modules_seen = len(sys.modules)
        while frame := frame.f_back:
            found.append(frame.f_globals)
        for names in found:
            if "__step__" not in names and ("__begin__" in names or "__entered__" in names):
                # All in C, so that the meter finds the student's frame right above its own.
                turn = cycle(["__step__"] * STEPS_IN_A_TURN + ["__turn__"])
                names["__step__"] = map(call, map(_BUILTINS.__getitem__, turn)).__next__
                self._namespaces.append(names)

    def _end_turn(self) -> None:
        if self._waiting:
            CLOCK.elapsed += TIME_OF_A_TURN
            self.wait(lambda: True)


def adapt_threading(threading: Any, scheduler: Scheduler) -> None:
    """Events, conditions, semaphores, queues and pools are all made of these locks and threads."""

    class Lock:
        _is_locked = False

        def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
            if self._is_locked and blocking:
                limit = None if timeout < 0 else nanoseconds(timeout)
                scheduler.wait(lambda: not self._is_locked, limit)
            was_free, self._is_locked = not self._is_locked, True
            return was_free

        def release(self) -> None:
            if not self._is_locked:
                raise RuntimeError("release unlocked lock")
            self._is_locked = False

        def locked(self) -> bool:
            return self._is_locked

        def __exit__(self, *_: object) -> None:
            self.release()

        def _at_fork_reinit(self) -> None:
            """The library asks for this, and a worker cannot fork."""

        __enter__ = acquire

    def run(thread: Any) -> None:
        thread._ident = thread._native_id = threading.get_ident()
        threading._active[thread._ident] = thread
        thread._started.set()
        try:
            thread.run()
        except Exception:
            thread._invoke_excepthook(thread)
        finally:
            del threading._active[thread._ident]

    def start(thread: Any) -> None:
        if not thread._initialized:
            raise RuntimeError("thread.__init__() not called")
        if "_strand" in vars(thread):
            raise RuntimeError("threads can only be started once")
        thread._strand = scheduler.start(partial(run, thread), thread.daemon)
        scheduler.give_way()

    def join(thread: Any, timeout: float | None = None) -> None:
        if thread is threading.current_thread():
            raise RuntimeError("cannot join current thread")
        if not thread._started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        limit = None if timeout is None else nanoseconds(max(0, timeout))
        scheduler.wait(lambda: not is_alive(thread), limit)

    def is_alive(thread: Any) -> bool:
        strand = vars(thread).get("_strand")
        return not strand.has_ended if strand else thread._started.is_set()

    for method in (start, join, is_alive):
        setattr(threading.Thread, method.__name__, method)
    vars(threading).update(Lock=Lock, _allocate_lock=Lock, _CRLock=None)
    vars(threading).update(_time=CLOCK.for_timeouts, stack_size=scheduler.stack_size)


def renumber_threads() -> None:
    """Their names are often printed."""
    if threading := sys.modules.get("threading"):
        vars(threading)["_counter"] = count(1).__next__
    if pools := sys.modules.get("concurrent.futures.thread"):
        pools.ThreadPoolExecutor._counter = count().__next__
        pools._threads_queues.clear()
        vars(pools)["_shutdown"] = False
