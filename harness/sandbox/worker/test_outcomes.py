"""What is recorded of one run of a test: how it failed or, for the reference, what it called."""

import contextlib
from collections.abc import Iterator
from types import FrameType
from typing import Any

from harness.model.cases import Observation, Seen
from harness.model.tests import Failed, Why, is_case_file
from harness.sandbox.worker.assertions import Assertions
from harness.sandbox.worker.code import Engine
from harness.sandbox.worker.faults import MAX_MESSAGE, stack_from
from harness.sandbox.worker.pytest_host import Host
from harness.values.kinds.objects import UNFIXED
from harness.values.kinds.text import without_addresses
from harness.values.literals import is_literal, literal

MAX_VARIABLES, MAX_TEXT, MAX_EXAMPLES = 20, 300, 8
MAX_CALLS, MAX_CALL_SIZE = 60, 1_500


class Outcome:
    """The first error of a test is the one that counts."""

    def __init__(self, engine: Engine, host: Host, assertions: Assertions) -> None:
        self._engine, self._host, self._assertions = engine, host, assertions
        self.has_failed = False
        self._seen: list[Observation] = []

    def on_error(self, error: Any) -> None:
        if self.has_failed or self._engine.caller.meter.budget.stopped:
            return
        self.has_failed = True
        error = next(iter(getattr(error, "failures", ())), error)
        example = error if hasattr(error, "example") and hasattr(error, "test") else None
        if example and hasattr(example, "exc_info"):
            error = example.exc_info[1]
        fault = self._engine.caller.fault_of(error)
        failed = Failed(Why.OTHER, fault.file, fault.line, "", *_situation(error, example))
        claim, sides = self._assertions.failed, list[Any]()
        if self._host.is_skip(error):
            failed = failed._replace(why=Why.SKIPPED, message=str(error)[:MAX_MESSAGE])
        elif example and error is example:
            failed, sides = failed._replace(why=Why.EXAMPLE), [example.example.want, example.got]
        elif fault.frames or not self._host.is_failure(error):
            self._engine.record.faults.append(fault)
        elif claim and (claim.site[0] >= fault.line or self._assertions.foul):
            _, operator, side, text = claim.site
            message = claim.message or str(error) * _is_from_a_test(error)
            examples = failed.examples or (text,)
            why = f"{'reversed ' * side}{operator}"
            failed = failed._replace(why=why, message=message[:MAX_TEXT], examples=examples)
            sides = [claim.sides[1 - side] if claim.sides[1:] else None, claim.sides[side]]
        else:
            failed = failed._replace(message=without_addresses(str(error))[:MAX_TEXT])
        self._note(failed._replace(why=self._assertions.foul or failed.why), sides)

    def foul(self, why: Why) -> None:
        if not self.has_failed:
            self.has_failed = True
            self._note(Failed(why), [])

    def _note(self, failed: Failed, sides: list[Any]) -> None:
        plain = (str(failed.why), *failed[1:])
        self._seen = [Observation(Seen.FAILED, failed.line, 0, self._engine.snapshot(plain))]
        self._seen += [Observation(Seen.OPERAND, 0, 0, self._shown(side)) for side in sides]

    def _shown(self, value: Any) -> Any:
        """An object that cannot be looked into is shown as the test's author would see it."""
        with contextlib.suppress(Exception):
            is_approx = type(value).__name__.startswith("Approx")
            snapshot = self._engine.snapshot(value.expected if is_approx else value)
            if UNFIXED not in ascii(snapshot):
                return snapshot
            return {"other": without_addresses(repr(value))[:MAX_TEXT]}
        return {"other": f"a {type(value).__name__}"}

    def observations(self) -> list[Observation]:
        """A pass says how many of the student's functions ran."""
        entered = len(self._engine.caller.entered) + len(self._engine.record.programs)
        return self._seen if self.has_failed else [Observation(Seen.PASSED, 0, 0, entered)]


def _frames_of(error: BaseException) -> Iterator[FrameType]:
    traceback = error.__traceback__
    while traceback:
        yield traceback.tb_frame
        traceback = traceback.tb_next


def _is_from_a_test(error: BaseException) -> bool:
    """Whether an `assert` raised it, so that its words are the test's own."""
    return any(is_case_file(frame.f_code.co_filename) for frame in [*_frames_of(error)][-1:])


def _situation(error: BaseException, example: Any) -> tuple[Any, tuple[str, ...]]:
    """The test's variables, and a doctest's examples."""
    if example:
        examples = example.test.examples
        place = next(index for index, own in enumerate(examples) if own is example.example)
        return (), tuple(own.source[:MAX_TEXT] for own in examples[: place + 1][-MAX_EXAMPLES:])
    frames = [frame for frame in _frames_of(error) if is_case_file(frame.f_code.co_filename)]
    names = [
        pair
        for frame in frames
        if frame.f_code.co_name != "<module>"
        for pair in frame.f_locals.items()
    ]
    plain = ((name, value) for name, value in names[:MAX_VARIABLES] if is_literal(value))
    return tuple((name, literal(value)[:MAX_TEXT]) for name, value in plain), ()


class DirectCalls:
    """For `sys.setprofile`: the calls that a test itself makes of the reference."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._running: FrameType | None = None
        self._call: list[Any] = []
        self.seen: list[Observation] = []

    def on_event(self, frame: FrameType, event: str, answer: object) -> None:
        if event == "return" and frame is self._running:
            self._running = None
            snapshot = {"tuple": [*self._call, self._plain(answer)]}
            self.seen += [Observation(Seen.CALL, 0, 0, snapshot)] * (len(self.seen) < MAX_CALLS)
        elif event == "call" and not self._running:
            code = frame.f_code
            if code.co_filename in self._engine.job.codes and "<" not in code.co_qualname:
                if not code.co_flags & 1:  # The body of a class.
                    return
                names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
                given = [[name, self._plain(frame.f_locals.get(name))] for name in names]
                callers = {caller.f_code.co_name for caller in stack_from(frame)}
                is_set_up = not callers.isdisjoint(("setUp", "pytest_runtest_setup"))
                arguments = {"dict": [pair for pair in given if pair[0] not in ("self", "cls")]}
                self._running, self._call = (
                    frame,
                    [code.co_qualname, arguments, {"bool": is_set_up}],
                )

    def _plain(self, value: Any) -> Any:
        snapshot = self._engine.snapshot(value) if is_literal(value) else None
        is_small = snapshot is not None and len(ascii(snapshot)) < MAX_CALL_SIZE
        return snapshot if is_small or value is None else {"other": _type_of(value)}


def _type_of(value: Any) -> str:
    """As an annotation would have it."""
    inner = f"[{_type_of(value[0])}]" if type(value) is list and value else ""
    return type(value).__name__ + inner
