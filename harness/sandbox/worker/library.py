"""The standard library as student code finds it: fit for the sandbox, and new in each case."""

import atexit
import builtins
import contextlib
import gc
import os
import random
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from harness.model.cases import CASES_FILE, AbnormalEnd
from harness.sandbox.protocol import Job, Setup
from harness.sandbox.worker.clock import CLOCK, pin_file_times
from harness.sandbox.worker.databases import adapt_sqlite
from harness.sandbox.worker.event_loop import adapt_asyncio, forget_loop
from harness.sandbox.worker.faults import MAX_MESSAGE
from harness.sandbox.worker.hashes import Hashes
from harness.sandbox.worker.meter import Meter
from harness.sandbox.worker.newer_names import add_newer_names, changed_modules
from harness.sandbox.worker.packages import (
    UnusedPackage,
    absent_package,
    is_unused_import,
    names_imported,
)
from harness.sandbox.worker.refusals import START_A_PROGRAM, Refusals
from harness.sandbox.worker.scratch import Scratch
from harness.sandbox.worker.threads import Scheduler, adapt_threading, renumber_threads

NO_PACKAGE = "ModuleNotFoundError: the grader does not have"
# These keep what a program has set up, where a fingerprint of its modules cannot see it.
_STATEFUL = frozenset({"logging", "asyncio"})


class Library:
    """A module is adapted when it is first imported, since most submissions import none."""

    def __init__(self, job: Job, meter: Meter, scratch: Scratch, setup: Setup) -> None:
        self._job, environment = job, setup.environment
        self._files = {*job.codes, CASES_FILE, "<reference>", *(setup.tests or ()), *job.tests}
        # pytest and other packages bring these in too, and leave nothing of a student's in them.
        self._stateful = [
            name
            for name in _STATEFUL
            if name not in sys.modules or any(name in text for text in job.texts.values())
        ]
        self._own_modules = [name for names in job.import_names.values() for name in names]
        self._refusals = refusals = scratch.refusals
        self._threads = threads = Scheduler(meter, refusals, environment.threads)
        self.hashes = hashes = Hashes(self._own_modules)
        self._not_imported: dict[str, str] = {}  # Names, each with its absent package.
        self._at_exit: list[partial[Any]] = []
        self._adapters: dict[str, Callable[[Any], object]] = {
            "threading": self._adapt_threading,
            "queue": _adapt_queue,
            "concurrent.futures": lambda own: hashes.steady(own.Future),
            "asyncio": lambda own: adapt_asyncio(own, threads, refusals, hashes),
            "sqlite3": lambda own: adapt_sqlite(own, scratch),
            "tempfile": lambda own: vars(own).update(tempdir=scratch.path),
            "linecache": partial(_adapt_linecache, job, scratch),
            "zoneinfo": partial(_adapt_zoneinfo, refusals),
            # Without this, `shutil` copies through `open`, where the paths are checked.
            "_winapi": lambda own: vars(own).pop("CopyFile2", None),
            "_tkinter": lambda own: vars(own).update(create=refusals.refuser("open a window")),
            "_multiprocessing": lambda own: setattr(own, "SemLock", _no_semaphore(own, scratch)),
        }
        pin_file_times(scratch)
        self._entropy = random.Random(0)
        vars(os)["urandom"] = vars(random)["_urandom"] = self._entropy.randbytes
        self._unadapted = {*self._adapters, *changed_modules()}
        self._real_import = builtins.__import__
        vars(builtins)["__import__"] = self._import
        vars(atexit).update(register=self._register, unregister=self._unregister)

    @property
    def holds_state(self) -> bool:
        is_loaded = any(map(sys.modules.__contains__, self._stateful))
        return is_loaded or bool(self._at_exit) or self._threads.has_started

    def begin_case(self) -> None:
        CLOCK.restart()
        self.hashes.rewind()
        self._entropy.seed(0)

    def restart(self) -> None:
        """As in a new process. What is left of the last one may run, and print, as it ends."""
        if self.holds_state:
            self._threads.end_all()
            if asyncio := sys.modules.get("asyncio"):
                tasks = asyncio.tasks
                forget_loop(asyncio)
                if len(
                    getattr(tasks, "_all_tasks", None) or getattr(tasks, "_scheduled_tasks", ())
                ):
                    gc.collect()  # Or their `finally` blocks would run in some later case.
            if logging := sys.modules.get("logging"):
                _forget_loggers(logging)
            self._at_exit.clear()
        renumber_threads()
        self.hashes.restart()
        self._entropy.seed(self._entropy.random())  # An import must not draw what a case will.

    def end_program(self) -> None:
        """What Python does after a program's last line."""
        if pools := sys.modules.get("concurrent.futures.thread"):
            pools._python_exit()
        self._threads.wait_for_all()
        while self._at_exit:
            with contextlib.suppress(Exception, SystemExit):
                self._at_exit.pop()()
        if logging := sys.modules.get("logging"):
            logging.shutdown()

    def note_absence(self, error: BaseException) -> None:
        if package := absent_package(error, self._own_modules):
            self._refusals.note(f"import `{package.lstrip('_')}`, which it does not have")

    def with_true_cause(self, fault: AbnormalEnd, error: BaseException) -> AbnormalEnd:
        """An error that comes from an absent package is reported as that."""
        package, outcome = absent_package(error, self._own_modules), ""
        if type(error) is NameError and error.name:
            package = self._not_imported.get(error.name) or self._not_imported.get("*", "")
            outcome = f", and `{error.name}` is not defined"
        if not package:
            return fault
        message = f"{NO_PACKAGE} `{package.lstrip('_')}`{outcome}"[:MAX_MESSAGE]
        return fault._replace(
            message=message, error="ModuleNotFoundError", name="", module="", package=package
        )

    def _import(self, *given: Any, **named: Any) -> Any:
        try:
            return self._real_import(*given, **named)
        except ImportError as error:
            # The library tries many modules that it can do without.
            if (importer := sys._getframe(1)).f_code.co_filename in self._files:
                if self._can_do_without(error, importer):
                    return UnusedPackage()
                self.note_absence(error)
                if package := absent_package(error, self._own_modules):
                    names = names_imported(importer.f_code, importer.f_lasti)
                    self._not_imported.update(dict.fromkeys(names, package))
            raise
        finally:
            for name in sys.modules.keys() & self._unadapted:
                self._adapt(name, sys.modules[name])

    def _can_do_without(self, error: ImportError, importer: FrameType) -> bool:
        if self._job.is_reference or not absent_package(error, self._own_modules):
            return False
        return is_unused_import(importer.f_code, importer.f_lasti, (*self._job.codes.values(),))

    def _adapt(self, name: str, module: Any) -> None:
        spec = getattr(module, "__spec__", None)
        if name in self._unadapted and not getattr(spec, "_initializing", False):
            self._unadapted.remove(name)
            if getattr(spec, "origin", None) and name not in self._own_modules:
                self._adapters.get(name, id)(module)
                add_newer_names(name, module, self._refusals, self._files)

    def _adapt_threading(self, threading: Any) -> None:
        adapt_threading(threading, self._threads)
        self.hashes.steady(threading.Thread)

    def _register(self, function: Any, /, *given: Any, **named: Any) -> Any:
        # The library registers its own once, and they would leave it shut down for later cases.
        if getattr(function, "__module__", "") not in ("weakref", "logging"):
            self._at_exit.append(partial(function, *given, **named))
        return function

    def _unregister(self, function: Any, /) -> None:
        self._at_exit = [callback for callback in self._at_exit if callback.func != function]


