"""Opening a run for a command, and writing its derived files when the command is done."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from harness.assignment.loader import Assignment, load_assignment
from harness.batch.pool import do_all
from harness.batch.similarity import similarity_of
from harness.model.messages import InputError
from harness.model.required_interface import RequiredInterface
from harness.model.roster import Roster
from harness.reports.publish import Publisher
from harness.reports.summary_text import summary_lines
from harness.reports.terminal import Block
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook, open_gradebook
from harness.runs.recovery import recover


def assignment_of(run: RunFolder, roster: Roster) -> Assignment:
    """The one that a run was graded with. None of its code is run by this."""
    try:
        return load_assignment(run.assignment if roster.own_assignment else None)
    except InputError as error:
        raise InputError(
            f"The run's copy of its assignment is damaged. {error} To restore it, run `solgrade "
            "grade` again with --assignment."
        ) from None


@contextlib.contextmanager
def opened(path: Path) -> Iterator[tuple[Gradebook, Assignment]]:
    """A finished run, under its lock."""
    if not path.exists():
        raise InputError(f'There is no run folder "{path}". Give the --out of `solgrade grade`.')
    run = RunFolder(path)
    with run.claimed() as roster:
        recover(run)  # The assignment is among what it restores.
        assignment = assignment_of(run, roster)
        yield open_gradebook(run, assignment.toml), assignment


def recovered(run: RunFolder) -> Roster:
    """For a command that reads the run's own settings before it takes the lock for good."""
    with run.claimed() as roster:
        run.refuse_newer_results()
        recover(run)
    return roster


def publish(
    book: Gradebook,
    interface: RequiredInterface,
    warnings: Sequence[str] = (),
    afresh: bool = False,
    jobs: int = 1,
) -> list[Block]:
    """Write every derived file. Returns the summary."""
    similarity = similarity_of(book.run, interface, book.roster, afresh)
    uploads = Publisher(book, similarity, afresh).publish_all(partial(do_all, processes=jobs))
    return summary_lines(book, similarity, uploads, warnings)
