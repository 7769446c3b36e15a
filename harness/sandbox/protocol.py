"""What a grading process and a worker say to each other.

Messages to a worker are pickled. Replies are lines of JSON, and are checked part by part, because
student code shares the worker's process and can write them too. A case's line ends in a tab and
what it observed. That is most of the text, and need not be read if it is the same as an answer's.
"""

import io
import json
import marshal
import pickle
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import CodeType
from typing import Any, BinaryIO, NamedTuple

from harness.model.cases import AbnormalEnd, Case, CaseRun, Frame, Observation, ProgramRun
from harness.model.dialogue import Dialogue
from harness.model.environment import Environment
from harness.model.leeway import Leeway
from harness.model.required_interface import RequiredInterface, Usage

PACKAGE = "_assignment"  # In a worker, the package of the assignment's own modules.


class Haste(NamedTuple):
    """The ways in which a try is shortened."""

    functions: frozenset[str] = frozenset()  # While one of these runs, there are no extra steps.
    clock: bool = False
    memory: bool = False


class Limits(NamedTuple):
    steps: int
    extra_steps: int = 0
    slow_steps: int = 0  # Only inside the functions that the author calls slow.
    printing: frozenset[int] | None = frozenset()  # Lines of cases.py to listen to. None is all.
    subjects: frozenset[str] = frozenset()  # Whose marks the case is about.
    haste: Haste = Haste()
    # The exceptions with which a program may end. None is any that it raises on purpose.
    raised: frozenset[str] | None = frozenset()
    bounds: tuple[tuple[int, ...], ...] = ()  # Of the reference's draws, for each run of a program.
    work: int = 0  # The reference's. It sets the time that is allowed, and what a try costs.


class Setup(NamedTuple):
    """What is the same for every submission. It holds no answers and no weights."""

    forking: bool
    environment: Environment
    interface: RequiredInterface
    scripts: Mapping[str, Sequence[CodeType]]  # By the name of a case's function.
    modules: Mapping[str, CodeType]  # hooks.py, and the author's other modules.
    files: Mapping[str, bytes]
    slow: tuple[str, ...]
    sample: str
    import_limits: Limits
    leeway: Leeway
    tests: Mapping[str, CodeType] | None = None  # By path. None if pytest is not needed.
    hidden_files: Collection[str] = ()  # They are there only for the `hidden_cases`.
    hidden_cases: Collection[Case] = ()

    def files_for(self, case: Case) -> Mapping[str, bytes]:
        if not self.hidden_files or case in self.hidden_cases:
            return self.files
        return {name: data for name, data in self.files.items() if name not in self.hidden_files}


class Job(NamedTuple):
    """One submission. The mappings are by file name, but for `usages`, which is by function."""

    codes: Mapping[str, CodeType]
    texts: Mapping[str, str]
    import_names: Mapping[str, Sequence[str]]
    usages: Mapping[str, Usage]
    set_aside: Sequence[str]  # Functions that did not parse.
    # By class: fixed attributes, and their names here.
    renamed: Mapping[str, Mapping[str, str]] = {}
    is_reference: bool = False  # Then an error in a hook is reported, as the author's.
    careful: bool = False  # A worker has died, so this one reports each thing before it does it.
    fatal: Sequence[str] = ()  # Members, and statements as "file:line", that killed a worker.
    reference: Mapping[str, CodeType] | None = None
    tests: Mapping[str, CodeType] = {}  # A student's own, by path.
    counts_work: bool = False
    import_work: int = 0  # As `Limits.work`, for importing.
    setup: Setup | None = None  # In place of the template's, which a draft uses for many.


class StandIns(NamedTuple):
    """How the code that is run differs from the upload."""

    members: frozenset[str] = frozenset()  # Or whole classes, that are taken from the reference.
    covered: frozenset[str] = frozenset()  # Every member that is replaced, in whatever way.
    edited: tuple[tuple[str, CodeType], ...] = ()  # Files, each with the code that replaces it.
    # The reference's attributes, each with the student's that it is to use in its place.
    attributes: tuple[tuple[str, str], ...] = ()
    guess: int = 0  # Which way they guess, where the student's free choice cannot be told.
    left_out: tuple[str, ...] = ()  # Top-level statements, as "file:line", that are not run.
    idle: str = ""  # A member that is replaced by one that does nothing.


AS_SUBMITTED = StandIns()


class Probe(NamedTuple):
    """How one run of a case is changed, to find the faulty line."""

    file: str
    functions: tuple[
        str, ...
    ] = ()  # To trace; or, with `code`, the one to replace if not the file.
    code: CodeType | None = None
    looks: int = 0  # The case ends after so many observations.
    watched: tuple[int, tuple[str, ...]] = (0, ())  # A line, and the values to note as it starts.
    followed: tuple[str, ...] = ()  # Variables whose changes are noted, line by line.
    statement: range = range(0)  # The lines of the statement that the watched line is part of.
    notes_states: bool = False  # Note what each object holds after each of the case's calls.
    notes_calls: bool = False  # Note what each function is given.
    notes_branches: bool = False  # Note which of their instructions the files run.


class Request(NamedTuple):
    """Each group is run up to its first fault, and no case twice. A runaway ends them all."""

    stand_ins: StandIns
    groups: Sequence[Sequence[tuple[Case, Limits]]]
    trace_printing: bool = False
    probes: Sequence[Probe] = ()  # With these, the groups are run once for each.
    # The tests that leave something behind. Each is run before any later one, as pytest would.
    leavers: Sequence[tuple[Case, Limits]] = ()


