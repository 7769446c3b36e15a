"""One submission from the paths that a student or a TA gives: a folder, a zip, or files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.intake.items import Item, UnreadableError, item_at
from harness.intake.picking import is_required, pick_files
from harness.model.errors import InputError
from harness.model.result import Student
from harness.model.submission import Handout, Submission


def read_submission(
    paths: Sequence[Path], handout: Handout, working_folder: bool = True
) -> Submission:
    items = [item_at(path) for path in paths]
    first = items[0]
    name = first.name if first.is_folder else item_at(paths[0].parent).name
    name = first.name[:-4] if first.is_zip else name
    student = Student(name, name)
    if len(items) > 1 or not first.is_folder:
        return pick_files(student, items, handout, working_folder)
    try:
        inside = first.children()
    except UnreadableError as error:
        raise InputError(f'"{paths[0]}" {error}.') from None
    if not working_folder or not any(is_required(item, handout) for item in inside):
        return pick_files(student, inside, handout, working_folder)
    # A working folder may be a whole Downloads folder, so its surface is enough.
    surface = [_followed(paths[0], item) for item in inside if not (item.is_folder or item.is_zip)]
    return pick_files(student, surface, handout, in_working_folder=True)


def _followed(folder: Path, item: Item) -> Item:
    """In their own folder, people may keep their own links."""
    path = folder / item.name
    return replace(item_at(path), name=item.name) if not item.opener and path.is_file() else item
