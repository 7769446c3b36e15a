"""How often the first finding points at a planted slip, and what the search costs.

python -m benchmarks.locating [--slips 200] [--seed 1] [--list] [--cost]
python -m benchmarks.locating --written [DIR] [--reference other|same|none]

The slips are mutations, or with --written those that each assignment in DIR lists in slips.json.
The reference is then the assignment's own, the solution that has the slips, or none, as in a kit.
"""

import argparse
import ast
import contextlib
import json
import random
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from harness.assignment.loader import Assignment, load_assignment
from harness.batch.pool import all_cores, in_pool
from harness.edits.edit import blocks_in, edited_text, replacing
from harness.edits.mutations import mutations_of
from harness.edits.omissions import head_of
from harness.edits.vocabulary import opposites_in
from harness.grading.grader import Grader, checked
from harness.model.result import LIKELY, SURE, Finding, Status, Student
from harness.model.source import descendants
from harness.model.submission import Submission, SubmittedFile
from harness.source.code_text import indent_of
from harness.source.read import read_source
from tests.support.mutants import SWAPS
from tests.support.programs import ROOT, SOLITAIRE

CHANGED, DELETED, UNTRIED = "changed", "deleted", "of kinds that the search does not try"
WRITTEN = ROOT / "tests/samples/slips"


class Slip(NamedTuple):
    kind: str
    files: dict[str, str]
    file: str
    lines: set[int]  # Any of these is the right answer.
    description: str


def solutions(assignment: Assignment) -> list[dict[str, str]]:
    own = [{name: source.text for name, source in assignment.reference.items()}]
    homes = [
        *(ROOT / "tests/samples/correct").iterdir(),
        *(ROOT / "tests/samples/untidy").iterdir(),
    ]
    if assignment is not SOLITAIRE:
        homes = list((ROOT / assignment.folder.origin).glob("correct/*/"))
    return own + [{n: (home / n).read_text("utf-8") for n in own[0]} for home in sorted(homes)]


def untried(node: Any) -> Iterator[str]:
    match node:
        case ast.BoolOp(values=[first, *_]):
            yield ast.unparse(first)
        case ast.Constant(value=int(value)) if type(value) is int:
            yield str(2 * value + 3)
        case ast.Compare(left=left, ops=[ast.Lt() | ast.Gt() | ast.Eq()]):
            yield f"({ast.unparse(left)} != 0)"
        case ast.Call(func=ast.Attribute(), args=[]) | ast.Subscript(ctx=ast.Load()):
            yield "None"


def slips_in(assignment: Assignment, files: dict[str, str]) -> Iterator[Slip]:
    interface = assignment.interface
    for file, text in files.items():
        source = read_source(file, text.encode())
        roots: list[Any] = [
            function
            for name, function in source.functions.items()
            if name not in interface.provided and "test" not in name.lower()
        ]
        changes = [
            (CHANGED, change) for change in mutations_of(roots, text, opposites_in(text) | SWAPS)
        ]
        changes += [
            (UNTRIED, replacing(source.lines, n, new))
            for root in roots
            for n in descendants(root)
            for new in untried(n)
            if 'f"' not in source.code_at(n.lineno) and "f'" not in source.code_at(n.lineno)
        ]
        for kind, change in changes:
            if change.new != "pass" and change.span == 1:
                said = f"{source.code_at(change.line)}  =>  {change.lines[0].strip()}"
                yield Slip(
                    kind, files | {file: edited_text(text, [change])}, file, {change.line}, said
                )
        for owner, block in (pair for root in roots for pair in blocks_in(root)):
            yield from deletions(files, file, owner, block)


def deletions(
    files: dict[str, str], file: str, owner: Any, block: list[Any], only: int = 0
) -> Iterator[Slip]:
    """The line is left blank, or as `pass` if its block would be empty."""
    source = read_source(file, files[file].encode())
    for index, statement in enumerate(block):
        is_work = isinstance(statement, ast.Assign | ast.AugAssign | ast.Return)
        is_work = is_work or isinstance(getattr(statement, "value", None), ast.Call)
        if statement.lineno == only if only else is_work:
            gap = replacing(source.lines, statement, "pass" * (len(block) == 1))
            near = block[max(0, index - 1) : index + 2]
            lines = {
                head_of(owner, block, source),
                *(neighbour.lineno for neighbour in near),
                near[0].end_lineno,
            }
            text = edited_text(files[file], [gap])
            yield Slip(DELETED, files | {file: text}, file, lines, source.code_at(statement.lineno))


