"""What a case calls to make its observations. `harness.authoring` offers these to authors."""

import marshal
import sys
import zlib
from collections.abc import Iterable, Sequence
from types import TracebackType
from typing import Any

from harness.model.cases import Seen
from harness.model.dialogue import tidy
from harness.sandbox.worker.calls import MAX_KEPT_OUTPUT
from harness.sandbox.worker.code import MAX_OBSERVATIONS, Engine, StudentCode
from harness.sandbox.worker.faults import fault_at, fault_of, stack_from
from harness.sandbox.worker.members import AbsentMark
from harness.sandbox.worker.meter import Stop
from harness.sandbox.worker.transcripts import Part, WrittenFile
from harness.values.kind import Snapshot
from harness.values.kinds.descriptions import TOO_LARGE
from harness.values.snapshots import incomparable_in

MAX_PRINTED_INSTEAD = 300
ENGINES: list[Engine] = []  # In a worker, its one engine. Elsewhere, none.


def running_engine() -> Engine:
    if not ENGINES:
        raise RuntimeError("this works only inside a function that has @case above it")
    return ENGINES[0]


def _snapshot(value: object) -> Snapshot:
    engine = running_engine()
    try:
        return engine.snapshot(value)
    except Exception as error:
        places = [(frame, frame.f_lineno) for frame in stack_from(sys._getframe())]
        fault = fault_of(error, engine.caller.files)
        if fault.frames:  # A generator or a property of the student's has crashed.
            raise
        engine.record.faults.append(fault_at("unreadable", places, (), fault.message))
        raise Stop from None


def student_code() -> StudentCode:
    """The code that this case is running against, as hooks are given it."""
    return running_engine().code


def look(value: object) -> None:
    """Record a snapshot of `value`, to be compared with the reference's."""
    engine, kind = running_engine(), Seen.VALUE
    if isinstance(value, WrittenFile):
        kind, value = (
            Seen.FILE,
            [value.name, value.picture or (str(value) if value.is_written else None)],
        )
    elif isinstance(value, Part):
        kind, value = value.seen, list(value) if isinstance(value, list) else str(value)
    elif engine.is_students(value):
        kind = Seen.OBJECT
    snapshot, record = _snapshot(value), engine.record
    if value is None and (text := record.screen.printed(record.looked_up_to)):
        snapshot = {"none after printing": text[-MAX_PRINTED_INSTEAD:]}
    record.looked_up_to = record.screen.tell()
    engine.observe(kind, snapshot, sys._getframe(1))


def figures() -> list[Any]:
    """The matplotlib figures that this case has drawn or, if none, those that importing drew."""
    return running_engine().caller.plots.figures()


def make_calls(thing: object, calls: Iterable[Sequence[Any]]) -> None:
    """`make_calls(stack, [("push", 3), ("pop",)])` is `stack.push(3)`, and then `stack.pop()`."""
    for method, *arguments in calls:
        getattr(thing, method)(*arguments)


def given(value: object) -> None:
    """Note what has been set up. Where that is wrong already, this aspect is not to blame."""
    _note_given(_snapshot(value))


def _note_given(snapshot: Snapshot) -> None:
    record = running_engine().record
    if len(record.given) < MAX_OBSERVATIONS:
        record.given.append((len(record.observations), _checksum(snapshot)))


def _checksum(snapshot: Snapshot) -> int:
    try:
        # Version 2 shares no objects, so equal snapshots give equal bytes.
        return zlib.crc32(marshal.dumps(snapshot, 2))
    except ValueError:  # A hook has named something with a subclass of `str`, say.
        return zlib.crc32(ascii(snapshot).encode())


class raises:
    """`with raises():` wants any exception, and `with raises(IndexError):` that kind."""

    def __init__(self, *kinds: type[BaseException] | tuple[type[BaseException], ...]) -> None:
        self._kinds: Any = kinds or Exception

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> bool:
        is_accident = isinstance(error, Stop | AbsentMark | RecursionError | MemoryError)
        if error is not None and (is_accident or not isinstance(error, self._kinds)):
            return False
        engine = running_engine()
        engine.observe(Seen.RAISED, engine.snapshot(error is not None), sys._getframe(1))
        return True


class unchanged:
    """`with unchanged(value):` wants the lines under it to leave `value` as they found it."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __enter__(self) -> None:
        self._before = _snapshot(self._value)
        _note_given(self._before)

    def __exit__(self, kind: object, *_: object) -> None:
        if kind is None:
            engine = running_engine()
            after = _snapshot(self._value)
            change = None if after == self._before else {"change": [self._before, after]}
            if engine.job.is_reference and (after == TOO_LARGE.snapshot or incomparable_in(after)):
                change = after  # No change could show in it, so the assignment must be refused.
            engine.observe(Seen.CHANGED, change, sys._getframe(1))


def listen() -> None:
    """Comes before each statement of a case whose printing may be compared."""
    record = ENGINES[0].record
    if record.screen.tell() > MAX_KEPT_OUTPUT // 2:  # Make room for what this statement prints.
        record.looked_up_to = record.screen.truncate(record.screen.seek(0))
    record.heard_up_to = record.screen.tell()


def heard(line: int) -> None:
    """Comes after it."""
    engine, record = ENGINES[0], ENGINES[0].record
    if record.limits.printing is None or line in record.limits.printing:
        text = tidy(record.screen.printed(record.heard_up_to))
        if text or record.limits.printing is not None:
            engine.observe(Seen.PRINTED, text, sys._getframe(1))
    listen()
