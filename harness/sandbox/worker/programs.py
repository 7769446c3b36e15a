"""`run`: a whole program, with typed lines, arguments and draws, and how it ended."""

import contextlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from types import CodeType, FrameType
from typing import Any

from harness.model.cases import AbnormalEnd
from harness.model.dialogue import Dialogue, Ending
from harness.model.printed_text import words_of
from harness.sandbox.worker.calls import Outcome
from harness.sandbox.worker.code import Engine
from harness.sandbox.worker.faults import fault_of
from harness.sandbox.worker.keyboard import Keyboard
from harness.sandbox.worker.looking import running_engine
from harness.sandbox.worker.meter import Stop
from harness.sandbox.worker.transcripts import Transcript
from harness.values.kinds.pictures import image_in
from harness.values.kinds.text import MAX_TEXT, comparable, without_addresses

MAX_FILES, MAX_OWN_WORDS = 20, 500
_NOTHING_CAUGHT = ("", "", 0)


def run(
    file: str,
    typed: Iterable[object] = (),
    args: Iterable[object] = (),
    then: str = "eof",
    draws: Iterable[int] = (),
) -> Transcript:
    """Run a program as `python FILE ARGS` would, and return what a terminal would show.

    After the `typed` lines comes Ctrl-D or, with `then="wait"`, nothing. `draws` are the first
    whole numbers that `random` gives.
    """
    engine, draws = running_engine(), list(draws)
    _refuse_mistakes(engine, file, args, then, draws)
    if not engine.modules.are_fresh_for_program():
        engine.reload()
    caller, record, given = engine.caller, engine.record, tuple(map(str, args))
    lines = (line for text in _each(typed) for line in str(text).split("\n"))
    keyboard = Keyboard(partial(next, lines, None), caller.meter, waits=then == "wait")
    stamps, catches = dict(caller.scratch.stamps), _Catches(file, keyboard)
    caller.draws.begin(draws, next(iter(record.limits.bounds[len(record.programs) :]), ()))
    with catches.watched() if record.trace_printing else contextlib.nullcontext():
        outcome = engine.run_program(file, keyboard, given)
    drawn, opened = caller.draws.end(), tuple(dict.fromkeys(caller.scratch.opened))[:MAX_FILES]
    files = _written_since(stamps, engine)
    dialogue = _dialogue(engine, file, outcome, keyboard)._replace(
        args=given,
        draws=drawn,
        bounds=tuple(caller.draws.bounds),
        opened=opened,
        written=tuple(files),
        looks=len(record.observations),
        caught=catches.last,
    )
    record.programs[-1] = record.programs[-1]._replace(dialogue=dialogue)
    if outcome.fault and dialogue.ending == Ending.ABNORMAL:
        engine.fail_case(outcome.fault)
        raise Stop
    return Transcript.of(dialogue, files, engine.setup.leeway)


def _each(typed: Iterable[object]) -> Iterable[object]:
    return typed.splitlines() if isinstance(typed, str) else typed


def _refuse_mistakes(engine: Engine, file: str, args: object, then: str, draws: list[int]) -> None:
    if file not in engine.interface.files:
        raise ValueError(f"run() needs one of {', '.join(engine.interface.files)}, not {file!r}")
    if isinstance(args, str):
        raise TypeError(f"run() needs a list as args, such as {args.split()!r}")
    if then not in ("eof", "wait"):
        raise ValueError(f'run() needs then="eof" or then="wait", not {then!r}')
    if any(type(number) is not int for number in draws):
        raise TypeError(f"run() needs whole numbers as draws, not {draws!r}")


