"""Right code is not charged for the sandbox's limits, in the first case or in any later one."""

import sys
import textwrap

import pytest

from harness.model.cases import IMPORT_CASE
from harness.model.messages import InputError
from harness.sandbox.protocol import AS_SUBMITTED
from harness.source.read import read_source
from tests.support.assignments import grader_of, submission

CASES = """
@case("f", each=[1, 2, 3])
def called(n):
    look(f())

@case("program", each=[1, 2, 3])
def ran(n):
    look(run("task.py"))
"""
MAIN = '\nif __name__ == "__main__":\n    print(f())\n'


@pytest.fixture(scope="module")
def runs_of(tmp_path_factory):
    """The import's run, then three of `f()`, then three of the program that prints it."""
    folder, model = tmp_path_factory.mktemp("library"), f"def f():\n    return 1{MAIN}"
    with grader_of(folder, {"f": 1, "program": 1}, model, CASES) as grader:
        cases = [
            IMPORT_CASE,
            *(case for aspect in grader.assignment.aspects for case in aspect.cases),
        ]

        def run(text):
            upload, runs = submission(textwrap.dedent(text) + MAIN), {}
            sources = {"task.py": read_source("task.py", upload.files["task.py"].data)}
            assert not sources["task.py"].set_aside
            with grader.runner_for(upload, sources, {}) as runner:
                runner.run([[case] for case in cases], AS_SUBMITTED, runs)
            return [runs[case] for case in cases]

        yield run


def seen(runs):
    assert [(run.faults, run.refused) for run in runs] == [((), "")] * len(runs)
    return [[observation.value for observation in run.observations] for run in runs]


