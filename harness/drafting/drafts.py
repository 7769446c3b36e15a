"""A draft: many inputs are tried on the reference and its mutants, and a few are kept."""

import ast
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from harness.assignment.folder import Folder
from harness.assignment.interface import sources_in
from harness.assignment.loader import Assignment, assignment_in
from harness.drafting.aspect_groups import groups_by_edge, plain_refusals, refusal_group
from harness.drafting.case_selection import at_boundaries, chosen_cases, for_mutants
from harness.drafting.classes import CALLS, ClassPlan
from harness.drafting.draft_text import (
    TOOLS,
    Group,
    cases_text,
    rubric_text,
)
from harness.drafting.free_passes import free_passes
from harness.drafting.grown_texts import for_each_way, grown_inputs
from harness.drafting.hidden_inputs import with_hidden_inputs
from harness.drafting.histories import find_histories
from harness.drafting.inputs import Inputs
from harness.drafting.like_the_examples import Tested, has_a_form, like_the_examples
from harness.drafting.needed_packages import packages_needed
from harness.drafting.observers import find_looks
from harness.drafting.parameters import find_parameters, refuse_unknown
from harness.drafting.plans import Plan
from harness.drafting.program_drafts import ProgramDrafts
from harness.drafting.random_answers import without_random_answers
from harness.drafting.repeated_calls import (
    constructor_groups,
    repeated_call_groups,
    two_object_groups,
)
from harness.drafting.samples import Sample
from harness.drafting.targets import Target, targets_in
from harness.drafting.trials import ScriptRunner, Trial, usable_runs
from harness.drafting.variables import variable_groups
from harness.grading.grader import checked
from harness.grading.mutants import Mutant
from harness.model.cases import CASES_FILE, Case, CaseRun, Seen
from harness.model.messages import InputError, clipped, listed
from harness.model.required_interface import module_name
from harness.model.rubric import ASSIGNMENT_FILE
from harness.values.kinds.objects import UNFIXED, Instance
from harness.values.literals import literal

_DRAWN, MAX_WITH_PACKAGES = "look(figures())", 60
_BY_CHANCE = (
    "it uses `random`, so a right answer that draws in another way gets other values. Write a case "
    "that looks at what must hold of many draws."
)