def _adapt_queue(queue: Any) -> None:
    vars(queue).update(time=CLOCK.for_timeouts, SimpleQueue=queue._PySimpleQueue)


def _adapt_linecache(job: Job, scratch: Scratch, linecache: Any) -> None:
    """`inspect` and `traceback` read source through it, and the student's files are on no disk."""
    read = linecache.updatecache

    def updatecache(path: str, *given: Any, **named: Any) -> Any:
        text = job.texts.get(path.removeprefix(scratch.path + os.sep))
        if text is None:
            return read(path, *given, **named)
        lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
        linecache.cache[path] = len(text), None, lines, path
        return lines

    linecache.updatecache = updatecache
    for file in job.texts:  # `inspect` looks here before it gives up on a file.
        updatecache(file)
        updatecache(os.path.join(scratch.path, file))


def _adapt_zoneinfo(refusals: Refusals, zoneinfo: Any) -> None:
    if not any(map(os.path.isdir, zoneinfo.TZPATH)):  # As on Windows.
        zoneinfo._common.load_tzdata = refusals.refuser("use time zones, which it does not have")


def _no_semaphore(multiprocessing: Any, scratch: Scratch) -> type:
    refuse, most = scratch.refusals.refuser(START_A_PROGRAM), multiprocessing.SemLock.SEM_VALUE_MAX
    return type("SemLock", (), {"__init__": refuse, "SEM_VALUE_MAX": most})


def _forget_loggers(logging: Any) -> None:
    root = logging.root
    logging.shutdown()
    for held in (logging._handlerList, root.handlers, root.filters, root.manager.loggerDict):
        held.clear()
    root.disabled = False
    root.setLevel(logging.WARNING)
    logging.disable(logging.NOTSET)
    logging.setLoggerClass(logging.Logger)
    logging.setLogRecordFactory(logging.LogRecord)