WORKS = {
    "threads wake in order": (
        """
        import threading, time
        def f():
            woke = []
            def nap(n):
                time.sleep(n)
                woke.append(n)
            threads = [threading.Thread(target=nap, args=[n]) for n in (30, 10, 20)]
            threads += [threading.Timer(15, woke.append, ["timer"])]
            [one.start() for one in threads], [one.join() for one in threads]
            return woke, threads[0].name, threading.active_count()
        """,
        ([10, "timer", 20, 30], "Thread-1 (nap)", 1),
    ),
    "a pool at the top level": (
        """
        from concurrent.futures import ThreadPoolExecutor, as_completed
        POOL = ThreadPoolExecutor(3)
        POOL.submit(int).result()
        def f():
            return sorted(x.result() for x in as_completed(POOL.submit(abs, -n) for n in range(3)))
        """,
        [0, 1, 2],
    ),
    "a queue, a lock and many threads": (
        """
        import queue, threading
        def f():
            jobs, lock, total = queue.Queue(2), threading.RLock(), [0]
            def work():
                while True:
                    n = jobs.get()
                    with lock:
                        for _ in range(n):
                            total[0] += 1
                    jobs.task_done()
            for _ in range(100):
                threading.Thread(target=work, daemon=True).start()
            for _ in range(5):
                jobs.put(1500)
            jobs.join()
            return total
        """,
        [7500],
    ),
    "threads that are left running": (
        """
        import threading, time
        def spin(seen):
            while True:
                try:
                    seen.add(1)
                    time.sleep(0) if len(seen) > 1 else None
                except:
                    print("ended")
        def f():
            seen = set()
            threading.Thread(target=spin, args=[seen], daemon=True).start()
            while not seen:
                pass
            time.sleep(0.1)
            return threading.active_count()
        """,
        2,
    ),
    "asyncio": (
        """
        import asyncio, time
        async def main():
            woke = []
            async def nap(name, n):
                await asyncio.sleep(n)
                woke.append(name)
            await asyncio.gather(*map(nap, "abcdef", [20, 10, 10, 10, 10.001, 0]))
            try:
                await asyncio.wait_for(nap("late", 9), 5)
            except TimeoutError:
                return "".join(woke), await asyncio.to_thread(abs, -1)
        def f():
            began = time.monotonic()
            return *asyncio.run(main()), round(time.monotonic() - began)
        """,
        ("fbcdea", 1, 25),
    ),
    "files": (
        """
        import contextlib, os, shutil, tempfile
        from pathlib import Path
        def f():
            os.makedirs("a/b")
            Path("x").write_text("kept")
            shutil.copy("x", "a"), shutil.copy2("a/x", "y"), shutil.move("y", "a/b")
            os.replace("a/b/y", "z"), shutil.copytree("a", "c"), os.rename("c", "a/b/c")
            with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile():
                shutil.copy("z", folder)
            with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
                print("unheard")
            (Path.home() / ".notes").write_text(Path("z").read_text())
            return open(os.path.expanduser("~/.notes")).read(), str(Path.home())
        """,
        ("kept", "."),
    ),
    "files that the top level makes": (
        """
        import logging, os, threading, traceback
        os.mkdir("logs")
        logging.basicConfig(filename="logs/a", format="%(message)s")
        def f():
            threading.Thread(target=lambda: 1 / 0).start(), traceback.print_stack()
            logging.error("once")
            return open("logs/a").read().split()
        """,
        ["once"],
    ),
    "tasks in a set": (
        """
        import asyncio
        async def main():
            started = asyncio.as_completed([asyncio.sleep(1, n) for n in range(6)])
            return [await one for one in started]
        def f():
            return asyncio.run(main())
        """,
        [0, 1, 2, 3, 4, 5],
    ),
    "sqlite3": (
        """
        import sqlite3
        def f():
            rows = []
            for name in (":memory:", "school.db"):
                with sqlite3.connect(name) as db:
                    db.execute("create table t (a, b default current_date)")
                    db.execute("insert into t (a) values (1)")
                rows += db.execute("select * from t")
            return rows
        """,
        [(1, "2025-09-17")] * 2,
    ),
    "the clock": (
        """
        import time
        from datetime import date, datetime
        def f():
            first, began = datetime.now(), time.time()
            is_later = datetime.now() > first
            while time.time() < began + 1:
                time.sleep(0.01)
            time.sleep(86_400)
            return f"{first:%F %T}", is_later, repr(date.today()), time.strftime("%d %T")
        """,
        ("2025-09-17 14:35:20", True, "datetime.date(2025, 9, 18)", "18 14:35:21"),
    ),
    "hashes that the student or a dataclass chose": (
        """
        from dataclasses import dataclass
        class Plain: pass
        class Pair(Plain, tuple): pass
        @dataclass(frozen=True)
        class Frozen(Plain):
            x: int
        @dataclass
        class Loose:
            x: int
        def f():
            return len({Frozen(1), Frozen(1), Pair(), Pair(), Plain(), Plain()}), Loose.__hash__
        """,
        (4, None),
    ),
    "a deadline that is met": (
        """
        import time
        def f():
            end = time.time() + 1
            return all([time.time() < end for _ in range(8000)])
        """,
        True,
    ),
    "classes that hold only what was written": (
        """
        from typing import Protocol, runtime_checkable
        @runtime_checkable
        class HasLength(Protocol):
            def __len__(self): ...
        class Plain:
            def one(self): ...
        def f():
            return isinstance([], HasLength), [x for x in vars(Plain) if callable(vars(Plain)[x])]
        """,
        (True, ["one"]),
    ),
    "id beside a __hash__": (
        """
        import copy
        class Named:
            id = 1
            def __hash__(self): return hash((self.id, id(self)))
        def f():
            one = Named()
            return one in {one}, copy.deepcopy([one], {id(one): one})[0] is one
        """,
        (True, True),
    ),
    "SQLite's clock": (
        """
        import sqlite3
        def f():
            db = sqlite3.connect(":memory:")
            db.execute("create table t (a default (datetime('now', '+1 day')))")
            db.execute("create index days on t (date(a))")
            db.execute("insert into t default values")
            return db.execute("select a, date(), strftime('%H'), date(null) from t").fetchone()
        """,
        ("2025-09-18 14:35:20", "2025-09-17", "14", None),
    ),
    "its own source": (
        """
        import inspect
        class Box: pass
        def one(): return 1
        def f():
            return inspect.getsource(one).strip(), inspect.getsource(Box).strip()
        """,
        ("def one(): return 1", "class Box: pass"),
    ),
    "annotations": (
        """
        from dataclasses import dataclass, fields
        from typing import ClassVar, NamedTuple, override
        @dataclass
        class Queue:
            size: float | int
            rest: Queue | None = None
            all: ClassVar[list[Queue]] = []
            @override
            def copy(self, *others: Queue) -> Queue: ...
        class Link(NamedTuple):
            to: Link
        def f():
            return [x.name for x in fields(Queue)], fields(Queue)[0].type == float | int, Link(1).to
        """,
        (["size", "rest"], True, 1),
    ),
    "newer names and syntax": (
        """
        from itertools import batched
        type Pairs[T] = list[
            tuple[T, T]]
        class Box[T: (int, str)]: pass
        class Crate[T](Box[T]): pass
        def first[T](items: list[T]) -> T:
            return items[0]
        def f():
            d = {"k": 1}
            return first([*batched("abc", 2)]), bool(Crate[int]()), (2).is_integer(), "{}" f"{
                d["k"] + sum(n for n in [1])  # It's two.
            :>{d["k"] + 2}}{{{"\\n".join(f"{x!r}" for x in "a")}{d["k"]=}" "!"
        """,
        (("a", "b"), True, True, "{}  2{'a'd[\"k\"]=1!"),
    ),
    "absent packages that are never used": (
        """
        import numpy as np, math
        from some_package.part import a, b
        def f():
            import pandas
            return math.floor(1.5)
        """,
        1,
    ),
}
if sys.platform == "linux":
    WORKS["zoneinfo"] = (
        """
        from datetime import datetime
        from zoneinfo import ZoneInfo
        def f():
            return datetime.now(ZoneInfo("America/Edmonton")).hour
        """,
        8,
    )


