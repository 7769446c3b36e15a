"""An upload's files as the student meant them, ready to run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from harness.model.required_interface import RequiredInterface, with_parents
from harness.model.result import Finding
from harness.model.source import Source
from harness.model.submission import Submission
from harness.source.class_mismatches import find_broken_classes, find_renaming
from harness.source.empty_bodies import with_bodies
from harness.source.misplaced_code import with_code_in_place
from harness.source.missing_decorators import with_decorators
from harness.source.notebooks import OF_NOTEBOOKS
from harness.source.read import read_source, with_mend


@dataclass(frozen=True)
class UploadedCode:
    submission: Submission
    sources: Mapping[str, Source]  # By required name; a missing file is absent.
    aliases: Mapping[str, Mapping[str, str]]  # By class: the student's names for fixed attributes.
    renamings: Sequence[Finding]  # One for each class that lacks an attribute of the starter's.
    broken_classes: Mapping[str, Finding]  # With a slip that would fail every method.
    undecorated: Mapping[str, Finding]  # Properties that are run as if they had their decorator.


def readings_of(submission: Submission, with_gaps: Collection[str] = ()) -> list[list[Source]]:
    """The upload's files, once for each way in which damage to their text can be undone.

    The starters of the files `with_gaps` have bodies that are only a comment: one slip in all.
    """
    files = [
        (_read_with_bodies if name in with_gaps else read_source)(name, file.data)
        for name, file in submission.files.items()
    ]
    count = 1 + max((len(source.other_readings) for source in files), default=0)
    return [
        [[source, *source.other_readings][: number + 1][-1] for source in files]
        for number in range(count)
    ]


def _read_with_bodies(name: str, data: bytes) -> Source:
    written = read_source(name, data)
    filled = read_source(name, with_bodies(data)) if written.set_aside else written
    if filled is written:
        return written
    reason = "a comment alone is no body, so write `pass` in each that you leave for later"
    return with_mend(written, filled.text, reason)


def fit_to_interface(
    submission: Submission,
    reading: Sequence[Source],
    interface: RequiredInterface,
    allowed_imports: Collection[str],
) -> UploadedCode:
    """Puts right the slips that only the required interface shows, and notes those it cannot."""
    files = (*interface.files, *submission.files)
    own = (name for file in files for name in submission.import_names(file))
    importable = {parent for name in own for parent in with_parents(name)}
    importable.update(interface.given_modules, allowed_imports)
    importable.update(OF_NOTEBOOKS * any(source.cells for source in reading))
    sources = with_code_in_place({source.name: source for source in reading}, interface, importable)
    sources, undecorated = with_decorators(interface, sources)
    aliases, renamings = find_renaming(interface, sources)
    broken = find_broken_classes(interface, sources)
    return UploadedCode(submission, sources, aliases, renamings, broken, undecorated)
