"""Running cases on one submission, through as many workers as it takes."""

import contextlib
import copy
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from harness.model.assignment import Assignment
from harness.model.case import Case, CaseRun, Fault, Step
from harness.run.process import CAN_FORK, Launcher, Process, WorkerStartError
from harness.run.replies import NoAnswerError, Replies, parse_case_run
from harness.run.shipping import boot_message, framed, pack_case
from harness.run.worker.scene import survey

SURVEY = Case((Step(probe=survey),))
# Past this many dead workers the remaining cases fail unrun, so that the batch goes on. Retries
# have a count of their own, and restore the marks of whatever was not the cause.
MAX_DEATHS = 14
MAX_NOTICES = 20_000
_EXTRA_CASE = -1


@dataclass(frozen=True)
class Grafts:
    members: frozenset[str] = frozenset()
    manner: str = ""


AS_SUBMITTED = Grafts()


class Workshop:
    """The means of running one assignment's cases, shared by all submissions."""

    def __init__(self, assignment: Assignment, forking: bool = CAN_FORK) -> None:
        self.assignment = assignment
        cases = dict.fromkeys(case for aspect in assignment.aspects for case in aspect.cases)
        self.numbers = {case: number for number, case in enumerate((SURVEY, *cases))}
        self._launch = boot_message(assignment, self.numbers, forking), forking
        self.launcher = Launcher(*self._launch)

    def twin(self) -> "Workshop":
        """One with workers and a scratch folder of its own, to be used at the same time."""
        twin = copy.copy(self)
        twin.launcher = Launcher(*self._launch)
        return twin


class Runner:
    def __init__(
        self,
        workshop: Workshop,
        codes: Mapping[str, CodeType],
        import_names: Collection[str],
        set_aside: Collection[str] = (),
        graft_supplies: Callable[[], Mapping[str, Any]] = dict,
    ) -> None:
        self._workshop = workshop
        self._job = {
            "codes": dict(codes),
            "import_names": list(import_names),
            "set aside": list(set_aside),
        }
        self._graft_supplies = graft_supplies
        self._worker: tuple[Process, Replies] | None = None
        self._holds_reference = False
        self._deaths = {False: 0, True: 0}  # By whether the worker held the reference.
        self._at_risk: int | str = 0
        self._fatal: list[int | str] = []  # Top-level statements, and members that probes tried.
        self.layers: tuple[str, ...] = ()
        self.unwritten: list[str] = []  # Probes may excuse what these would have set up.

    def run(
        self, groups: Iterable[Sequence[Case]], grafts: Grafts, runs: dict[Case, CaseRun]
    ) -> None:
        """Add to `runs` the cases of each group, up to its first fault. None is run twice."""
        groups = list(groups)
        while remaining := _still_to_run(groups, runs):
            try:
                self._request(remaining, grafts, runs)
            except (NoAnswerError, BrokenPipeError, ConnectionResetError, TimeoutError):
                self.close()
                self._deaths[bool(grafts.members)] += 1
                if self._at_risk and self._at_risk not in self._fatal:
                    self._fatal.append(self._at_risk)
                # The first worker batches its replies, so its death points at no one case.
                elif sum(self._deaths.values()) > 1:
                    # What ran is unknown, so any member may be the cause.
                    everything = frozenset(self._workshop.assignment.members)
                    case = _still_to_run(groups, runs)[0][0]
                    runs[case] = CaseRun(faults=(Fault("killed"),), touched=everything)
                self._at_risk = 0

    def run_one(self, case: Case, grafts: Grafts = AS_SUBMITTED) -> CaseRun:
        """This case need not be one of the assignment's."""
        runs: dict[Case, CaseRun] = {}
        self.run([[case]], grafts, runs)
        return runs[case]

    def close(self) -> None:
        if self._worker:
            process, self._worker = self._worker[0], None
            process.end()

    def _request(
        self, groups: list[Sequence[Case]], grafts: Grafts, runs: dict[Case, CaseRun]
    ) -> None:
        numbers = self._workshop.numbers
        first = groups[0][0]
        if first in numbers and self._deaths[bool(grafts.members)] >= MAX_DEATHS:
            raise NoAnswerError
        process, replies = self._worker_for(grafts)
        request = {
            "grafts": (sorted(grafts.members), grafts.manner),
            "unwritten": self.unwritten,
            "groups": [[numbers.get(case, _EXTRA_CASE) for case in group] for group in groups],
            "extra_case": None if first in numbers else pack_case(first),
        }
        process.send(framed(request))
        for group in groups:
            for case in group:
                if case not in runs:
                    runs[case] = self._await(replies, numbers.get(case, _EXTRA_CASE))
                if runs[case].faults:
                    break

    def _await(self, replies: Replies, number: int) -> CaseRun:
        for _ in range(MAX_NOTICES):
            message = replies.next()
            if type(message.get("at risk")) in (int, str):
                self._at_risk = message["at risk"]
            elif message.get("case") == number:
                return parse_case_run(message)
            else:
                if "machine error" in message:
                    # Student code could say this too, so it counts only if it is so for us.
                    self.close()
                    self._workshop.launcher.check_scratch()
                break
        raise NoAnswerError

    def _worker_for(self, grafts: Grafts) -> tuple[Process, Replies]:
        """Reference code gets a worker of its own, whose text is never trusted to be shown."""
        if self._holds_reference != bool(grafts.members):
            self.close()
            self._holds_reference = bool(grafts.members)
        if not self._worker:
            process = self._workshop.launcher.start()
            self._worker = process, Replies(process)
            job = self._job | {
                "careful": any(self._deaths.values()),
                "fatal": self._fatal,
                "graft supplies": self._graft_supplies() if self._holds_reference else None,
            }
            with contextlib.suppress(OSError):
                process.send(framed(job))
            try:
                self.layers = tuple(self._worker[1].next()["layers"])
            except NoAnswerError:
                raise WorkerStartError("a worker ended before it was given any code") from None
        return self._worker


def _still_to_run(
    groups: Iterable[Sequence[Case]], runs: Mapping[Case, CaseRun]
) -> list[Sequence[Case]]:
    remaining: list[Sequence[Case]] = []
    for group in groups:
        unrun = []
        for case in group:
            if case not in runs:
                unrun.append(case)
            elif runs[case].faults:
                break
        if unrun:
            remaining.append(unrun)
    return remaining
