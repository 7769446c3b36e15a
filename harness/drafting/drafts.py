"""A draft: many inputs are tried on the reference and its mutants, and a few are kept."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from harness.assignment.folder import Folder, imports_in
from harness.assignment.loading import Assignment, assignment_in
from harness.assignment.outlining import sources_in
from harness.drafting.choosing import chosen
from harness.drafting.grouping import refusals, titled
from harness.drafting.inputs import Inputs
from harness.drafting.parameters import find_parameters
from harness.drafting.plans import CALLS, ClassPlan, Plan
from harness.drafting.targets import targets_in
from harness.drafting.trials import Trial, sound
from harness.drafting.writing import (
    TOOLS,
    Group,
    cases_text,
    program_groups,
    python_text,
    rubric_text,
)
from harness.explain.values import literal
from harness.judge.grader import checked
from harness.model.cases import CASES_FILE, Case, CaseRun, Seen
from harness.model.messages import InputError, clipped, listed
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.snapshots import UNFIXED, Instance
from harness.model.source import Source

MAX_OBSERVERS, MAX_CALLS_OF_AN_OBSERVER = 8, 3


class Drafter:
    def __init__(
        self, folder: Folder, title: str, typed: Sequence[Sequence[str]], jobs: int
    ) -> None:
        self._folder, self._title, self._jobs = folder, title, jobs
        self._reference = sources_in(folder, "reference")
        self._targets = targets_in(self._reference, sources_in(folder, "starter"))
        find_parameters(self._targets, self._reference)
        self._written = [one for one in self._targets if one.is_written]
        self.notes = [
            f"{file} uses `random`, so a right answer that draws in another way gets other values. "
            "Change its cases to look at what must hold of many draws."
            for file, source in self._reference.items()
            if "random" in imports_in(source.tree)
        ]
        self._programs = list(self._program_groups(typed))
        for name in TOOLS if self._programs else TOOLS[:-1]:
            if any(one.name == name for one in self._targets):
                raise InputError(
                    f"The model answer has a `{name}`, as harness.authoring has. Rename it for "
                    "the draft. Then name it back, and `import ... as` it in cases.py."
                )
        self._classes: dict[str, ClassPlan] = {}
        fixed = self._assignment([]).outline.attributes
        for name in dict.fromkeys(one.owner for one in self._targets if one.owner):
            own = [one for one in self._targets if one.owner == name]
            constructor = next((one for one in own if one.is_constructor), None)
            if not constructor or not constructor.unknown:
                methods = [one for one in own if one.needs_object]
                self._classes[name] = ClassPlan(name, constructor, methods, name in fixed)

    @property
    def size(self) -> int:
        return len(self._written)

    def draft(self, advance: Callable[[], None]) -> Folder:
        if not self._written and not self._programs:
            raise InputError(
                "The reference has no public function or method that students write, and no "
                "program. For a program that reads input, give a sample with --typed."
            )
        for owner in self._classes.values():
            if not owner.is_fixed:
                self._find_observers(owner)
        groups = []
        for target in self._written:
            plan = Plan(target, self._classes.get(target.owner), self._classes)
            groups += self._groups(plan)
            groups += self._with_defaults(plan) if target.optional else []
            advance()
        if not groups and not self._programs:
            raise InputError(" ".join(["No case could be drafted.", *self.notes]))
        return checked(self._assignment([*groups, *self._programs])).folder

    def _program_groups(self, typed: Sequence[Sequence[str]]) -> Iterable[Group]:
        last = list(self._reference)[-1]
        asking = [file for file, source in self._reference.items() if _reads_input(source)]
        if typed:
            return program_groups(asking[-1] if asking else last, typed)
        for file in asking:
            self.notes.append(f"{file} reads input, and is not run. To mark it, give --typed.")
        is_other = last in asking or any(one.file == last for one in self._written)
        is_script = not is_other and self._reference[last].scopes[0].find(ast.Call)
        return program_groups(last, [[]]) if is_script else ()

    def _assignment(self, groups: Sequence[Group]) -> Assignment:
        homes = {one.name.partition(".")[0]: one.file for one in self._targets}
        texts = {
            CASES_FILE: cases_text(groups, self._classes.values(), homes),
            ASSIGNMENT_FILE: rubric_text(self._title, groups),
        }
        files = {**self._folder.files, **{name: text.encode() for name, text in texts.items()}}
        return assignment_in(replace(self._folder, files=files))

    def _trial(self, plan: Plan) -> Trial:
        """Of the plan's script as it now stands."""
        lines, index = plan.lines(with_calls=True)
        names = [*plan.shapes, CALLS]
        group = Group(plan.target.name, "trial", "A trial.", names, [(0,) * len(names)], lines)
        return Trial(self._assignment([group]), index, self._jobs)

    def _find_observers(self, owner: ClassPlan) -> None:
        """A class with no starter is looked at through those of its methods that only answer."""
        found = []
        for method in sorted(owner.methods, key=lambda one: len(one.parameters)):
            if method.changes_state or method.unknown or len(method.parameters) > 1:
                continue
            plan = Plan(method, owner, {})
            trial = self._trial(plan)
            reached = {
                case: run
                for case, run in trial.runs(plan.candidates()).items()
                if all(fault.case_line >= trial.call_line for fault in run.faults)
            }
            seen = {repr(run.observations) for run in reached.values()}
            is_safe = not any(run.faults for run in reached.values()) and UNFIXED not in str(seen)
            if is_safe and len(seen) > 1:
                given = (python_text(case.arguments[-2]) if plan.own else "" for case in reached)
                values = list(dict.fromkeys(given))[:MAX_CALLS_OF_AN_OBSERVER]
                found += [method.call(owner.variable, [one]) for one in values]
        owner.observers = found[:MAX_OBSERVERS]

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
        self._settle_what_to_look_at(plan, candidates)
        trial = self._trial(plan)
        runs, line = trial.runs(candidates), trial.call_line
        answers = sound(runs)
        raising = [case for case, run in runs.items() if self._why_failed(run, line) == "raise"]
        self._note_crashes(plan, runs, line)
        if not answers:
            fix = "Write a case, or show a call in a doctest and draft again."
            if plan.owner and not plan.owner.looking(""):
                fix = "Give a --starter with its `__init__`, so that the object can be looked at."
            what = "only cases that it refuses" if raising else "no case and no marks"
            self.notes.append(f"{plan.target.name} has {what}: no call of it shows anything. {fix}")
            return refusals(plan, raising)
        return [*titled(plan, chosen(plan, trial, answers)), *refusals(plan, raising)]

    def _settle_what_to_look_at(self, plan: Plan, candidates: list[Inputs]) -> None:
        trial = self._trial(plan)
        runs = trial.runs(candidates)
        seen = [
            one
            for run in runs.values()
            for one in run.observations
            if one.case_line == trial.call_line and one.kind != Seen.PRINTED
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
        for case, run in self._trial(plan).answers([one.arguments for one in cases[::5]]).items():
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
                named = zip(plan.shapes, case.arguments, strict=False)
                given = ", ".join(f"{name}={literal(one)}" for name, one in named)
                how = run.faults[0].message or "no end"
                self.notes.append(
                    f"{plan.target.name} fails on some inputs, which are left out: "
                    f"{clipped(given, 60)} gives {how}. If they are outside the task, say so with "
                    "an assert."
                )
                return


def _reads_input(source: Source) -> bool:
    calls = (ast.unparse(node.func) for _, node in source.find(ast.Call))
    return "input" in calls or "stdin" in source.text
