"""`solgrade new` and `solgrade validate`: from a model answer to a trusted assignment."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from harness.assignment.folder import Folder, files_in, read_folder
from harness.assignment.loading import Assignment, load_assignment
from harness.batch.pool import all_cores
from harness.drafting.drafts import Drafter
from harness.drafting.mutants import mutants_of
from harness.drafting.validating import Survivor, problems_in, survivors_among
from harness.judge.grader import Grader
from harness.model.messages import InputError, counted
from harness.store.files import write_tree
from harness.views.text import Block, code_line, line, paint, paragraph, paragraphs, progress

UNSOUND = 1


def run_new(options: Namespace) -> int:
    out: Path = options.out
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f'"{out}" is not empty, so it was left untouched. Give another as --out.')
    if bool(options.reference) == bool(options.original):
        raise InputError(
            "Give either the model answer's files, or --from and an assignment to copy."
        )
    notes: Sequence[str] = []
    if options.original:
        folder = read_folder(None if options.original == Path("solitaire") else options.original)
    else:
        title = out.resolve().name.replace("_", " ").replace("-", " ").capitalize()
        drafter = Drafter(_model_answer(options), title, options.typed, all_cores())
        with progress("Drafting", drafter.size) as advance:
            folder, notes = drafter.draft(advance), drafter.notes
    write_tree(out, {path: data for path, data in folder.files.items() if path != "__init__.py"})
    assignment = load_assignment(out)
    criteria = len(assignment.rubric.marks)
    what = f"{criteria} {'criterion' if criteria == 1 else 'criteria'} and {_cases_in(assignment)}"
    lines = paragraph(f"Wrote {out}: {what}.", "bold")
    lines += paragraphs(notes, ("Note: ", "yellow"))
    lines.append(line("Read its cases.py and assignment.toml, then run:"))
    paint([*lines, line(f"solgrade validate {out}")])
    return 0


def _cases_in(assignment: Assignment) -> str:
    return counted(len({case for aspect in assignment.aspects for case in aspect.cases}), "case")


def _model_answer(options: Namespace) -> Folder:
    files: dict[str, bytes] = {}
    for name, data in files_in(options.reference).items():
        is_code = name.endswith(".py") and "/" not in name
        files[f"{'reference' if is_code else 'files'}/{name}"] = data
    reference = [path.partition("/")[2] for path in files if path.startswith("reference/")]
    if not reference:
        raise InputError(
            f'There is no .py file in "{options.reference[0]}". Give the model answer.'
        )
    if odd := [name for name in reference if not name.removesuffix(".py").isidentifier()]:
        raise InputError(
            f'"{odd[0]}" cannot be imported. Name it with letters, digits and _ alone.'
        )
    starter = files_in([options.starter] if options.starter else [])
    for name, data in starter.items():
        if name.endswith(".py"):
            files[f"starter/{reference[0] if len(starter) == len(reference) == 1 else name}"] = data
    return Folder(str(options.out), files)


def run_validate(options: Namespace) -> int:
    assignment = load_assignment(options.folder)
    cases = _cases_in(assignment)  # Here, a folder that does not load is refused as bad input.
    try:
        grader = Grader(assignment)
    except InputError as error:  # It loads, but a case is wrong.
        return _unsound([str(error)])
    with grader:
        if problems := list(problems_in(grader)):
            return _unsound(problems)
    mutants = mutants_of(assignment)
    passed = f"The model answer passes {cases}."
    paint([line(f"{passed} Trying {counted(len(mutants), 'mutant')} of it.")])
    with progress("Mutants", len(mutants)) as advance:
        survivors = survivors_among(mutants, assignment, all_cores(), advance)
    caught = f"Sound. The cases catch {len(mutants) - len(survivors)} of {len(mutants)} mutants."
    note = "A survivor may be harmless, or left free by the handout. If not, add a case."
    closing = [line(), *paragraph(note)] if survivors else []
    paint([*_survivor_lines(survivors, assignment), *closing, line(), line(caught, "bold green")])
    return 0


def _unsound(problems: Sequence[str]) -> int:
    lines = paragraphs(problems, ("FAIL  ", "red"))
    paint([*lines, line(), line(f"Not sound: {counted(len(problems), 'problem')}.", "bold")])
    return UNSOUND


def _survivor_lines(survivors: Sequence[Survivor], assignment: Assignment) -> Iterator[Block]:
    for criterion, own in groupby(survivors, lambda one: one.mutant.criterion):
        yield from (line(), line(criterion, "bold", ("SURVIVED  ", "yellow")))
        for (_, file, mutation), call in own:
            source = assignment.reference[file]
            yield line(f"  {file}, line {mutation.line}", "dim")
            yield from code_line(source.code_at(mutation.line), "green", ("    - ", "green"))
            yield from code_line(mutation.changed_line(source.text), "red", ("    + ", "red"))
            if call:
                yield from paragraph(f"{call} tells them apart.", lead=("    ", ""))
