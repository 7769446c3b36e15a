"""From a failed aspect to its findings: made safe to show, described by its kind, and placed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from harness.assignment.loader import Assignment
from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.kind import Context
from harness.cases.redaction import redact, texts_of, words_in
from harness.cases.variables import variable_in
from harness.feedback.mismatches import bare_finding
from harness.feedback.test_failures import CLAIMS, hidden_finding
from harness.model.cases import CASES_FILE, IMPORT_CASE, Case, CaseRun
from harness.model.mismatch import Mismatch
from harness.model.result import Finding
from harness.model.source import Source, descendants
from harness.model.tests import Why
from harness.sandbox.runner import Runner

MAX_LABEL = 24


class Reporter:
    """`stood_in_for` gives the faulty members that were replaced in a run."""

    def __init__(
        self,
        assignment: Assignment,
        sources: Mapping[str, Source],
        places: Mapping[str, tuple[str, int]],
        runner: Runner,
        as_submitted: Mapping[Case, CaseRun],
        stood_in_for: Callable[[AspectRun], frozenset[str]],
    ) -> None:
        self._assignment, self._sources, self._places = assignment, sources, places
        self._runner, self._as_submitted, self._stood_in_for = runner, as_submitted, stood_in_for
        self._traced: dict[object, CaseRun] = {}
        self._mismatches: dict[tuple[AspectRun, Case, int], Mismatch | None] = {}

    def findings(self, run: AspectRun, failures: Iterable[Failure]) -> list[Finding]:
        """One with no line of its own points at the `def`, or else at the program."""
        shown = [self._presentable(run, failure) for failure in failures]
        found, mismatch = run.kind.describe(run, shown, self._context)
        self._mismatches[run, shown[0].case, shown[0].position] = mismatch
        program = next(filter(None, (run.program_of(failure.case) for failure in shown)), None)
        variable = variable_in(self._sources, mismatch)
        file, line = self._places.get(run.aspect.subject, variable or (program, None))
        needs = self._in_the_way(run, shown[0]) if run.stand_ins.covered else ()
        is_hidden = any(failure.case in run.aspect.hidden for failure in shown)
        if is_hidden and not self._assignment.rubric.options.show_hidden:
            found = [hidden_finding(run.aspect.title, mismatch, next(iter(found), Finding("")))]
        found = [
            replace(finding, needs=needs if finding.calls else ())
            for finding in found or [bare_finding(run.aspect)]
        ]
        return [
            finding if finding.file else replace(finding, file=file, line=line) for finding in found
        ]

    def mismatch_behind(self, run: AspectRun, failure: Failure) -> Mismatch | None:
        """The facts of a failure whose findings have been asked for."""
        return self._mismatches.get((run, failure.case, failure.position))

    def harmless(self, run: AspectRun, case: Case, got: CaseRun) -> CaseRun:
        if not run.stand_ins.members:
            return got
        return redact(got, self._harmless | words_in(texts_of([run.answers[case]])))

    @cached_property
    def _context(self) -> Context:
        assignment = self._assignment
        modules = {name: code.co_filename for name, code in assignment.modules.items()}
        unavailable = {"harness", *(name for name, file in modules.items() if "/" not in file)}
        return Context(
            assignment.cases_file,
            assignment.folder,
            assignment.interface,
            assignment.hooks,
            unavailable,
            self._sources,
            self._places,
            self._as_submitted[IMPORT_CASE].failed_cells,
        )

    def _in_the_way(self, run: AspectRun, failure: Failure) -> tuple[str, ...]:
        """The faulty members that keep the student's own files from failing in just this way."""
        case, _, index = failure
        got, own = run.run_of(case), self._as_submitted.get(case)

        def so_far(case_run: CaseRun) -> object:
            return (
                case_run.observations[: index + 1],
                case_run.faults * (index >= len(case_run.observations)),
            )

        causes = () if own and so_far(own) == so_far(got) else failure.touched
        causes = self._stood_in_for(run).intersection(causes)
        return tuple(name for name in self._assignment.interface.members if name in causes)

    def _presentable(self, run: AspectRun, failure: Failure) -> Failure:
        """With the lines that printed a program's output, and with nothing of the reference's."""
        got = failure.run
        if programs := run.kind.programs(got):
            key = failure.case, run.stand_ins
            if key not in self._traced:
                self._traced[key] = self._runner.run_one(*key, trace_printing=True)
            traced = self._traced[key]
            # Tracing takes time, so a run that is near a limit may go otherwise.
            is_same = traced.observations == got.observations or not got.dialogues
            got = got._replace(programs=tuple((is_same and run.kind.programs(traced)) or programs))
        if any("'plot'" in str(seen.snapshot) for seen in got.observations[failure.position :][:1]):
            drawn = self._runner.run_one(failure.case, run.stand_ins, trace_printing=True)
            is_same = run.first_wrong_look(failure.case, drawn) == failure.position
            got = got._replace(observations=drawn.observations) if is_same else got
        return failure._replace(run=self.harmless(run, failure.case, got))

    @cached_property
    def _harmless(self) -> set[str]:
        """The words of the student's files, of the cases, and of the run that held no reference."""
        folder = self._assignment.folder
        trees = [folder.tree(file) for file in (CASES_FILE, *folder.author_modules.values())]
        values = (getattr(node, "value", None) for tree in trees for node in descendants(tree))
        # Short texts are the names and labels that hooks put in snapshots.
        texts = [value for value in values if isinstance(value, str) and len(value) < MAX_LABEL]
        texts += [*Why, *CLAIMS, *folder.test_files, *map(folder.text, folder.test_files)]
        texts += [*self._assignment.interface.classes, *self._assignment.interface.fixed]
        texts += [part for source in self._sources.values() for part in (source.name, source.text)]
        return words_in([*texts, *texts_of(self._as_submitted.values())])
