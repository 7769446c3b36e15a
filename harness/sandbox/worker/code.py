"""The student's code as hooks see it, and the record of the case that is running."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from harness.model.cases import CASES_FILE, AbnormalEnd, CaseRun, Frame, Observation, ProgramRun
from harness.model.hooks import Hooks
from harness.model.required_interface import Usage, module_name, usage_with_helpers
from harness.sandbox.protocol import AS_SUBMITTED, Job, Limits, Setup
from harness.sandbox.worker.calls import Caller, Outcome, Screen
from harness.sandbox.worker.faults import fault_at, stack_from
from harness.sandbox.worker.keyboard import Keyboard
from harness.sandbox.worker.members import MISSING, Around, Members
from harness.sandbox.worker.modules import StudentModules
from harness.sandbox.worker.undoing import SavedState
from harness.values.kind import Snapshot
from harness.values.kinds.descriptions import NOTHING
from harness.values.kinds.objects import UNFIXED
from harness.values.snapshots import take_snapshot

ATTEMPT_STEPS = 20_000
MAX_OBSERVATIONS = 20_000
MAX_TRACED_LINES, MAX_TRACED_FRAMES, MAX_TYPED_SHOWN = 5_000, 5, 50


class Record:
    """What one case has shown so far."""

    def __init__(self, limits: Limits, trace_printing: bool = False) -> None:
        self.limits, self.trace_printing = limits, trace_printing
        self.screen = Screen()
        self.heard_up_to = self.looked_up_to = 0  # Places on the screen.
        self.observations: list[Observation] = []
        self.faults: list[AbnormalEnd] = []
        self.programs: list[ProgramRun] = []
        self.given: list[tuple[int, int]] = []
        self.doubted: set[str] = set()
        self.notes: set[str] = set()
        self.guesses, self.excused, self.left_state = 0, False, False
        self.enough = 0  # If set, the case ends after so many observations.
        self.outermost: FrameType | None = None  # No frame from here outwards is the case's.
        self.first_entered: dict[str, int] = {}


class Engine:
    """The worker's side of `StudentCode`: what the engine needs, and hooks are not promised."""

    members: Members

    def __init__(
        self,
        setup: Setup,
        job: Job,
        on_definition: Callable[[ModuleType, str], None],
        announce: Callable[..., None],
    ) -> None:
        self.setup, self.job, self.announce = setup, job, announce
        self.interface = setup.interface
        self.caller = Caller(setup, job)
        self.modules = StudentModules(setup, job, self.caller, on_definition, announce)
        self._homes = {"__main__", *map(module_name, job.codes)}
        self.hooks = Hooks()
        self.stand_ins = AS_SUBMITTED
        self.record = Record(setup.import_limits)
        self.code = StudentCode(self)
        self.reload: Callable[[], object] = lambda: None

    def snapshot(self, value: Any) -> Snapshot:
        return take_snapshot(value, self._describe)

    def _describe(self, value: Any) -> tuple[str, Mapping[str, Any]] | None:
        if not self.is_students(value):
            return None
        kind = type(value).__name__
        if kind not in self.interface.classes:
            bases = (base.__name__ for base in type(value).__mro__)
            kind = next((name for name in bases if name in self.interface.classes), kind)
        described = self.hooks.describe(self.code, value) if self.hooks.describe else None
        if described is not None:
            return kind, described
        if fixed := self.interface.attributes.get(kind):
            return kind, {name: getattr(value, name, NOTHING) for name in fixed}
        is_plain_data = isinstance(value, tuple | list | dict | set | str | int | float)
        is_plain_data |= isinstance(value, Iterator) and kind not in self.interface.classes
        return None if is_plain_data or isinstance(value, Enum) else (kind, {UNFIXED: None})

    def is_students(self, value: Any) -> bool:
        return type(value).__module__ in self._homes

    def observe(self, kind: str, snapshot: Snapshot, frame: FrameType | None) -> None:
        record = self.record
        line = case_line = 0
        while frame is not None and frame is not record.outermost:
            if frame.f_code.co_filename == CASES_FILE:
                case_line = frame.f_lineno
                line = line or case_line
            frame = frame.f_back
        if len(self.caller.entered) != len(record.first_entered):
            self.note_entered()
        if len(record.observations) >= MAX_OBSERVATIONS or self.caller.meter.budget.stopped:
            self.caller.meter.stop("endless")
        record.observations.append(Observation(kind, line, case_line, snapshot))
        if len(record.observations) == record.enough:
            self.caller.meter.stop("enough")

    def run_program(self, file: str, keyboard: Keyboard, args: Sequence[str] = ()) -> Outcome:
        """The outcome's value is what the student's modules print on import."""
        caller, record = self.caller, self.record
        screen = _TracingScreen(self.code) if record.trace_printing else Screen()
        screen.write(on_import := self._printed_on_import(file))
        usual, sys.stdin = sys.stdin, keyboard
        vars(sys)["__stdin__"] = keyboard
        caller.scratch.opened.clear()
        self.code.is_running_program = caller.is_running_program = caller.input_may_end = True
        action = partial(self.modules.run_as_program, file, args)
        outcome = caller.attempt(action, record.limits, screen)
        self.code.is_running_program = caller.is_running_program = caller.input_may_end = False
        sys.stdin = vars(sys)["__stdin__"] = usual
        caller.scratch.close_files()
        typed = [line for _, line in keyboard.reads if line is not None]
        printers = tuple(getattr(screen, "printers", ()))
        record.programs.append(ProgramRun(file, tuple(typed[:MAX_TYPED_SHOWN]), printers))
        return outcome._replace(value=on_import)

    def note_program(self, file: str) -> None:
        """A test is about to run it in its own way."""
        self.record.programs.append(ProgramRun(file, ()))

    def _printed_on_import(self, program: str) -> str:
        # A module with a failed statement has paid for its top-level code already.
        left_out = {program, *(fault.file for fault in self.modules.skipped.values())}
        text, names = self.job.texts[program], self.job.import_names
        left_out.update(
            file
            for file in self.interface.programs
            if not any(name in text for name in names[file])
        )
        return "".join(text for file, text in self.modules.printed.items() if file not in left_out)

    def fail_case(self, fault: AbnormalEnd) -> None:
        """At the line of the case that is running."""
        here = fault_at("", [(frame, frame.f_lineno) for frame in stack_from(sys._getframe())], ())
        self.record.faults.append(fault._replace(line=here.line, case_line=here.case_line))

    def note_entered(self) -> None:
        for name in self.caller.entered:
            self.record.first_entered.setdefault(name, len(self.record.observations))

    def finish_case(self) -> CaseRun:
        record, touched = self.record, dict.fromkeys(self.members.untraceable, 0)
        self.note_entered()
        for name, index in record.first_entered.items():
            for member in self.members.known_as(name):
                touched.setdefault(member, index)
        return CaseRun(
            tuple(record.observations),
            tuple(record.faults),
            touched,
            tuple(record.doubted),
            record.guesses,
            record.excused,
            tuple(record.programs),
            self.caller.meter.spent,
            tuple(record.given),
            self.caller.meter.timed_out,
            self.caller.refusals.first,
            self.caller.meter.has_cycled,
            record.left_state,
            notes=tuple(sorted(record.notes)),
        )


