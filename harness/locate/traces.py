"""Which of a suspect's lines ran in the calls that failed, and in those that passed."""

import ast
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from harness.cases.aspect_run import AspectRun, Failure
from harness.edits.weights import Suspicion
from harness.feedback.value_history import Change
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch
from harness.model.cases import CaseRun, Seen
from harness.model.mismatch import Misprint
from harness.model.required_interface import bare_name
from harness.model.source import Source, changed_attributes
from harness.sandbox.protocol import Probe
from harness.sandbox.worker.probing import MAX_VALUE
from harness.values.snapshots import thaw

SPECTRUM_STEPS, MAX_CASES_TRACED = 12_000, 14


class Trace(NamedTuple):
    calls: list[tuple[int, list[int]]]  # For each: the observations before it, and its lines.
    path: list[tuple[int, int]]  # Of the last call: each line, and the suspect's that led to it.
    times: int = 0  # How often the watched line ran in that call.
    values: tuple[tuple[str, Any], ...] = ()  # As it last started.
    # Each line that printed in that call, what it printed, and the lines run since the last.
    printers: tuple[tuple[int, str, list[int]], ...] = ()
    changes: tuple[Change, ...] = ()  # Of the followed variables, in that call.
    has_all_changes: bool = False

    @classmethod
    def of(cls, run: CaseRun) -> "Trace":
        """Student code can forge one, so anything malformed is an empty trace."""
        try:
            calls, path, times, values, printers, changes, has_all = run.observations[-1].snapshot
            return cls(
                [(int(looks), list(map(int, lines))) for looks, lines in calls],
                [(int(line), int(cause)) for line, cause in path],
                int(times),
                _thawed(values),
                tuple((int(line), str(text), list(map(int, ran))) for line, text, ran in printers),
                tuple(
                    Change(int(line), str(name), int(depth), _thawed(new))
                    for line, name, depth, new in changes
                ),
                bool(has_all),
            )
        except (IndexError, TypeError, ValueError, OverflowError):
            return cls([], [])


def _thawed(values: Any) -> tuple[tuple[str, Any], ...]:
    return tuple((str(name), thaw(value)) for name, value in values)


def suspicion(
    search: EditSearch, runs: Sequence[AspectRun], probe: Probe, failing: Sequence[int]
) -> dict[int, float]:
    """Ochiai's measure for each line of the failing call, over single calls of the other cases."""
    failed, passed, failures = Counter(failing), Counter[int](), 1
    cases = {case: run for run in runs for case in run.stepwise_cases}
    queues = [
        sorted(
            (case for case in cases if cases[case] is run), key=lambda case: run.answers[case].steps
        )
        for run in runs
    ]
    turns = [queue[turn] for turn in range(MAX_CASES_TRACED) for queue in queues if queue[turn:]]
    steps = SPECTRUM_STEPS
    for case in turns[:MAX_CASES_TRACED]:
        owners = [run for run in runs if case in run.aspect.cases and case in run.runs]
        steps -= cases[case].answers[case].steps
        if steps < 0 or not owners:
            continue
        wrong = (owner.first_wrong_look(case, owner.runs[case]) for owner in owners)
        position = min((index for index in wrong if index is not None), default=-1)
        got = search.probe(owners[0], case, probe._replace(looks=position + 1), FIRST_LEEWAY)
        calls = Trace.of(got).calls
        # Only the last call before a look is vouched for by it.
        judged = list(dict(calls).values())
        if position >= 0 and judged:
            failed.update(judged.pop())
            failures += 1
        for lines in dict.fromkeys(map(tuple, judged)):
            passed.update(lines)
    return {n: failed[n] / math.sqrt(failures * (failed[n] + passed[n])) for n in failing}


def last_write(source: Source, trace: Trace, attribute: str) -> int:
    """The suspect's line at which the attribute was last changed, by it or by what it called."""
    writes = {
        node.lineno
        for scope in source.scopes
        for node in changed_attributes(scope)
        if bare_name(node.attr) == attribute
    }
    return next((cause for line, cause in reversed(trace.path) if line in writes), 0)


def line_that_misprinted(trace: Trace, misprint: Misprint | None) -> int:
    """The line that printed the first wrong line."""
    wrong = misprint.got[0].strip() if misprint and misprint.got else ""
    printers = (line for line, text, _ in trace.printers if wrong and wrong in text)
    return next(printers, 0)


def nearness(trace: Trace, run: AspectRun, failure: Failure) -> dict[int, float]:
    """For a program's lines: the later each ran before the output went wrong, the higher."""
    ours = next(iter(run.answers[failure.case].observations[failure.position :]), None)
    if not run.kind.is_stepwise or not ours or ours.kind != Seen.TRANSCRIPT:
        return {}
    rest, found = "".join(str(ours.value).split()), dict[int, float]()
    for _, text, lines in trace.printers:
        found = {
            line: max(Suspicion.FAR_BACK, near * Suspicion.STEP_BACK)
            for line, near in found.items()
        }
        found |= dict.fromkeys(lines, 1)
        if not rest.startswith(printed := "".join(text.split())):
            return found if len(text) < MAX_VALUE else {}
        rest = rest.removeprefix(printed)
    return {}


def sources_of(source: Source, line: int, trace: Trace) -> tuple[set[str], set[int]]:
    """The variables that a line reads, and the lines that last gave them their values."""
    scope = next((scope for scope, node in source.find(ast.Name) if node.lineno == line), None)
    names = scope.find(ast.Name) if scope else []
    read = {node.id for node in names if node.lineno == line and type(node.ctx) is ast.Load}
    ran, lines = [line for line, _ in trace.path], set()
    for name in read:
        stores = {
            node.lineno for node in names if node.id == name and type(node.ctx) is not ast.Load
        }
        lines.update([number for number in ran if number in stores][-1:])
    return read, lines