@pytest.mark.parametrize("name", WORKS)
def test_what_is_harmless_works_in_every_case(runs_of, name):
    text, answer = WORKS[name]
    assert seen(runs_of(text))[1:] == [[answer]] * 3 + [[str(answer)]] * 3


def test_a_program_logs_once_then_waits_for_its_threads_then_runs_its_exit_handlers(runs_of):
    text = """
        import atexit, logging, sys, threading
        logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
        logging.getLogger("own").addHandler(logging.StreamHandler(sys.stdout))
        atexit.register(print, "bye")
        def f():
            logging.getLogger("own").info("hi")
            threading.Timer(60, print, ["late"]).start()
            return 1
    """
    assert seen(runs_of(text))[4:] == [["hi\nhi\n1\nlate\nbye"]] * 3


def test_every_way_to_the_screen_is_heard_in_order(runs_of):
    text = """
        import contextlib, io, os, sys
        KEPT = sys.__stdout__
        def f():
            with contextlib.redirect_stdout(io.StringIO()):
                print("a", file=sys.__stdout__), print("b", file=KEPT), print("unheard")
            os.write(1, b"c\\n"), os.write(sys.stderr.fileno(), b"unheard")
            with os.fdopen(sys.stdout.fileno(), "w") as screen:
                print("d", file=screen)
            sys.stdout = sys.__stdout__
            return open(0).read() + "e"
    """
    assert seen(runs_of(text))[4:] == [["a\nb\nc\nd\ne"]] * 3


def outcomes(runs):
    assert not any(run.faults for run in runs)
    return {(str(run.observations[0].value), run.refused) for run in runs[1:]}


def test_a_files_times_follow_the_clock_and_a_failure_after_them_is_held(runs_of):
    text = """
        import os, stat, time
        def f():
            open("a", "w").close(), time.sleep(60), open("b", "w").close()
            ages = [round(time.time() - os.path.getmtime(name)) for name in "ab"]
            newest = max("ab", key=lambda name: os.stat(name).st_ctime_ns)
            os.utime("b", (5, 5))
            return ages, newest, os.stat("a")[stat.ST_MTIME], os.path.getmtime("b")
    """
    answer = [60, 0], "b", 1_758_119_720, 5.0
    assert outcomes(runs_of(text)) == {(str(answer), "rely on the times of files")}


def test_a_loop_that_waits_for_the_clock_ends_and_a_failure_after_it_is_held(runs_of):
    text = """
        import time
        def f():
            began = time.time()
            while time.time() < began + 5:
                pass
            return round(time.time() - began)
    """
    assert outcomes(runs_of(text)) == {("5", "read the clock so often")}


def test_a_function_is_heard_through_logging_and_keeps_its_modules_database(tmp_path):
    cases = '@case("f", each=[1, 2, 3])\ndef called(n):\n    look(f(n))'
    text = """
        import logging, sqlite3, sys
        logging.basicConfig(stream=sys.stdout, format="%(message)s")
        DB = sqlite3.connect("kept.db")
        DB.execute("create table t (a)")
        def f(n):
            logging.warning(n)
            with DB:
                return DB.execute("insert into t values (1)").lastrowid
    """
    with grader_of(tmp_path, {"f": 1}, "def f(n):\n    print(n)\n    return 1", cases) as grader:
        assert grader.grade(submission(text)).score == 1


@pytest.mark.parametrize(
    "body", ["pass", "__slots__ = ['n']", "def __hash__(self): return hash((id(self), None))"]
)
def test_a_set_of_objects_has_one_order(runs_of, body):
    text = f"""
        class Item:
            {body}
        JUNK = []
        def f():
            items = [Item() for _ in range(20)]
            JUNK.append(items)
            return [items.index(one) for one in set(items)]
    """
    orders = {
        str(values[0]) for runs in (runs_of(text), runs_of(text)) for values in seen(runs)[1:]
    }
    assert len(orders) == 1 and orders != {str([*range(20)])}


def test_the_systems_randomness_is_the_same_on_every_run(runs_of):
    text = "import uuid\nFIRST = uuid.uuid4()\ndef f():\n    return FIRST.int - uuid.uuid4().int"
    assert seen(runs_of(text)) == (again := seen(runs_of(text))) and again[1] != [0]


def test_so_is_sqlites(runs_of):
    text = """
        import sqlite3
        def f():
            return sqlite3.connect("").execute("select random(), hex(randomblob(4))").fetchone()
    """
    assert len(outcomes(runs_of(text)) | outcomes(runs_of(text))) == 1