class StudentCode:
    """One student's code, inside its confined worker. See docs/reference/hooks.md."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._usages: dict[str, Usage] = {}
        self._at_risk = [""]
        self.memo: dict[str, Any] = {}
        self.texts = engine.job.texts
        self.is_running_program = self.is_attempting = False

    @property
    def classes(self) -> Mapping[str, Any]:
        return self._engine.members.classes

    @property
    def written(self) -> dict[str, tuple[str, ...]]:
        """What students write, each with the reference's parameters."""
        interface = self._engine.interface
        return {name: interface.members[name].parameters or () for name in interface.written}

    @property
    def stood_in(self) -> frozenset[str]:
        return self._engine.stand_ins.members

    @property
    def opened_files(self) -> list[str]:
        return self._engine.caller.scratch.opened

    def usage(self, member: str) -> Usage:
        """What a member mentions, with the student's helpers that it calls."""
        engine = self._engine
        state, function = engine.members.survey.get(member, (MISSING, ""))
        if state == MISSING:
            return Usage(is_stub=True)
        if function not in self._usages:
            usage = usage_with_helpers(function, engine.job.usages, engine.interface.members)
            self._usages[function] = usage
        return self._usages[function]

    def own(self, member: str) -> Callable[..., Any] | None:
        """The student's version, whatever stands in for it. None if it is unwritten or fatal."""
        if self.usage(member).is_stub or member in self._engine.job.fatal:
            return None
        function = self._engine.members.own[member]

        def call(*arguments: Any, **keywords: Any) -> Any:
            # No case asks for this call, so if it kills the worker it is not made again.
            self._at_risk.append(member)
            try:
                self._engine.announce(member)
                return function(*arguments, **keywords)
            except MemoryError:
                self._engine.announce(member, is_fatal=True)  # Or every new worker would wait too.
                raise
            finally:
                self._at_risk.pop()
                self._engine.announce(self._at_risk[-1])

        call.__wrapped__ = function  # type: ignore[attr-defined]
        return call

    def intercept(self, member: str, around: Around) -> None:
        """From now on, a call of `member` is `around(original, *arguments)`."""
        self._engine.modules.mark_stale()
        self._engine.members.intercept(member, around)

    def attempt(
        self, action: Callable[[], Any], steps: int = ATTEMPT_STEPS, may_be_slow: bool = False
    ) -> Outcome:
        """Call it with its own budget and screen. A fault is returned, and fails no case."""
        slow_steps = self._engine.setup.import_limits.slow_steps if may_be_slow else 0
        was_attempting, self.is_attempting = self.is_attempting, True
        try:
            return self._engine.caller.attempt(action, Limits(steps, 0, slow_steps))
        finally:  # Deep in the student's recursion, the attempt itself may run out of stack.
            self.is_attempting = was_attempting

    def rehearse(self, owner: Any, action: Callable[[], Any]) -> Outcome:
        """An attempt that is then undone, but for the student's own attributes on `owner`."""
        saved = SavedState(self._engine.is_students, [owner])
        outcome = self.attempt(action, may_be_slow=True)
        extras = own_attributes(self._engine, owner)
        saved.restore()
        vars(owner).update(extras)
        return outcome

    def run(self, file: str, answer: Callable[[], str | None], any_name: bool = False) -> Outcome:
        """Run a program, and fail the case if it crashes. `answer` gives each typed line.

        With `any_name`, a file that is not there opens as the assignment's sample. The outcome's
        value is what the student's modules print on import, with which its output starts.
        """
        engine = self._engine
        keyboard = Keyboard(answer, engine.caller.meter)
        engine.caller.scratch.fallback = engine.setup.sample if any_name else ""
        outcome = engine.run_program(file, keyboard)
        if outcome.fault and outcome.fault.kind != "exit":
            engine.fail_case(outcome.fault)
            return outcome
        return outcome._replace(fault=None)

    def frames(self) -> list[Frame]:
        """The student's lines that are running now, outermost first."""
        found, outermost = [], self._engine.record.outermost
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame is not outermost:
            code = frame.f_code  # Read once, since each reading calls the audit hook.
            if code.co_filename in self.texts:
                found.append(Frame(code.co_filename, frame.f_lineno, code.co_qualname))
            frame = frame.f_back
        return found[::-1]

    def guess(self, ways: int) -> int:
        """A number below `ways`. A case that fails is tried again with each of the others."""
        self._engine.record.guesses = max(self._engine.record.guesses, ways)
        return min(self._engine.stand_ins.guess, ways - 1)

    def depends_on(self, members: Iterable[str]) -> None:
        """Count these members as having run in this case, so that their faults can explain it."""
        self._engine.caller.entered.update(dict.fromkeys(members))

    def doubt(self, members: Iterable[str]) -> None:
        """If this case fails with stand-ins after one of these ran, a person must judge it."""
        self._engine.record.doubted.update(members)

    def note(self, *facts: str) -> None:
        """If this case fails, `explain` finds these among the difference's `notes`."""
        self._engine.record.notes.update(facts)

    def excuse(self) -> None:
        """If this case goes on to crash, it has done nothing wrong."""
        self._engine.record.excused = True


class _TracingScreen(Screen):
    def __init__(self, code: StudentCode) -> None:
        super().__init__()
        self._code = code
        self.printers: list[tuple[Frame, ...]] = []  # For each line, the frames that ended it.

    def write(self, text: str, /) -> int:
        if "\n" in text and len(self.printers) < MAX_TRACED_LINES:
            frames = tuple(self._code.frames()[-MAX_TRACED_FRAMES:])
            self.printers += [frames] * min(text.count("\n"), MAX_TRACED_LINES)
        return super().write(text)


def own_attributes(engine: Engine, owner: Any) -> dict[str, Any]:
    """Those that the student added to the starter's."""
    held = getattr(owner, "__dict__", {}) if engine.is_students(owner) else {}
    return {name: value for name, value in held.items() if name not in engine.interface.fixed}