class Drafter:
    """Beside a course's tests, only what they call is drafted."""

    def __init__(
        self,
        folder: Folder,
        title: str,
        samples: Sequence[Sample],
        jobs: int,
        tested: Tested | None = None,
        packages: Sequence[str] = (),
    ) -> None:
        self._folder, self._title, self._tested = folder, title, tested
        self._reference, starter = sources_in(folder, "reference"), sources_in(folder, "starter")
        self.notes: list[str] = []
        self._packages, self._starter = packages or packages_needed(folder), starter
        self._runner = ScriptRunner(self._reference, self._assignment, jobs, self.notes)
        self._caught: set[Mutant] = set()
        self._classes: dict[str, ClassPlan] = {}
        self._homes: dict[str, str] = {}  # The file of each name that cases.py may import.
        targets = targets_in(self._reference, starter)
        if tested:
            names = {call.function for call in tested.calls}
            targets = [t for t in targets if t.name in names or t.is_constructor]
        is_run = not tested or bool(samples)
        self._programs = ProgramDrafts(targets, starter, samples, self._runner, is_run)
        self._folder = self._programs.without_outputs(folder)
        self._targets = self._programs.other_targets
        called = (*self._targets, *self._programs.called_targets)
        self._homes = {target.name.partition(".")[0]: target.file for target in called}
        find_parameters(
            self._targets, self._reference, folder.part("files"), tested.calls if tested else ()
        )
        if not tested:
            refuse_unknown(self._targets)
        self._written = [target for target in self._targets if target.is_written]
        for name in TOOLS if self._programs.plans else TOOLS[:-1]:
            if name in self._homes:
                raise InputError(
                    f"The model answer has a `{name}`, as harness.authoring has. Rename it for "
                    "the draft. Then name it back, and `import ... as` it in cases.py."
                )
        fixed = self._assignment([]).interface.attributes
        for name in dict.fromkeys(target.owner for target in self._targets if target.owner):
            own = [target for target in self._targets if target.owner == name]
            constructor = next((target for target in own if target.is_constructor), None)
            if not constructor or not constructor.unknown:
                methods = [target for target in own if target.needs_object]
                self._classes[name] = ClassPlan(name, constructor, methods, name in fixed)

    @property
    def size(self) -> int:
        return len(self._written)

    def draft(self, advance: Callable[[], None]) -> Folder:
        notebooks = [source for source in self._reference.values() if source.cells]
        if not (self._written or self._programs.plans or notebooks):
            raise InputError(
                "The reference has no public function or method that students write, and no "
                "program. For a program that reads input, give a sample with --typed or --args."
            )
        self._check_that_it_imports()
        groups = self._groups_of(self._written, advance)
        for notebook in notebooks:
            groups += variable_groups(notebook, self._starter.get(notebook.name), self._runner)
        return self._marking_only_work(groups).folder

    def steady_groups_for(self, members: Container[str]) -> list[Group]:
        """Those of the programs, and of as many of these members as can be called."""
        wanted = [
            target
            for target in self._written
            if target.name in members and not target.unknown
            if not target.owner or target.owner in self._classes
        ]
        return without_random_answers(self._groups_of(wanted, lambda: None), self._runner)[0]

    def cases_text(self, groups: Sequence[Group]) -> str:
        return cases_text(groups, self._classes.values(), self._homes)

    def _groups_of(self, targets: Sequence[Target], advance: Callable[[], None]) -> list[Group]:
        for owner in self._classes.values() if targets else ():
            find_histories(owner, self._runner)
            owner.looks = [] if owner.is_fixed else find_looks(owner, self._runner)
        groups: list[Group] = []
        for target in targets:
            groups += self._groups_for(target)
            advance()
        return [*groups, *self._programs.groups()]

    def _check_that_it_imports(self) -> None:
        """Trials pass over a statement that fails, as they would a student's."""
        files = dict.fromkeys(target.file for target in self._written)
        files |= dict.fromkeys(file for file, source in self._reference.items() if source.cells)
        lines = [*(f"import {module_name(file)}" for file in files), "look(0)"]
        runs = [group for plan in self._programs.plans for group in plan.groups()]
        checked(
            self._assignment([Group("main.imports", "only", "It imports.", [], [], lines), *runs])
        )

    def _marking_only_work(self, groups: list[Group]) -> Assignment:
        """What no case can mark fairly is left to a person."""
        groups, drawing = without_random_answers(groups, self._runner)
        passes = free_passes(checked(self._assignment(groups))) if groups else []
        free = {free_pass.subject: str(free_pass) for free_pass in passes}
        groups = [group for group in groups if group.criterion not in free]
        wanted = [target.name for target in self._written]
        wanted += [plan.criterion for plan in self._programs.plans]
        unmarked = [
            name
            for name in dict.fromkeys(wanted)
            if all(group.criterion != name for group in groups)
        ]
        for name in unmarked:
            why = f"{free.get(name, 'no call of it shows anything')}. {self._how_to_show(name)}"
            self.notes.append(f"{name} has no case: {_BY_CHANCE if name in drawing else why}")
        for target in self._programs.called_targets:
            if all(group.criterion != target.name for group in groups):
                self.notes.append(
                    f"{target.name} is marked only as part of the program. To mark it by itself, "
                    "give runs in which it has different answers."
                )
        if not groups and not drawing:
            raise InputError(" ".join(["No case could be drafted.", *self.notes]))
        # The class's other cases cannot pass without a constructor that does what it must.
        manual = [name for name in unmarked if name in drawing or not name.endswith(".__init__")]
        if manual:
            self.notes.append(
                f"Every grade waits for a person to mark {listed(manual)}. Once one has a case, "
                "move it from [manual] to [marks]."
            )
        deductions = self._programs.deductions({*manual, *(group.criterion for group in groups)})
        groups = with_hidden_inputs(groups, checked(self._assignment(groups, manual, deductions)))
        return checked(self._assignment(groups, manual, deductions))

    def _how_to_show(self, name: str) -> str:
        if any(plan.criterion == name for plan in self._programs.plans):
            return "Give it runs with --program, and then --typed or --args."
        owner = self._classes.get(name.partition(".")[0])
        if owner and not owner.looking(""):
            return "Give a --starter with its `__init__`, so that the object can be looked at."
        return "Write a case, or show a call in a doctest and draft again."

    def _assignment(
        self,
        groups: Sequence[Group],
        manual: Sequence[str] = (),
        deductions: Mapping[str, int] = {},
    ) -> Assignment:
        texts = {
            CASES_FILE: self.cases_text(groups),
            ASSIGNMENT_FILE: rubric_text(
                self._title, groups, manual, deductions, packages=self._packages
            ),
        }
        files = {**self._folder.files, **{name: text.encode() for name, text in texts.items()}}
        return assignment_in(replace(self._folder, files=files))

    def _trial(self, plan: Plan, raising: str | None = None) -> Trial:
        """Of the plan's script as it now stands."""
        lines, index = plan.lines(True, raising)
        return self._runner.trial([*plan.shapes, CALLS], lines, index, plan.target.name)

    def _groups_for(self, target: Target) -> Iterator[Group]:
        owner = self._classes.get(target.owner)
        if owner and target.is_constructor:
            target = self._within_the_task(target, owner)
        plan = Plan(target, owner, self._classes)
        groups, answers = self._groups(plan)
        yield from groups
        if not answers:
            return
        if plan.receiver and plan.receiver.steps and target.changes_state:
            yield from self._groups(replace(plan, is_followed=True))[0]
        if target.optional:
            # A default is one object for all calls, so it is this call that is made again.
            plan = Plan(target.with_defaults(), owner, self._classes)
            groups, answers = self._groups(plan)
            yield from _by_default(groups, target)
        if answers:
            yield from repeated_call_groups(plan, answers, self._runner)
        if owner and target.is_constructor:
            yield from constructor_groups(owner, target.name, self._runner)
        if owner and target.node is self._keeper_of(owner):
            yield from two_object_groups(owner, target.name, self._runner)

    def _keeper_of(self, owner: ClassPlan) -> ast.FunctionDef | None:
        """The written member that answers for keeping two objects apart."""
        members = (owner.constructor, owner.builder, *owner.changers)
        return next((member.node for member in members if member and member.is_written), None)

    def _within_the_task(self, constructor: Target, owner: ClassPlan) -> Target:
        """A size or amount below 1 is tried only if the model answer gives some thought to it."""
        plan = Plan(constructor, owner, self._classes)
        if not owner.changers:
            return constructor
        if any(run.faults for run in self._trial(plan).runs(plan.candidates()).values()):
            return constructor
        return replace(constructor, parameters=owner.made_from)

    def _candidates(self, plan: Plan) -> list[Inputs]:
        candidates, source = plan.candidates(), self._reference[plan.target.file]
        if any(shape.maker for shape in plan.shapes.values()):  # Each run of these is slow.
            most = MAX_WITH_PACKAGES // (10 if "matplotlib" in self._packages else 1)
            candidates = candidates[:: len(candidates) // most + 1]
        elif not plan.is_followed and not (plan.owner and plan.owner.changers):
            candidates += grown_inputs(plan, self._trial(plan), candidates, source)
        if self._tested:
            shown = [call.arguments.values() for call in self._tested.calls]
            values = [value for arguments in shown for value in arguments]
            return like_the_examples(candidates, values, self._trial(plan), self._tested.branches)
        if has_a_form(plan.target.examples) and not plan.receiver:
            return like_the_examples(
                candidates, plan.target.examples, self._trial(plan), frozenset()
            )
        return candidates

    def _groups(self, plan: Plan) -> tuple[list[Group], dict[Case, CaseRun]]:
        """Its aspects, and the reference's runs of every input that it accepts."""
        candidates = self._candidates(plan)
        if not plan.is_followed:
            self._settle_what_to_look_at(plan, candidates)
        trial = self._trial(plan)
        runs, line = trial.runs(candidates), trial.call_line
        self._check_packages(runs.values())
        answers = usable_runs(runs)
        has_limits = not plan.is_followed and any(run.faults for run in runs.values())
        brinks = at_boundaries(plan, trial, answers) if has_limits else {}
        runs |= brinks
        kept = (
            {
                *chosen_cases(plan, trial, answers, self._caught),
                *usable_runs(brinks),
                *for_each_way(plan, trial, answers),
            }
            if answers
            else ()
        )
        groups = list(groups_by_edge(plan, kept))
        if not plan.is_followed:
            self._note_crashes(plan, runs, line)
            by_kind: dict[str, list[Case]] = {}
            for case, run in runs.items():
                if self._why_failed(run, line) == "raise":
                    kind = run.faults[0].error
                    kind = kind if plan.target.promises_to_raise(kind) else ""
                    by_kind.setdefault(kind, []).append(case)
            for kind, cases in by_kind.items():
                groups += self._refusals(plan, kind, cases, brinks)
        return groups, answers

    def _check_packages(self, runs: Iterable[CaseRun]) -> None:
        """An import inside a function fails only when that is called."""
        for fault in (fault for run in runs for fault in run.faults if fault.frames):
            if fault.error == "ModuleNotFoundError":
                self._folder.refuse(
                    f"reference/{fault.frames[-1].file}",
                    fault.frames[-1].line,
                    f"the model answer stops with {fault.message}. Install that package or, if "
                    "the module is your own, give its file too.",
                )

    def _refusals(
        self, plan: Plan, kind: str, cases: list[Case], brinks: Container[Case]
    ) -> Iterator[Group]:
        trial = self._trial(plan, kind)
        if answers := usable_runs(trial.runs(case.arguments for case in cases)):
            plain = plain_refusals(plan, list(answers))
            plain += [case for case in answers if case in brinks and case not in plain]
            plain += for_each_way(plan, trial, answers)
            telling = for_mutants(plan, trial, answers, plain, self._caught)
            yield refusal_group(plan, {*plain, *telling}, kind)

    def _settle_what_to_look_at(self, plan: Plan, candidates: list[Inputs]) -> None:
        trial = self._trial(plan)
        runs = trial.runs(candidates[:: 3 if plan.receiver else 1])
        seen = [
            observation
            for run in runs.values()
            for observation in run.observations
            if observation.case_line == trial.call_line and observation.kind != Seen.PRINTED
        ]
        values = [observation.value for observation in seen]
        plan.has_answer = any(value is not None for value in values)
        objects = [
            value for value in values if isinstance(value, Instance) and UNFIXED in value.attributes
        ]
        if objects or any(UNFIXED in repr(observation.snapshot) for observation in seen):
            is_always = len(objects) == len(values)
            plan.answer_class = objects[0].kind if is_always else "?"
        accepted = [case.arguments for case, run in runs.items() if not run.faults]
        for echo in plan.possible_echoes() if accepted else ():
            asked = self._trial(replace(plan, echoes=[echo])).runs(accepted).values()
            if not any(run.faults or UNFIXED in repr(run.observations) for run in asked):
                plan.echoes = [*plan.echoes, echo]
        containers = [n for n in plan.own if plan.shapes[n].kind in ("list", "dict", "set")]
        containers = [
            n for n in containers if n not in plan.object_lists and not plan.shapes[n].maker
        ]
        if accepted and not plan.has_answer and "matplotlib" in self._packages:
            drawing = replace(plan, echoes=[_DRAWN])
            runs = self._trial(drawing).runs(accepted[:1])
            if any(run.observations and run.observations[-1].value for run in runs.values()):
                plan.echoes = [*plan.echoes, _DRAWN]
        if containers and not plan.target.needs_object:
            plan.changed = containers
            self._keep_what_changes(plan, [case for case, run in runs.items() if not run.faults])

    def _keep_what_changes(self, plan: Plan, cases: list[Case]) -> None:
        changed = set()
        for case, run in self._trial(plan).answers([case.arguments for case in cases[::5]]).items():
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
            is_outside = fault.error == "AssertionError"
            if fault.case_line == line and fault.frames and not is_outside:
                return "raise" if self._runner.is_refusal(fault) else "crash"
        return ""

    def _note_crashes(self, plan: Plan, runs: Mapping[Case, CaseRun], line: int) -> None:
        for case, run in runs.items():
            if self._why_failed(run, line) == "crash":
                named = zip(plan.shapes, case.arguments, strict=False)
                given = ", ".join(f"{name}={literal(value)}" for name, value in named)
                how = run.faults[0].message or "no end"
                self.notes.append(
                    f"{plan.target.name} fails on some inputs, which are left out: "
                    f"{clipped(given, 60)} gives {how}. If they are outside the task, say so with "
                    "an assert."
                )
                return


def _by_default(groups: Sequence[Group], target: Target) -> Iterator[Group]:
    """The aspects of a call without its optional arguments, merged where their lines agree."""
    left_out = listed([f"`{name}`" for name in target.optional])
    by_lines: dict[tuple[str, ...], Group] = {}
    for group in groups:
        earlier = by_lines.get(tuple(group.lines), group._replace(inputs=[]))
        by_lines[tuple(group.lines)] = earlier._replace(inputs=[*earlier.inputs, *group.inputs])
    for group in by_lines.values():
        is_special = group.label.startswith(("raises", "after_other_calls"))
        title = group.title[:-1] if is_special else "It is right"
        label = f"{group.label}_by_default" if is_special else "by_default"
        yield group._replace(label=label, title=f"{title}, with {left_out} left out.", weight=1)
