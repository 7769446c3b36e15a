"""Which of a model answer's files are programs, and who answers for each function in them."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from harness.assignment.folder import Folder
from harness.assignment.interface import runs_itself
from harness.drafting.draft_text import Group
from harness.drafting.programs import ProgramPlan, programs_in, takes_input
from harness.drafting.random_answers import names_for_random
from harness.drafting.samples import Sample
from harness.drafting.seen_calls import seen_call_groups
from harness.drafting.targets import Target
from harness.drafting.trials import ScriptRunner
from harness.model.messages import listed
from harness.model.required_interface import helpers_of, usage_with_helpers
from harness.model.rubric import PROVIDED_UNCHANGED
from harness.model.source import Source, is_bare_constant, is_stub
from harness.source.imports import imported_among
from harness.source.provided_code import is_rewritten

COST_OF_BREAKING = 25


class ProgramDrafts:
    def __init__(
        self,
        targets: Sequence[Target],
        starter: Mapping[str, Source],
        samples: Sequence[Sample],
        runner: ScriptRunner,
        is_run: bool = True,
    ) -> None:
        self._reference, self._starter, self._runner = runner.reference, starter, runner
        with_functions = {target.file for target in targets if target.is_written}
        files = programs_in(self._reference, samples, with_functions) if is_run else []
        self.plans = [ProgramPlan(file, samples, runner, len(files) == 1) for file in files]
        for file, source in self._reference.items():
            if not samples and takes_input(source):
                runner.notes.append(
                    f"{file} reads input, and is not run. To mark it, give --typed or --args."
                )
        imported = imported_among(self._reference)
        inside = [target for target in targets if target.file in set(files) - imported]
        self._note_free([target for target in inside if target.file not in starter])
        self._note_asking(set(files).intersection(starter))
        asked_for = self._named_once(
            [target for target in targets if target not in inside or target.file in starter]
        )
        plain = [target for target in asked_for if target in inside and not target.owner]
        self.other_targets = [target for target in asked_for if target not in plain]
        # Left by the starter, and marked on the calls that the program makes.
        self.called_targets = [
            target for target in plain if target.is_written and self._stands_alone(target)
        ]

    def _note_free(self, targets: Sequence[Target]) -> None:
        if names := [f"`{name}`" for name in dict.fromkeys(t.owner or t.name for t in targets)]:
            self._runner.notes.append(
                f"Students may divide a program as they like, so they need not have "
                f"{listed(names)}. To mark functions too, give a --starter that has them."
            )

    def _note_asking(self, files: Collection[str]) -> None:
        for file in sorted(files):
            usages = self._reference[file].usages
            for name, function in self._starter[file].functions.items():
                is_asking = name in usages and "input" in usage_with_helpers(name, usages, ()).names
                if is_asking and is_stub(function) and name != "main":
                    note = f"{name} reads input, so it is marked as part of the program."
                    self._runner.notes.append(note)

    def _named_once(self, targets: list[Target]) -> list[Target]:
        """A criterion has one function."""
        counts = Counter(name for name, _ in {(target.name, target.file) for target in targets})
        for name in sorted({t.name for t in targets if t.is_written and counts[t.name] > 1}):
            files = listed([target.file for target in targets if target.name == name])
            self._runner.notes.append(
                f"{files} each have a `{name}`, so it is marked only where a program uses it. To "
                "mark each by itself, give them different names."
            )
        return [target for target in targets if counts[target.name] == 1]

    def _stands_alone(self, target: Target) -> bool:
        names = usage_with_helpers(target.name, self._reference[target.file].usages, ()).names
        return names.isdisjoint({"argv", "stdin", *names_for_random(self._reference)})

    def without_outputs(self, folder: Folder) -> Folder:
        """What the author's own run left beside the model answer would give the answer away."""
        told = [run.told for plan in self.plans for run in plan.runs]
        read = {name for dialogue in told for name in dialogue.opened}
        written = {name for dialogue in told for name in dialogue.written}
        outputs = {f"files/{name}" for name in written if name.rpartition("/")[2] not in read}
        return replace(
            folder, files={p: data for p, data in folder.files.items() if p not in outputs}
        )

    def groups(self) -> Iterator[Group]:
        for plan in self.plans:
            own = [target for target in self.called_targets if target.file == plan.file]
            calls = plan.calls() if own else []
            for target in own:
                yield from seen_call_groups(target, calls, self._runner)
            yield from plan.groups()

    def deductions(self, criteria: Collection[str]) -> dict[str, int]:
        """Code that the starter gives earns nothing, but must not be broken for free."""
        costs = {
            plan.criterion: COST_OF_BREAKING
            for plan in self.plans
            if plan.criterion in criteria and self._is_given(plan.file, criteria)
        }
        unrun = self._starter.keys() - {plan.file for plan in self.plans}
        has_main = any(
            takes_input(self._starter[file]) or runs_itself(self._starter[file]) for file in unrun
        )
        return costs | ({PROVIDED_UNCHANGED: COST_OF_BREAKING} if has_main else {})

    def _is_given(self, file: str, criteria: Collection[str]) -> bool:
        """Whether the starter has all of the program that no other criterion answers for."""
        if file not in self._starter:
            return False
        model, given = self._reference[file], self._starter[file]
        owned = {name for own in criteria for name in helpers_of(own, model.usages, ())}
        has_functions = all(
            name in given.functions and not is_rewritten(function, given.functions[name])
            for name, function in model.functions.items()
            if name not in owned
        )
        return has_functions and _steps_of(model) == _steps_of(given)


def _steps_of(source: Source) -> list[str]:
    """Its top-level statements, but for those that only define a name."""
    apart = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return [
        ast.dump(statement)
        for statement in source.tree.body
        if not isinstance(statement, apart) and not is_bare_constant(statement)
        if any(isinstance(node, ast.Call) for node in ast.walk(statement))
    ]
