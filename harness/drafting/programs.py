"""A draft's cases for whole programs: each sample is run, and becomes an aspect."""

import ast
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from harness.drafting.draft_text import Group, python_text
from harness.drafting.mutants import SeenCall
from harness.drafting.samples import Sample
from harness.drafting.trials import ScriptRunner, Trial
from harness.feedback.faults import fault_finding
from harness.grading.recorded_answers import MAX_REFERENCE_STEPS
from harness.model.cases import CaseRun
from harness.model.dialogue import Dialogue, Ending
from harness.model.messages import InputError, clipped, did_you_mean, listed
from harness.model.required_interface import module_name
from harness.model.source import Source, last_name
from harness.source.imports import imported_among

ONLY_PROGRAM = "main.output"
MAX_LINES_IN_TITLE = 4
_LESS = '    # To compare less, add .last_line, .numbers or .matching(r"...") to what is looked at.'


class Run(NamedTuple):
    """A sample, as the reference took it."""

    sample: Sample
    then: str
    told: Dialogue


def programs_in(
    reference: Mapping[str, Source], samples: Sequence[Sample], with_functions: Collection[str]
) -> list[str]:
    """The files to run. Those `with_functions` to mark are run only if they take some input."""
    imported = imported_among(reference)
    named = {sample.program for sample in samples} - {""}
    for name in sorted(named - reference.keys()):
        raise InputError(
            f'--program "{name}" is not one of the model answer\'s files.'
            + did_you_mean(name, reference)
        )
    found = [
        file
        for file, source in reference.items()
        if file in named or (file not in imported and _is_run(source, samples, with_functions))
    ]
    return found or list(reference)[-1:] * bool(samples)


def _is_run(source: Source, samples: Sequence[Sample], with_functions: Collection[str]) -> bool:
    if takes_input(source):
        return bool(samples)
    if source.cells or "/" in source.name:
        return False
    return source.name not in with_functions and bool(source.scopes[0].find(ast.Call))


def takes_input(source: Source) -> bool:
    names = {last_name(node) for _, node in source.find(ast.Name, ast.Attribute)}
    return not names.isdisjoint(("input", "stdin", "argv", "argparse", "ArgumentParser"))


