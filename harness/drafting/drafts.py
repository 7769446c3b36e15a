"""Choosing cases: many inputs are tried on the reference and its mutants, and a few are kept."""

import ast
import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from harness.assignment.folder import Folder
from harness.assignment.loading import Assignment, assignment_in
from harness.assignment.outlining import sources_in
from harness.batch.pool import in_pool
from harness.drafting.inputs import edges_of, neighbours_of, variety_of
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

MAX_FOR_PAIRS_OF_EDGES, MAX_RAISING, MAX_OBSERVERS, MAX_VARIED = 10, 8, 8, 4
_OF_REFUSAL = (
    "the length",
    "past",
    "from the end",
    "before",
    "negative",
    "is zero",
    "not in",
    "None",
)
_OF_STATE = re.compile("is empty|has .* items?$|has ties|is (in|out of) order|is (rev|the length)")
Inputs = tuple[Any, ...]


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
            return _raising(plan, raising)
        kept = _for_edges(plan, answers) | self._for_mutants(plan, answers)
        kept |= {case: None for case in answers if _is_example(plan, case)} | _varied(answers)
        return [*_titled(plan, list(kept)), *_raising(plan, raising)]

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
        edges = _for_edges(plan, answers)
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
            if _is_shrunk(one, case)
        ]
        if shorter:
            for mutant, cases in self._killers(
                assignment, hard, self._sound(plan, shorter)
            ).items():
                killers[mutant] = sorted([*killers[mutant], *cases], key=_case_size)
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


def _case_size(case: Case) -> tuple[Any, ...]:
    return bool(case.arguments[-1]), size_of(case.arguments)


def _is_shrunk(arguments: Inputs, case: Case) -> bool:
    """Whether it is the case's input with one item of a list left out."""
    changed = [
        (new, old) for new, old in zip(arguments, case.arguments, strict=False) if new != old
    ]
    return (
        len(changed) == 1
        and type(changed[0][1]) is list
        and len(changed[0][0]) < len(changed[0][1])
    )


def _varied(answers: Mapping[Case, CaseRun]) -> dict[Case, None]:
    """A few rich inputs with different answers, since small ones let wrong code be lucky."""
    plain = (case for case in answers if not case.arguments[-1])
    by_answer: dict[str, Case] = {}
    for case in sorted(plain, key=lambda one: (-len(variety_of(one.arguments)), _case_size(one))):
        by_answer.setdefault(repr(answers[case].observations), case)
    return dict.fromkeys(list(by_answer.values())[:MAX_VARIED])


def _are_distinct(arguments: Inputs) -> bool:
    lists = [one for one in arguments if type(one) is list]
    return any(len(set(map(literal, one))) == len(one) >= 3 for one in lists)


def _is_example(plan: Plan, case: Case) -> bool:
    return case.arguments[:-1] in plan.target.examples[:5]


def _edges(plan: Plan, case: Case) -> list[tuple[str, str]]:
    *arguments, calls = case.arguments
    edges = edges_of(dict(zip(plan.shapes, arguments, strict=True)), list(plan.shapes.values()))
    if plan.owner and plan.owner.changers:
        # How the object was made matters less than what the method is given.
        edges = [one for one in edges if one[0] in plan.own or _OF_STATE.match(one[1])]
    return [(CALLS, name) for name, *_ in calls[-1:]] if calls else edges


