"""`solgrade new`: an assignment, drafted from its model answer or copied."""

from argparse import Namespace
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from harness.assignment.folder import read_folder
from harness.assignment.loader import load_assignment
from harness.batch.pool import all_cores
from harness.cli.validate import cases_in
from harness.drafting.drafts import Drafter
from harness.drafting.model_answer import ModelAnswer, model_answer_in
from harness.drafting.samples import samples_in
from harness.model.messages import InputError, listed
from harness.reports.terminal import Block, line, paint, paragraph, paragraphs, progress
from harness.runs.files import write_tree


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
        drafter = Drafter(model.folder, title, samples, all_cores())
        with progress("Drafting", drafter.size) as advance:
            folder, notes = drafter.draft(advance), drafter.notes
        files += _taken_and_left(model, folder.files)
    write_tree(out, {path: data for path, data in folder.files.items() if path != "__init__.py"})
    assignment = load_assignment(out)
    criteria = len(assignment.rubric.marks)
    what = f"{criteria} {'criterion' if criteria == 1 else 'criteria'} and {cases_in(assignment)}"
    lines = [*paragraph(f"Wrote {out}: {what}.", "bold"), *files]
    lines += paragraphs(notes, ("Note: ", "yellow"))
    lines.append(line("Read its cases.py and assignment.toml, then run:"))
    paint([*lines, line(f"solgrade validate {out}")])
    return 0


def _taken_and_left(model: ModelAnswer, kept: Container[str]) -> Iterator[Block]:
    taken = [path for path in model.folder.files if path in kept]
    yield from paragraph(f"{listed(taken, 20)}.", lead=("Took: ", ""))
    if model.unused:
        why = "which the model answer never names. Copy into files/ any that the cases need"
        yield from paragraph(f"{listed(model.unused, 20)}, {why}.", lead=("Left: ", ""))
    if model.copies:
        why = "in which students could read the solution"
        yield from paragraph(f"{listed(model.copies, 20)}, {why}.", lead=("Left: ", ""))
