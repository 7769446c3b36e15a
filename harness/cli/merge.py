"""`solgrade merge`: the decisions of markers' copies, brought into one run."""

from argparse import Namespace
from pathlib import Path

from harness.cli.export import opened, publish, report_bad_rows
from harness.model.messages import InputError, counted, listed
from harness.store.decisions import Decisions
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook, stored_rubric
from harness.store.journal import REMARKS, merged_events
from harness.views.grades_file import change_lines
from harness.views.text import paint, paragraph


def run_merge(options: Namespace) -> int:
    with opened(options.run) as (book, assignment):
        said, warnings = [], list[str]()
        # All are read first, so that one which is refused leaves the run as it was.
        others = [
            (path, _decisions_in(path, book, assignment.toml, warnings)) for path in options.others
        ]
        for path, theirs in others:
            events = list(merged_events(book.decisions.journal, theirs.journal))
            for event in events:
                book.decisions.journal.record(event)
            rivals = sum(event.is_rival for event in events)
            taken = (
                f"{counted(len(events) - rivals, 'decision')} taken, {counted(rivals, 'conflict')}"
            )
            said += paragraph(f"{path}: {taken}.")
            students = {one.student for one in events if not one.student.startswith(REMARKS)}
            if strangers := sorted(students - book.marks.keys()):
                warnings.append(
                    f"This run lacks {listed(strangers)}. Their decisions wait for them."
                )
        book.decisions.save()
        book.recount()
        changes = change_lines(book)
        summary = publish(book, assignment.outline, warnings)
    paint([*said, *changes, *summary])
    return report_bad_rows(book)


def _decisions_in(
    path: Path, book: Gradebook, default_rubric: str, warnings: list[str]
) -> Decisions:
    """With any edits to its adjustments.csv. The copy itself is left as it is."""
    other = RunFolder(path, is_read_only=True)
    if path.resolve() == book.run.path.resolve():
        raise InputError(f'"{path}" is the run itself. Give the markers\' copies after it.')
    roster = other.read_roster()
    ours = {entry.upload for entry in book.roster.entries}
    if roster.required_files != book.roster.required_files or ours.isdisjoint(
        one.upload for one in roster.entries if one.upload
    ):
        raise InputError(f'"{path}" is not a copy of this run: it shares no upload with it.')
    decisions = Decisions(other, roster, stored_rubric(other, default_rubric))
    warnings += [f"Not merged: {path}/{problem}" for problem in decisions.view.problems]
    warnings += [
        f"{path} has an added upload for {one.student.id}, and only decisions are merged. Add it "
        "here too."
        for one in roster.entries
        if one.added_over is not None and one.upload not in ours
    ]
    return decisions