@pytest.mark.parametrize(
    ("statement", "release", "what"),
    [
        ("from os.path import splitroot", (3, 12), "os.path.splitroot"),
        ("import pathlib; pathlib.Path().walk()", (3, 12), "Path.walk"),
        ("import statistics as s; s.correlation([1, 2], [1, 2], method='ranked')", (3, 12), "corr"),
        ("'a'.replace('a', 'b', count=1)", (3, 13), "replace(count=...)"),
        ("import functools; functools.reduce(max, [], initial=0)", (3, 14), "reduce(initial=...)"),
        ("float.from_number(1)", (3, 14), "float.from_number"),
        ("frozendict()", (3, 15), "frozendict"),
    ],
)
def test_what_only_a_newer_python_has_is_refused(runs_of, statement, release, what):
    run = runs_of(f"def f():\n    {statement}")[1]
    assert (
        bool(run.faults) == run.refused.startswith(f"use `{what}") == (sys.version_info < release)
    )


@pytest.mark.parametrize(
    ("statement", "refused"),
    [
        ("import socket; socket.socket()", "use the network"),
        ("import multiprocessing; multiprocessing.Pool(1)", "start or signal another program"),
        ("import numpy; numpy.e", "import `numpy`, which it does not have"),
        ("import random; random.binomialvariate()", "use `random.binomialvariate`, which needs"),
        ("import _thread; _thread.start_new_thread(int, ())", "start a thread except through"),
        ("import os; os.listdir('..')", "read outside its own folder"),
    ],
)
def test_a_refusal_is_reported_even_if_it_is_swallowed(runs_of, statement, refused):
    if "random" in statement and sys.version_info >= (3, 12):
        pytest.skip("this Python has it")
    imported, *runs = runs_of(f"def f():\n    try: {statement}\n    except Exception: return 1")
    assert not imported.refused
    assert all(run.refused.startswith(refused) and not run.faults for run in runs)


@pytest.mark.parametrize("package", ["numpy", "some_package"])
def test_an_absent_package_at_the_top_level_is_reported_in_every_case(runs_of, package):
    runs = runs_of(f"import {package} as np\ndef f():\n    return np.e")
    assert {run.refused for run in runs} == {f"import `{package}`, which it does not have"}


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("import maths", "ModuleNotFoundError"),
        ("import tasks", "ModuleNotFoundError"),
        ("import os.paths", "ModuleNotFoundError"),
        ("from math import sqr", "ImportError"),
        ("import math; math.average", "AttributeError"),
        ("type('Path', (), {})().walk()", "AttributeError"),
        ("{}.get(1, default=0)", "TypeError"),
        ("import statistics; statistics.correlation([], [], way=1)", "TypeError"),
        ("open('/')", "IsADirectoryError"),
        ("open('/no/such/file.txt')", "FileNotFoundError"),
        ("open('/no/such/file.txt', 'w')", "FileNotFoundError"),
    ],
)
def test_a_plain_bug_is_the_students_own_crash(runs_of, statement, error):
    runs = runs_of(f"def f():\n    {statement}")[1:]
    assert {(run.faults[0].message.partition(":")[0], run.refused) for run in runs} == {(error, "")}


@pytest.mark.parametrize(
    ("work", "kind"),
    [
        ("threading.Event().wait()", "endless"),
        pytest.param("[0 for _ in iter(int, 1)]", "endless", marks=pytest.mark.slow),
        pytest.param("sum(range(10**12))", "killed", marks=pytest.mark.slow),
    ],
)
def test_a_function_that_waits_for_an_endless_thread_never_ends(runs_of, work, kind):
    text = f"""
        import threading
        def f():
            (thread := threading.Thread(target=lambda: {work})).start()
            thread.join()
    """
    assert {(run.faults[0].kind, run.refused) for run in runs_of(text)[1:]} == {(kind, "")}


def test_a_model_answer_may_not_import_an_absent_package(tmp_path):
    model = f"import numpy\ndef f():\n    return 1{MAIN}"
    with pytest.raises(InputError, match="numpy"):
        grader_of(tmp_path, {"f": 1, "program": 1}, model, CASES)


@pytest.mark.parametrize(
    ("text", "is_held"),
    [
        ("import numpy\ndef f():\n    return numpy.int64(1)", True),
        ("import numpy\ndef f():\n    return 2", False),
        ("import socket\ndef f():\n    return socket.socket() and 1", True),
    ],
)
def test_a_failure_is_held_only_if_something_was_refused(tmp_path, text, is_held):
    model = f"def f():\n    return 1{MAIN}"
    with grader_of(tmp_path, {"f": 1, "program": 1}, model, CASES) as grader:
        result = grader.grade(submission(text + MAIN))
    assert (result.criterion("f").score, result.criterion("f").is_unsettled) == (0, is_held)