class ProgramPlan:
    def __init__(
        self, file: str, samples: Sequence[Sample], runner: ScriptRunner, is_only: bool
    ) -> None:
        self.file, self._runner, self._is_only = file, runner, is_only
        self.criterion = ONLY_PROGRAM if is_only else f"{module_name(file)}.output"
        own = [sample for sample in samples if sample.program == file]
        self._are_its_own = is_only or bool(own)
        samples = own or [sample for sample in samples if not sample.program]
        is_script = not takes_input(runner.reference[file])
        samples = [Sample()] if is_script and not (self._are_its_own and samples) else samples
        self.runs = list(self._runs(list(dict.fromkeys(samples))))
        if any(run.told.draws and not run.sample.draws for run in self.runs):
            runner.notes.append(
                f"{file} draws random numbers, and students get the same ones. If a number is "
                "only a code, such as 0 for heads, the handout must say which code means what."
            )

    def _trial(self) -> Trial:
        names = ["typed", "args", "then", "draws"]
        return self._runner.trial(names, [f'look(run("{self.file}", {", ".join(names)}))'])

    def _runs(self, samples: list[Sample]) -> Iterator[Run]:
        trial = self._trial()
        left, ended = (
            trial.runs_of([_inputs(sample, then) for sample in samples], MAX_REFERENCE_STEPS)
            for then in ("wait", "eof")
        )
        ends_by_itself = any(_ending_of(run) not in (Ending.WAITING, None) for run in left)
        for sample, waiting, at_end in zip(samples, left, ended, strict=True):
            is_waiting = _ending_of(waiting) == Ending.WAITING
            waits = is_waiting and not _needs_ctrl_d(at_end, ends_by_itself)
            run = waiting if waits else at_end
            if run.faults and self._are_its_own:
                raise InputError(self._why_refused(sample, run))
            if not run.faults and (self._are_its_own or _takes(sample, run.dialogues[0])):
                yield Run(sample, "wait" if waits else "eof", run.dialogues[0])

    def _why_refused(self, sample: Sample, run: CaseRun) -> str:
        fault = run.faults[0]
        how = fault_finding(fault, "The model answer")
        place = f" ({how.file}, line {how.line})" if how.line else ""
        return (
            f"{how.message[:-1]}{place} {_situation(sample)}"
            f"{f': {how.got}' if how.got else ''}. Correct the model answer, or leave that run out."
        )

    def calls(self) -> list[SeenCall]:
        inputs = [_inputs(run.sample._replace(draws=run.told.draws), run.then) for run in self.runs]
        return [call for call in self._trial().calls_in(inputs) if call.file == self.file]

    def groups(self) -> Iterator[Group]:
        name = "look_at_run" if self._is_only else f"look_at_{module_name(self.file)}"
        helper, has_args = self._helper(name), any(run.sample.args for run in self.runs)
        for number, (sample, then, told) in enumerate(self.runs, 1):
            given: dict[str, Any] = {
                "args": list(sample.args),
                "typed": list(sample.typed),
                "then": then if then == "wait" else "",
                "draws": list(told.draws),
                "files": list(told.written),
            }
            options = (f"{key}={python_text(value)}" for key, value in given.items() if value)
            line, title = f"{name}({', '.join(options)})", _title(sample, told, has_args)
            yield Group(self.criterion, str(number), title, [], [], [line], helper=helper)

    def _helper(self, name: str) -> tuple[str, ...]:
        call = f'run("{self.file}", **given)'
        if not any(run.told.written for run in self.runs):
            return f"def {name}(**given):", _LESS, f"    look({call})"
        return (
            *(f"def {name}(files=(), **given):", f"    result = {call}", _LESS, "    look(result)"),
            *("    for name in files:", "        look(result.file(name))"),
        )


def _inputs(sample: Sample, then: str) -> tuple[Any, ...]:
    return sample.typed, sample.args, then, sample.draws


def _ending_of(run: CaseRun) -> str | None:
    return run.dialogues[0].ending if run.dialogues else None


def _needs_ctrl_d(run: CaseRun, ends_by_itself: bool) -> bool:
    """A model answer that merely puts up with it does not make that part of the task."""
    if _ending_of(run) not in (Ending.NORMAL, Ending.FAILING_EXIT):
        return False
    told = run.dialogues[0]
    has_answer = told.ending == Ending.NORMAL and (told.said[-1].strip() or told.written)
    return bool(has_answer) or not ends_by_itself


def _takes(sample: Sample, told: Dialogue) -> bool:
    """Of several programs, whether this is one that the sample may be meant for."""
    return len([line for line in told.typed if line is not None]) == len(sample.typed)


def _situation(sample: Sample, has_args: bool = False) -> str:
    lines = [f'"{clipped(line, 30)}"' if line else "just Enter" for line in sample.typed]
    typed = f"when {listed(lines, MAX_LINES_IN_TITLE)} {'are' if lines[1:] else 'is'} typed"
    args = f"when it is given {clipped(shlex.join(sample.args), 50) or 'no arguments'}"
    parts = [args] * bool(sample.args or has_args) + [typed] * bool(lines)
    return ", and ".join(parts) or "when nothing is typed"


def _title(sample: Sample, told: Dialogue, has_args: bool) -> str:
    has_answer = any(line.text and line.role.is_output for line in told.lines())
    does = {
        Ending.WAITING: "answers, and goes on asking," if has_answer else "goes on asking",
        Ending.FAILING_EXIT: "exits with an error",
        Ending.RAISED: f"raises {told.error}",
    }.get(Ending(told.ending), "writes the right file" if told.written else "is right")
    if not (sample.typed or has_args or told.has_met_end) and does == "is right":
        return "It prints what it should."
    return f"It {does} {_situation(sample, has_args)}{' before Ctrl-D' * told.has_met_end}."