def _dialogue(engine: Engine, file: str, outcome: Outcome, keyboard: Keyboard) -> Dialogue:
    # An `except:` may go on printing after a program was stopped.
    screen = outcome.screen.getvalue()[: keyboard.waits_at][:MAX_TEXT]
    said, start = [], 0
    for position, line in keyboard.reads:
        said.append(screen[start:position])
        start = position if line is None else position + len(line) + 1
    said = [without_addresses(text).replace("\r\n", "\n") for text in (*said, screen[start:])]
    fault = outcome.fault or AbnormalEnd("")
    places = [frame.line for frame in fault.frames if frame.file == file]
    own_words = set(words_of("".join(said))).intersection(_words_in(engine.job.codes.values()))
    return Dialogue(
        tuple(said),
        tuple(line for _, line in keyboard.reads),
        _ending(engine, fault, keyboard),
        fault.printed or fault.message,
        fault.error,
        places[-1] if places else 0,
        keyboard.has_asked_past_end,
        own_words=tuple(sorted(own_words)[:MAX_OWN_WORDS]),
    )


def _ending(engine: Engine, fault: AbnormalEnd, keyboard: Keyboard) -> Ending:
    if fault.kind in ("", "exit"):
        return Ending.FAILING_EXIT if fault.error else Ending.NORMAL
    if fault.kind == "input":
        return Ending.EOF_ERROR if keyboard.waits_at is None else Ending.WAITING
    allowed = engine.record.limits.raised
    if allowed is None and fault.kind == "crash" and fault.frames:
        file, line, _ = fault.frames[-1]
        words = engine.job.texts[file].split("\n")[line - 1].replace(":", " ").split()
        return Ending.RAISED if "raise" in words else Ending.ABNORMAL
    return Ending.RAISED if fault.error in (allowed or ()) else Ending.ABNORMAL


def _words_in(codes: Iterable[CodeType]) -> Iterator[str]:
    """Those of their strings. A docstring is a function's or a module's first constant."""
    for code in codes:
        has_docstring = code.co_name == "<module>" or not code.co_name.startswith("<")
        constants: list[Any] = list(code.co_consts[has_docstring:])
        for constant in constants:
            if isinstance(constant, str):
                yield from words_of(constant)
            elif isinstance(constant, tuple | frozenset):
                constants += constant
        yield from _words_in(part for part in code.co_consts if type(part) is CodeType)


def _written_since(stamps: dict[str, int], engine: Engine) -> dict[str, object]:
    scratch, files = engine.caller.scratch, dict[str, object]()
    changed = [path for path, stamp in scratch.stamps.items() if stamps.get(path) != stamp]
    for path in [path for path in changed if os.path.isfile(path)][:MAX_FILES]:
        picture = engine.caller.plots.saved.get(path) or image_in(path)
        files[os.path.relpath(path, scratch.path).replace(os.sep, "/")] = picture or _text_in(path)
    return files


def _text_in(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        # On Windows, `csv` ends a row in "\r\r\n" unless it is told not to.
        return comparable(file.read().replace("\r\r\n", "\n").replace("\r\n", "\n").rstrip("\n"))


class _Catches:
    """An `except:` that swallows an error, or an `exit()`, hides why a program asks again."""

    def __init__(self, file: str, keyboard: Keyboard) -> None:
        self._file, self._reads = file, keyboard.reads
        self._error: BaseException | None = None
        self._facts, self._typed_by_then = _NOTHING_CAUGHT, 0

    @property
    def last(self) -> tuple[str, str, int]:
        return self._facts if self._typed_by_then == _lines_in(self._reads) else _NOTHING_CAUGHT

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(None)

    def _on_event(self, frame: FrameType, event: str, details: Any) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        frame.f_trace_lines = False
        error = details[1] if event == "exception" else self._error
        is_news = error is not self._error and not isinstance(
            error, Stop | EOFError | StopIteration
        )
        if error and is_news and self.last[0] != "SystemExit":
            self._error, self._typed_by_then = error, _lines_in(self._reads)
            self._facts = type(error).__name__, fault_of(error, ()).message, frame.f_lineno
        return self._on_event


def _lines_in(reads: Sequence[tuple[int, str | None]]) -> int:
    return sum(line is not None for _, line in reads)
