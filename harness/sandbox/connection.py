"""One submission's worker: started when it is first asked, and again whenever it has died."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import CodeType

from harness.model.cases import AbnormalEnd, CaseRun, Frame
from harness.sandbox.process import Launcher, Process, Replies, WorkerStartError
from harness.sandbox.protocol import (
    AtRisk,
    DiskTrouble,
    Job,
    NoAnswerError,
    Ready,
    Request,
    encode_message,
)
from harness.sandbox.worker.faults import MAX_FRAMES, at_its_case

MAX_NOTICES = 20_000  # Between two answers.
# The reference's code, given the student's name for each of its attributes.
ReferenceCode = Callable[[Mapping[str, str]], Mapping[str, CodeType]]


class WorkerDiedError(Exception):
    def __init__(self, fault: AbnormalEnd, at_risk: str) -> None:
        self.fault = fault
        self.at_risk = at_risk  # The member or statement that a careful worker had announced.


class Connection:
    def __init__(
        self, launcher: Launcher, job: Job, members: Collection[str], reference: ReferenceCode
    ) -> None:
        self._launcher, self._job = launcher, job
        self._members, self._reference = members, reference
        self._worker: tuple[Process, Replies] | None = None
        # If the worker holds the reference: the attributes that it was fitted to.
        self._fitted_to: tuple[tuple[str, str], ...] | None = None
        self._at_risk = ""
        self.fatal: list[str] = []  # As in `Job`, for the workers that are still to be started.
        self.guards: tuple[str, ...] = ()

    def ask(self, request: Request, careful: bool) -> Iterator[CaseRun]:
        """Its answers, of which the caller knows the number. Raises `WorkerDiedError`.

        `careful` is as in `Job`, in case a new worker is needed.
        """
        stand_ins = request.stand_ins
        # Reference code gets a worker of its own, whose text is never trusted to be shown.
        fitted_to = stand_ins.attributes if stand_ins.members else None
        if self._fitted_to != fitted_to:
            self.close()
            self._fitted_to = fitted_to
        process, replies = self._worker or self._start(careful)
        try:
            process.send(encode_message(request))
            while True:
                yield self._next_answer(replies)
        except (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError) as error:
            self.close()
            fault = self._killed_at(error.stack if isinstance(error, NoAnswerError) else ())
            raise WorkerDiedError(fault, self._at_risk) from error

    def close(self) -> None:
        if self._worker:
            process, self._worker = self._worker[0], None
            process.end()

    def _start(self, careful: bool) -> tuple[Process, Replies]:
        process = self._launcher.start()
        replies = Replies(process, self._launcher.answers, self._launcher.patience)
        self._worker, self._at_risk = (process, replies), ""
        reference = None if self._fitted_to is None else self._reference(dict(self._fitted_to))
        job = self._job._replace(careful=careful, fatal=self.fatal, reference=reference)
        job = job._replace(setup=self._launcher.other_setup)
        with contextlib.suppress(OSError):
            process.send(encode_message(job))
        ready = None
        with contextlib.suppress(NoAnswerError):
            ready = replies.next()
        if not isinstance(ready, Ready):
            raise WorkerStartError("a worker ended before it was given any code")
        self.guards = ready.guards
        return self._worker

    def _next_answer(self, replies: Replies) -> CaseRun:
        for _ in range(MAX_NOTICES):
            match reply := replies.next():
                case CaseRun():
                    return reply
                case AtRisk(what, is_fatal):
                    self._at_risk = what if self._is_member_or_statement(what) else ""
                    if is_fatal and self._at_risk and what not in self.fatal:
                        self.fatal.append(what)
                case DiskTrouble():
                    # Student code could say this too, so it counts only if it is so for us.
                    self.close()
                    self._launcher.check_scratch()
                    break
                case _:
                    break
        raise NoAnswerError

    def _is_member_or_statement(self, name: str) -> bool:
        file, _, line = name.partition(":")
        is_statement = file in self._job.codes and line.isdecimal() and len(line) < 9
        return is_statement or name in self._members

    def _killed_at(self, stack: Sequence[tuple[str, int]]) -> AbnormalEnd:
        """`stack` is what the worker printed as it died: files and lines, innermost first."""
        codes = self._job.codes
        own = [(file, line) for file, line in dict.fromkeys(stack) if file in codes][:MAX_FRAMES]
        frames = [Frame(file, line, _function_at(codes[file], line)) for file, line in own]
        return at_its_case(AbnormalEnd("killed", frames=tuple(frames[::-1])), stack[::-1])


def _function_at(code: CodeType, line: int) -> str:
    """The innermost that has the line, or "" if none has."""
    for constant in code.co_consts:
        if type(constant) is CodeType and (name := _function_at(constant, line)):
            return name
    return code.co_qualname if any(line == own for _, _, own in code.co_lines()) else ""