class Ready(NamedTuple):
    guards: tuple[str, ...]


class AtRisk(NamedTuple):
    what: str  # As in `Job.fatal`; empty when the risk is over.
    is_fatal: bool = False  # It has filled the memory, which is as bad as killing the worker.


class DiskTrouble(NamedTuple):
    errno: int


Reply = Ready | AtRisk | DiskTrouble | CaseRun


class NoAnswerError(Exception):
    """The worker died, hung, or said something malformed."""

    stack: Sequence[tuple[str, int]] = ()  # If its time ran out: files and lines, innermost first.


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        is_code = type(value) is CodeType
        return (marshal.loads, (marshal.dumps(value),)) if is_code else NotImplemented


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + data


def encode_message(message: Setup | Job | Request) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(message)
    return framed(buffer.getvalue())


def receive_message(channel: BinaryIO) -> Any:
    """None once the parent has gone."""
    size = int.from_bytes(channel.read(4), "big")
    return pickle.loads(channel.read(size)) if size else None


_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode_reply(reply: Reply) -> str:
    if isinstance(reply, CaseRun):
        rest = reply._replace(observations=(), given=())
        return f"{_to_json(['CaseRun', *rest])}\t{_observed_text(reply)}"
    return _to_json([type(reply).__name__, *reply])


def _observed_text(run: CaseRun) -> str:
    return _to_json([run.observations, run.given])


def by_observed_text(answers: Iterable[CaseRun]) -> dict[bytes, CaseRun]:
    """For `decode_reply`. It stays in the grading process."""
    return {_observed_text(answer).encode(): answer for answer in answers}


def decode_reply(line: bytes, answers: Mapping[bytes, CaseRun] = {}) -> Reply:
    start, _, observed = line.partition(b"\t")
    try:
        match json.loads(start):
            case ["Ready", list(guards)]:
                return Ready(_texts(guards))
            case ["AtRisk", str(what), bool(is_fatal)]:
                return AtRisk(what, is_fatal)
            case ["DiskTrouble", int(errno)]:
                return DiskTrouble(errno)
            case ["CaseRun", *parts]:
                seen = answers.get(observed) or _observed(json.loads(observed))
                return _case_run(parts, seen)
    except (ValueError, TypeError, RecursionError):
        pass
    raise NoAnswerError


def _observed(parts: Any) -> CaseRun:
    observations, given = _typed(parts, list, list)
    for kind, line, case_line, _ in observations:
        if (type(kind), type(line), type(case_line)) != (str, int, int):
            raise TypeError
    return CaseRun(
        tuple(map(Observation._make, observations)),
        given=tuple(tuple(_typed(checkpoint, int, int)) for checkpoint in given),
    )


def _case_run(parts: Any, seen: CaseRun) -> CaseRun:
    _typed(parts[:9], list, list, dict, list, int, bool, list, int, list)
    _, faults, touched, doubted, guesses, excused, programs, steps, _, *rest = parts
    timed_out, refused, has_cycled, left_state, cells, work, notes = _typed(
        rest, bool, str, bool, bool, list, int, list
    )
    _typed(list(touched.values()), *[int] * len(touched))
    return CaseRun(
        seen.observations,
        tuple(map(_fault, faults)),
        touched,
        _texts(doubted),
        guesses,
        excused,
        tuple(_program_run(*program) for program in programs),
        steps,
        seen.given,
        timed_out,
        refused,
        has_cycled,
        left_state,
        tuple(map(_fault, cells)),
        work,
        _texts(notes),
    )


def _fault(parts: Any) -> AbnormalEnd:
    fault = AbnormalEnd(*_typed(parts, str, str, list, int, int, *[str] * 6))
    return fault._replace(frames=_frames(fault.frames))


def _program_run(file: Any, typed: Any, printers: Any, dialogue: Any) -> ProgramRun:
    _typed([file, typed, printers], str, list, list)
    told = None if dialogue is None else _dialogue(dialogue)
    return ProgramRun(file, _texts(typed), tuple(map(_frames, printers)), told)


def _dialogue(parts: Any) -> Dialogue:
    told = Dialogue(
        *_typed(parts, list, list, str, str, str, int, bool, *[list] * 5, int, list, list)
    )
    _texts([line for line in told.typed if line is not None])
    if len(told.said) != len(told.typed) + 1:
        raise ValueError
    texts = ("said", "args", "opened", "written", "own_words")
    return told._replace(
        typed=tuple(told.typed),
        draws=tuple(_typed(told.draws, *[int] * len(told.draws))),
        bounds=tuple(_typed(told.bounds, *[int] * len(told.bounds))),
        caught=tuple(_typed(told.caught, str, str, int)),
        **{name: _texts(getattr(told, name)) for name in texts},  # type: ignore[arg-type]
    )


def _frames(frames: Any) -> tuple[Frame, ...]:
    return tuple(Frame(*_typed(frame, str, int, str)) for frame in frames)


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(_typed(values, *[str] * len(values)))


def _typed(values: Any, *kinds: type) -> Any:
    if type(values) is not list or tuple(map(type, values)) != kinds:
        raise TypeError
    return values
