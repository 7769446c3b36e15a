"""A draft: many inputs are tried on the reference and its mutants, and a few are kept."""

import ast
import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from harness.assignment.folder import Folder
from harness.assignment.loading import Assignment, assignment_in
from harness.assignment.outlining import sources_in
from harness.batch.pool import in_pool
from harness.drafting.choosing import (
    Inputs,
    case_size,
    for_edges,
    is_example,
    is_shrunk,
    varied,
)
from harness.drafting.grouping import refusals, titled
from harness.drafting.inputs import neighbours_of
from harness.drafting.mutants import Mutant, MutantRunner, mutants_of
from harness.drafting.plans import CALLS, ClassPlan, Plan, size_of
from harness.drafting.targets import refuse_unknown, targets_in
from harness.drafting.writing import TOOLS, Group, cases_text, python_text, rubric_text
from harness.explain.pasting import literal
from harness.judge.grader import Grader, checked
from harness.model.cases import CASES_FILE, IMPORT_CASE, Case, CaseRun, Seen
from harness.model.messages import InputError, clipped, listed
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.snapshots import UNFIXED, Instance
from harness.model.source import Source

MAX_OBSERVERS = 8


class Drafter:
    def __init__(
        self, folder: Folder, title: str, typed: Sequence[Sequence[str]], jobs: int
    ) -> None:
        self._folder, self._title, self._jobs = folder, title, jobs
        self._reference = sources_in(folder, "reference")
        self._targets = targets_in(self._reference, sources_in(folder, "starter"))
        refuse_unknown(self._targets)
        self.notes: list[str] = []
        self._programs = self._program_runs(typed)
        for name in TOOLS if self._programs else TOOLS[:-1]:
            if any(one.name == name for one in self._targets):
                raise InputError(
                    f"The model answer has a `{name}`, as harness.authoring has. Rename it for "
                    "the draft. Then name it back, and `import ... as` it in cases.py."
                )
        self._classes: dict[str, ClassPlan] = {}
        fixed = self._assignment([], []).outline.attributes
        for name in dict.fromkeys(one.owner for one in self._targets if one.owner):
            own = [one for one in self._targets if one.owner == name]
            constructor = next((one for one in own if one.node.name == "__init__"), None)
            if not constructor or not constructor.unknown:
                methods = [one for one in own if one.needs_object]
                self._classes[name] = ClassPlan(name, constructor, methods, name in fixed)

    @property
    def size(self) -> int:
        return sum(one.is_written for one in self._targets)

    def draft(self, advance: Callable[[], None]) -> Folder:
        written = [one for one in self._targets if one.is_written]
        if not written and not self._programs:
            raise InputError(
                "The reference has no public function or method that students write, and no "
                "program. For a program that reads input, give a sample with --typed."
            )
        self._find_observers()
        plans = [Plan(one, self._classes.get(one.owner), self._classes) for one in written]
        groups = []
        for plan in plans:
            groups += self._groups(plan)
            groups += self._with_defaults(plan) if plan.target.optional else []
            advance()
        if not groups and not self._programs:
            raise InputError(" ".join(["No case could be drafted.", *self.notes]))
        assignment = checked(self._assignment(groups, self._programs))
        return assignment.folder

    def _program_runs(
        self, typed: Sequence[Sequence[str]]
    ) -> list[tuple[str, Sequence[Sequence[str]]]]:
        files = list(self._reference)
        asking = [file for file in files if _reads_input(self._reference[file])]
        if typed:
            return [((asking or files)[-1], typed)]
        for file in asking:
            self.notes.append(f"{file} reads input, and is not run. To mark it, give --typed.")
        has_criteria = {one.file for one in self._targets if one.is_written}
        scripts = [
            f
            for f in files[-1:]
            if f not in (*asking, *has_criteria) and self._reference[f].scopes[0].find(ast.Call)
        ]
        return [(file, [[]]) for file in scripts]

    def _assignment(self, groups: Sequence[Group], programs: Sequence[Any]) -> Assignment:
        homes = {one.name.partition(".")[0]: one.file for one in self._targets}
        criteria = list(dict.fromkeys(group.criterion for group in groups))
        texts = {
            CASES_FILE: cases_text(groups, programs, self._classes.values(), homes),
            ASSIGNMENT_FILE: rubric_text(self._title, criteria, bool(programs)),
        }
        files = {**self._folder.files, **{name: text.encode() for name, text in texts.items()}}
        return assignment_in(replace(self._folder, files=files))

    def _trying(self, plan: Plan) -> tuple[Assignment, int]:
        """An assignment whose one case is the plan's script, and the line that makes the call."""
        lines, index = plan.lines(with_calls=True)
        names = [*plan.shapes, CALLS]
        group = Group(plan.target.name, "trial", "A trial.", names, [(0,) * len(names)], lines)
        assignment = self._assignment([group], [])
        # Other files' names are kept, so that a program among them may ask for input on import.
        assignment.outline = replace(assignment.outline, programs=assignment.outline.files)
        assignment.answers = {IMPORT_CASE: CaseRun()}
        first = assignment.cases_file.script("trial").body[0].lineno
        return assignment, first + index

    def _run(self, plan: Plan, candidates: Sequence[Inputs]) -> tuple[dict[Case, CaseRun], int]:
        assignment, line = self._trying(plan)
        with Grader(assignment) as grader:
            return MutantRunner(grader).answers_to(
                Case.of("trial", one) for one in candidates
            ), line

    def _find_observers(self) -> None:
        """A class with no starter is looked at through those of its methods that only answer."""
        for owner in self._classes.values():
            found = []
            for method in () if owner.is_fixed else owner.methods:
                if method.changes_state or method.unknown or len(method.parameters) > 1:
                    continue
                plan = Plan(method, owner, {})
                runs, line = self._run(plan, plan.candidates())
                reached = {
                    c: r for c, r in runs.items() if not any(f.case_line < line for f in r.faults)
                }
                is_safe = not any(run.faults or _objects_in(run) for run in reached.values())
                if is_safe and len({repr(run.observations) for run in reached.values()}) > 1:
                    values = (
                        dict.fromkeys(python_text(case.arguments[-2]) for case in reached)
                        if plan.own
                        else [""]
                    )
                    found += [
                        (len(plan.own), method.call(owner.variable, [one]))
                        for one in list(values)[:3]
                    ]
            owner.observers = [text for _, text in sorted(found, key=lambda one: one[0])][
                :MAX_OBSERVERS
            ]

    def _with_defaults(self, plan: Plan) -> Iterator[Group]:
        shorter = Plan(plan.target.with_defaults(), plan.owner, self._classes)
        left_out = listed([f"`{name}`" for name in plan.target.optional])
        by_lines: dict[tuple[str, ...], Group] = {}
        for group in self._groups(shorter):
            earlier = by_lines.get(tuple(group.lines), group._replace(inputs=[]))
            by_lines[tuple(group.lines)] = earlier._replace(inputs=[*earlier.inputs, *group.inputs])
        for group in by_lines.values():
            is_special = group.label in ("raises", "after_other_calls")
            title = group.title[:-1] if is_special else "It is right"
            label = f"{group.label}_by_default" if is_special else "by_default"
            yield group._replace(label=label, title=f"{title}, with {left_out} left out.", weight=1)

    def _groups(self, plan: Plan) -> list[Group]:
        candidates = plan.candidates()
        runs, line = self._run(plan, candidates)
        self._settle_what_to_look_at(plan, runs, line)
        runs, line = self._run(plan, candidates)
        answers = {case: run for case, run in runs.items() if run.observations and not run.faults}
        raising = [case for case, run in runs.items() if self._why_failed(run, line) == "raise"]
        self._note_crashes(plan, runs, line)
        if not answers:
            fix = "Write a case, or show a call in a doctest and draft again."
            if plan.owner and not plan.owner.looking(""):
                fix = "Give a --starter with its `__init__`, so that the object can be looked at."
            what = "only cases that it refuses" if raising else "no case and no marks"
            self.notes.append(f"{plan.target.name} has {what}: no call of it shows anything. {fix}")
            return refusals(plan, raising)
        kept = for_edges(plan, answers) | self._for_mutants(plan, answers)
        kept |= {case: None for case in answers if is_example(plan, case)} | varied(answers)
        return [*titled(plan, list(kept)), *refusals(plan, raising)]

    def _settle_what_to_look_at(self, plan: Plan, runs: Mapping[Case, CaseRun], line: int) -> None:
        seen = [
            one
            for run in runs.values()
            for one in run.observations
            if one.case_line == line and one.kind != Seen.PRINTED
        ]
        values = [one.value for one in seen]
        plan.has_answer = any(value is not None for value in values)
        objects = [one for one in values if isinstance(one, Instance) and UNFIXED in one.attributes]
        if objects or any(UNFIXED in repr(one.snapshot) for one in seen):
            is_always = len(objects) == len(values)
            plan.answer_class = objects[0].kind if is_always else "?"
        containers = [n for n in plan.own if plan.shapes[n].kind in ("list", "dict", "set")]
        if containers and not plan.target.needs_object:
            plan.changed = containers
            self._keep_what_changes(plan, [case for case, run in runs.items() if not run.faults])

    def _keep_what_changes(self, plan: Plan, cases: list[Case]) -> None:
        changed = set()
        for case, run in self._sound(plan, [one.arguments for one in cases[::5]]).items():
            given = dict(zip(plan.shapes, case.arguments, strict=False))
            after = zip(plan.changed, run.observations[-len(plan.changed) :], strict=True)
            changed |= {name for name, seen in after if seen.value != given[name]}
        # Beside an answer, a change is as often the model answer's habit as it is the task.
        plan.changed = [] if plan.has_answer else sorted(changed)
        for name in sorted(changed) if plan.has_answer else ():
            self.notes.append(
                f"{plan.target.name} changes `{name}`, and only its answer is looked at. If the "
                f"change is part of the task, add `look({name})` to its cases."
            )

    def _why_failed(self, run: CaseRun, line: int) -> str:
        """On purpose is "raise", and by accident "crash". Outside the task is neither."""
        for fault in run.faults:
            if fault.case_line == line and fault.frames:
                text = self._reference[fault.frames[-1].file].code_at(fault.frames[-1].line)
                if not fault.message.startswith("AssertionError"):
                    return "raise" if "raise" in text.replace(":", " ").split() else "crash"
        return ""

    def _note_crashes(self, plan: Plan, runs: Mapping[Case, CaseRun], line: int) -> None:
        for case, run in runs.items():
            if self._why_failed(run, line) == "crash":
                given = ", ".join(
                    f"{n}={literal(one)}"
                    for n, one in zip(plan.shapes, case.arguments, strict=False)
                )
                how = run.faults[0].message or "no end"
                self.notes.append(
                    f"{plan.target.name} fails on some inputs, which are left out: "
                    f"{clipped(given, 60)} gives {how}. If they are outside the task, say so with "
                    "an assert."
                )
                return

    def _for_mutants(self, plan: Plan, answers: dict[Case, CaseRun]) -> dict[Case, None]:
        """The smallest input that runs each line, and that kills each mutant the edges leave."""
        assignment, _ = self._trying(plan)
        mutants = [one for one in mutants_of(assignment, True) if one.criterion == plan.target.name]
        edges = for_edges(plan, answers)
        alive = self._killers(assignment, mutants, {case: answers[case] for case in edges})
        hard = [mutant for mutant in mutants if not alive[mutant]]
        killers = self._killers(assignment, hard, answers)
        if unkilled := [mutant for mutant in hard if not killers[mutant]]:
            larger = [one for case in list(edges)[:20] for one in plan.enlarged(case.arguments)]
            killers |= self._killers(assignment, unkilled, self._sound(plan, larger))
        shorter = [
            (*one, case.arguments[-1])
            for case in dict.fromkeys(cases[0] for cases in killers.values() if cases)
            for one in neighbours_of(case.arguments[:-1])
            if is_shrunk(one, case)
        ]
        if shorter:
            for mutant, cases in self._killers(
                assignment, hard, self._sound(plan, shorter)
            ).items():
                killers[mutant] = sorted([*killers[mutant], *cases], key=case_size)
        kept: dict[Case, None] = {}
        for mutant in hard:
            if killers[mutant] and not kept.keys() & killers[mutant]:
                kept[killers[mutant][0]] = None
        return kept

    def _sound(self, plan: Plan, candidates: Sequence[Inputs]) -> dict[Case, CaseRun]:
        runs = self._run(plan, sorted(candidates, key=size_of))[0] if candidates else {}
        return {case: run for case, run in runs.items() if run.observations and not run.faults}

    def _killers(
        self, assignment: Assignment, mutants: list[Mutant], answers: dict[Case, CaseRun]
    ) -> dict[Mutant, list[Case]]:
        if not answers:
            return {mutant: [] for mutant in mutants}
        worker = partial(_killing, assignment, answers)
        return dict(in_pool(worker, mutants, self._jobs, lambda mutant: (mutant, [])))


@contextlib.contextmanager
def _killing(
    assignment: Assignment, answers: dict[Case, CaseRun]
) -> Iterator[Callable[[Mutant], tuple[Mutant, list[Case]]]]:
    aspects = [replace(assignment.aspects[0], cases=tuple(answers))]
    with Grader(assignment) as grader:
        runner = MutantRunner(grader)
        yield lambda one: (one, [case for _, case in runner.killers(one, aspects, answers, True)])


def _reads_input(source: Source) -> bool:
    calls = (ast.unparse(node.func) for _, node in source.find(ast.Call))
    return "input" in calls or "stdin" in source.text


def _objects_in(run: CaseRun) -> bool:
    return UNFIXED in repr(run.observations)
