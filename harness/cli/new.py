"""`solgrade new`: an assignment, drafted from its model answer or copied."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from harness.assignment.folder import read_folder
from harness.assignment.interface import sources_in
from harness.assignment.loader import load_assignment
from harness.batch.pool import all_cores
from harness.cli.validate import cases_in
from harness.drafting.drafts import Drafter
from harness.drafting.model_answer import ModelAnswer, model_answer_in
from harness.drafting.samples import Sample, samples_in
from harness.drafting.suite_drafts import SuiteDrafter
from harness.drafting.suite_files import suite_files
from harness.grading.recorded_answers import sharing_launchers
from harness.model.cases import CASES_FILE
from harness.model.messages import InputError, listed
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.tests import TESTS_FILE
from harness.reports.terminal import Block, line, paint, paragraph, paragraphs, progress
from harness.runs.files import write_tree

_TO_READ = (CASES_FILE, ASSIGNMENT_FILE, TESTS_FILE)


def run_new(options: Namespace) -> int:
    out: Path = options.out
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f'"{out}" is not empty, so it was left untouched. Give another as --out.')
    if bool(options.reference) == bool(options.original):
        raise InputError(
            "Give either the model answer's files, or --from and an assignment to copy."
        )
    notes: Sequence[str] = []
    files: list[Block] = []
    if options.original:
        folder = read_folder(None if options.original == Path("solitaire") else options.original)
    else:
        title = out.resolve().name.replace("_", " ").replace("-", " ").capitalize()
        samples = samples_in(options.runs)
        model = model_answer_in(options.reference, options.starter, samples, out)
        with sharing_launchers():
            drafter = _drafter(model, options, title, samples)
            with progress("Drafting", drafter.size) as advance:
                folder, notes = drafter.draft(advance), drafter.notes
        files += _taken_and_left(model, folder.files)
    write_tree(out, {path: data for path, data in folder.files.items() if path != "__init__.py"})
    assignment = load_assignment(out)
    criteria = len(assignment.rubric.marks)
    what = f"{criteria} {'criterion' if criteria == 1 else 'criteria'} and {cases_in(assignment)}"
    lines = [*paragraph(f"Wrote {out}: {what}.", "bold"), *files]
    lines += paragraphs(notes, ("Note: ", "yellow"))
    lines.append(
        line(f"Read its {listed([name for name in folder.files if name in _TO_READ])}, then run:")
    )
    paint([*lines, line(f"solgrade validate {out}")])
    return 0


def _drafter(
    model: ModelAnswer, options: Namespace, title: str, samples: Sequence[Sample]
) -> Drafter | SuiteDrafter:
    named = {path.resolve() for path in (*options.tests, *options.hidden_tests)}
    found = [
        path for path in model.tests if path.resolve() not in named and path.name != "conftest.py"
    ]
    if not (named or found):
        return Drafter(model.folder, title, samples, all_cores())
    reference = sources_in(model.folder, "reference")
    suite = suite_files([*options.tests, *found], options.hidden_tests, reference)
    return SuiteDrafter(model.folder, suite, title, samples, all_cores())


def _taken_and_left(model: ModelAnswer, kept: Iterable[str]) -> Iterator[Block]:
    taken = [path for path in kept if "/" in path]
    yield from paragraph(f"{listed(taken, 20)}.", lead=("Took: ", ""))
    if model.unused:
        why = "which the model answer never names. Copy into files/ any that the cases need"
        yield from paragraph(f"{listed(model.unused, 20)}, {why}.", lead=("Left: ", ""))
    if model.copies:
        why = "in which students could read the solution"
        yield from paragraph(f"{listed(model.copies, 20)}, {why}.", lead=("Left: ", ""))
