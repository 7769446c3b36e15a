"""Refusing to grade a run, or a class, by an assignment that is not its own."""

import contextlib
from collections import Counter
from collections.abc import Iterable

from harness.assignment.loader import Assignment
from harness.batch.open_run import assignment_of
from harness.model.messages import InputError, clipped, listed
from harness.model.roster import Roster
from harness.model.rubric import BUILT_IN
from harness.runs.folder import RunFolder
from harness.uploads.required_files import pick_files
from harness.uploads.upload import Upload


def refuse_another_assignment(run: RunFolder, before: Roster, new: Assignment) -> None:
    """An author may change any one of these. Two at once make it other work."""
    if not before.entries:
        return
    differs = {
        "title": new.rubric.title != before.title,
        "files": _mostly_differ(new.handout.names, before.required_files),
    }
    with contextlib.suppress(InputError):  # A damaged copy is about to be replaced.
        old = assignment_of(run, before)
        differs["criteria"] = _mostly_differ(_criteria(new), _criteria(old))
        differs["model answer"] = _mostly_differ(_lines(new), _lines(old))
    if len(changed := [name for name in differs if differs[name]]) > 1:
        raise InputError(
            f'"{run.path}" holds the marks of "{before.title}", and this is another assignment: '
            f"its {listed(changed)} differ. Nothing was changed. Give a new folder as --out. If it "
            "is the same one, rewritten, copy adjustments.csv there afterwards."
        )


def refuse_forgotten_assignment(uploads: Iterable[Upload], default: Assignment) -> None:
    """With no --assignment, another course's class would all get 0, and hold the run folder."""
    handout, others = default.handout, Counter[str]()
    defined = [name.encode() for required in handout.required for name in required.defines]
    for upload in uploads:
        found = pick_files(upload.student, upload.items, handout)
        for file in found.files.values():
            if not file.misnamed or any(name in file.data for name in defined):
                return
        paths = (*found.extra_files, *(file.uploaded_as for file in found.files.values()))
        others.update(path.rpartition("/")[2] for path in paths if path.endswith(".py"))
    for name, _ in others.most_common(1):
        raise InputError(
            f'No upload has {listed(handout.names)}, the files of "{default.rubric.title}". They '
            f'have others, such as "{clipped(name, 40)}". Give your assignment\'s folder with '
            "--assignment."
        )


def _mostly_differ(new: Iterable[object], old: Iterable[object]) -> bool:
    first, second = set(new), set(old)
    return 2 * len(first & second) < min(len(first), len(second))


def _criteria(assignment: Assignment) -> set[str]:
    return set(assignment.rubric.listed).difference(*BUILT_IN.values(), assignment.rubric.manual)


def _lines(assignment: Assignment) -> set[bytes]:
    files = assignment.folder.python_in("reference").values()
    return {line.strip() for data in files for line in data.splitlines()} - {b""}