def written_slips(folder: Path) -> Iterator[Slip]:
    """Those of a folder's slips.json, each made in its solution."""
    files = {path.name: path.read_text("utf-8") for path in folder.glob("solution/*.py")}
    for entry in json.loads((folder / "slips.json").read_bytes()):
        file, number, lines = entry["file"], entry["line"], files[entry["file"]].split("\n")
        old = lines[number - 1]
        if entry["new"] is None:
            tree = read_source(file, files[file].encode()).tree
            blocks = [(tree, tree.body), *(pair for root in tree.body for pair in blocks_in(root))]
            yield from (
                slip for pair in blocks for slip in deletions(files, file, *pair, only=number)
            )
        else:
            lines[number - 1] = " " * (len(indent_of(old)) + entry.get("indent", 0)) + entry["new"]
            said = f"{old.strip()}  =>  {entry['new']}"
            yield Slip(CHANGED, files | {file: "\n".join(lines)}, file, {number}, said)


@contextlib.contextmanager
def pointing(assignment: Assignment, locating: bool) -> Iterator[Callable[[Any], Any]]:
    def first_finding(numbered: tuple[int, Slip]) -> tuple[int, Finding | None, str]:
        number, slip = numbered
        files = {name: SubmittedFile(text.encode(), name) for name, text in slip.files.items()}
        result = grader.grade(Submission(Student("", ""), files))
        assert "error" not in result.flags, (slip.description, result.criteria[0])
        failed = [
            criterion
            for criterion in result.criteria
            if criterion.status is Status.FAIL and criterion.aspects
        ]
        first = next((criterion for criterion in failed if not criterion.todo), None)
        if first is None:
            return number, None, ""
        repair = result.repairs.get(first.id)
        return number, replace(first.findings[0], kind=first.id), repair.pattern if repair else ""

    with Grader(assignment, locating=locating) as grader:
        yield first_finding


def planted(count: int, rng: random.Random) -> Iterator[tuple[Assignment, list[Slip]]]:
    rubrics = sorted(ROOT.glob("examples/*/assignment.toml"))
    examples = [load_assignment(rubric.parent) for rubric in rubrics]
    for assignment in map(checked, (SOLITAIRE, *examples)):
        every = [slip for files in solutions(assignment) for slip in slips_in(assignment, files)]
        wanted = count // (1 if assignment is SOLITAIRE else 2 * len(examples))
        yield assignment, rng.sample(every, min(wanted, len(every)))


def written(home: Path | None, reference: str) -> Iterator[tuple[Assignment, list[Slip]]]:
    for folder in sorted(path.parent for path in home.glob("*/slips.json")) if home else ():
        with tempfile.TemporaryDirectory() as temporary:
            copy = shutil.copytree(folder, Path(temporary, folder.name))
            if reference == "same":
                shutil.copytree(folder / "solution", copy / "reference", dirs_exist_ok=True)
            assignment = checked(load_assignment(copy))
        slips = list(written_slips(folder))
        yield assignment.for_students() if reference == "none" else assignment, slips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--slips", type=int, default=200, help="of Rigged Solitaire; half as many more"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="show each miss")
    parser.add_argument("--cost", action="store_true", help="also time it without the search")
    parser.add_argument("--written", nargs="?", type=Path, const=WRITTEN, metavar="DIR")
    parser.add_argument("--reference", choices=("other", "same", "none"), default="other")
    options = parser.parse_args()
    rng, counts, seconds = random.Random(options.seed), Counter[tuple[str, str]](), Counter[bool]()
    titles = []
    sets = list(written(options.written, options.reference))
    for assignment, chosen in sets or planted(options.slips, rng):
        slips = list(enumerate(chosen))
        titles.append(assignment.rubric.title)
        for locating in [False, True] if options.cost else [True]:
            started = time.perf_counter()
            work = partial(pointing, assignment, locating)
            found = sorted(
                in_pool(work, slips, all_cores(), lambda numbered: (numbered[0], None, ""))
            )
            seconds[locating] += round(1000 * (time.perf_counter() - started))
        for (_, slip), (_, finding, repair) in zip(slips, found, strict=True):
            if finding is None:
                continue
            is_there = finding.file == slip.file
            is_exact = is_there and finding.line in slip.lines
            is_near = is_exact or (is_there and not slip.lines.isdisjoint(finding.other_lines))
            for row in (
                slip.kind,
                finding.certainty or "method only",
                assignment.rubric.title,
                "all",
            ):
                counts.update({(row, "all"): 1, (row, "exact"): is_exact, (row, "top"): is_near})
            if options.list and not is_exact:
                said = f"{finding.certainty or '-'} {finding.code} [{repair}]"
                print(f"{slip.kind[:7]} {finding.kind}: {slip.description}\n      {said}")
    for row in ("all", CHANGED, DELETED, UNTRIED, SURE, LIKELY, "method only", *titles):
        total = counts[row, "all"] or 1
        exact, top = (counts[row, column] / total for column in ("exact", "top"))
        print(f"{counts[row, 'all']:5} {exact:6.1%} exact {top:6.1%} in the top three  {row}")
    print(
        f"{seconds[True] / 1000:.1f} s"
        + f", and {seconds[False] / 1000:.1f} s without" * options.cost
    )


if __name__ == "__main__":
    main()