def _for_edges(plan: Plan, answers: Mapping[Case, CaseRun]) -> dict[Case, None]:
    """Students' mistakes are not the reference's mutants, so every edge is kept regardless."""
    edges: dict[Case, set[Any]] = {}
    for case in sorted(answers, key=_case_size):
        first = [one.value for one in answers[case].observations[:1]]
        outcome = [("", repr(one)) for one in first if one is None or type(one) is bool]
        own = _edges(plan, case)
        edges[case] = {(edge, *outcome) for edge in own} or {tuple(outcome)}
        # Among few or equal items, the wrong one may pass for the right one.
        if _are_distinct(case.arguments[:-1]) and not case.arguments[-1]:
            edges[case] |= {(edge, ("", "distinct")) for edge in own if edge[0] in plan.own}
    kept: dict[Case, None] = {}
    covered: set[Any] = set()
    for case, own_edges in edges.items():
        if own_edges - covered:
            kept[case] = None
            covered |= own_edges
    # Later inputs often show the edges of earlier ones too. The very smallest stay regardless.
    for case in list(kept)[2:]:
        if edges[case] <= set().union(*(edges[other] for other in kept if other != case)):
            del kept[case]
    both = {case: set(combinations(sorted(own), 2)) for case, own in edges.items()}
    covered = set().union(*map(both.__getitem__, kept))
    for _ in range(MAX_FOR_PAIRS_OF_EDGES // (3 if plan.owner else 1)):
        best = max(both, key=lambda case: len(both[case] - covered), default=None)
        if best and both[best] - covered:
            kept[best] = None
            covered |= both[best]
    return kept


_ASPECTS = {
    "is empty": "empty",
    "has one item": "one_item",
    "is negative": "negative",
    "is zero": "zero",
    "has repeated items": "repeats",
}


def _titled(plan: Plan, cases: list[Case]) -> Iterator[Group]:
    """One aspect for each of the plainest edges, and one for all the other inputs."""
    by_edge: dict[tuple[str, str], list[Case]] = {}
    for case in sorted(cases, key=_case_size):
        edges = _edges(plan, case)
        own = (one for phrase in _ASPECTS for one in edges if one[1] == phrase)
        own = (one for one in own if one[0] in (*plan.own, "items"))
        by_edge.setdefault((CALLS, "") if case.arguments[-1] else next(own, ("", "")), []).append(
            case
        )
    order = sorted(by_edge, key=lambda edge: (edge[0] == CALLS, edge[0] != ""))
    for name, phrase in order:
        title = f"It is right when `{name}` {phrase}."
        label = f"{name}_{_ASPECTS.get(phrase)}"
        if name == CALLS:
            title, label = "It is right after other calls.", "after_other_calls"
        elif not name:
            title, label = "It is right on ordinary inputs." if plan.shapes else "It is right.", ""
        elif name == "items" and plan.owner and plan.owner.builder and name not in plan.own:
            builder = f"`{plan.owner.builder.node.name}`"
            when = {
                "is empty": f"on a new `{plan.owner.name}`",
                "has one item": f"after one {builder}",
            }
            title = f"It is right {when.get(phrase, f'after the same {builder} twice')}."
            label = _ASPECTS[phrase]
        weight = 2 if not name and len(order) > 1 else 1
        yield _group(plan, label, title, by_edge[name, phrase], weight)


def _raising(plan: Plan, cases: list[Case]) -> list[Group]:
    ordered = [case for case in cases if not case.arguments[-1]] or cases
    edges = {case: _edges(plan, case) for case in ordered}
    by_edge: dict[object, Case] = {"": ordered[0]} if ordered else {}
    for phrase in _OF_REFUSAL:
        for case, own in edges.items():
            is_empty = any(edge == "is empty" for _, edge in own)
            for name in (name for name, edge in own if phrase in edge):
                by_edge.setdefault((name, phrase, is_empty), case)
    plain = sorted(list(dict.fromkeys(by_edge.values()))[:MAX_RAISING], key=_case_size)
    title = "It raises an exception where it should."
    return [_group(plan, "raises", title, plain, 1, raising=True)] if cases else []


def _group(
    plan: Plan, label: str, title: str, cases: list[Case], weight: int, raising: bool = False
) -> Group:
    with_calls = any(case.arguments[-1] for case in cases)
    names = [*plan.shapes, CALLS] if with_calls else list(plan.shapes)
    inputs = [case.arguments[: len(names)] for case in cases]
    lines = plan.lines(with_calls, raising)[0]
    return Group(plan.target.name, label or "ordinary", title, names, inputs, lines, weight)
