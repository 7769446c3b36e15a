"""`solgrade grade`: a class, from its download to its upload files."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness.commands.export import publish, report_bad_rows
from harness.intake.downloads import read_class
from harness.intake.limits import MAX_SHEET_BYTES
from harness.intake.roll import take_roll
from harness.intake.sheets import parse_column_names, read_sheet
from harness.model.errors import InputError
from harness.model.flags import Flag
from harness.model.phrases import counted
from harness.model.roster import Roster
from harness.store.adjustments import BLANK_FILE, read_adjustments
from harness.store.files import (
    keep_only,
    need_scratch_room,
    read_if_there,
    write_atomically,
    write_if_changed,
)
from harness.store.folder import RunFolder
from harness.store.gradebook import Gradebook, note_decisions, stored_rubric
from harness.views.painters import paint_with_rich, wants_colour
from harness.views.summary_text import change_lines
from harness.views.text import line
from harness.wiring.batch import Batch
from harness.wiring.course import HANDOUT, TITLE, default_rubric
from harness.wiring.pool import all_cores
from harness.wiring.settings import Settings, read_file


def run_grade(
    settings: Settings,
    paths: Sequence[Path],
    out: Path,
    jobs: int | None,
    sheet_file: Path | None,
    sheet_columns: str,
    archives: Sequence[Path],
) -> int:
    # Everything that can be refused is read before the run folder is touched.
    for path in (*paths, *archives):
        if path.resolve().is_relative_to(out.resolve()):
            raise InputError(f'"{path}" is inside the run folder. Choose another folder as --out.')
    columns = parse_column_names(sheet_columns)
    sheet_data = read_file(sheet_file, MAX_SHEET_BYTES) if sheet_file else None
    sheet = None if sheet_data is None else read_sheet(sheet_data, str(sheet_file), columns, TITLE)
    download = read_class(paths, HANDOUT, skipping=[out, *archives])
    if not download.uploads:
        raise InputError(
            f'There are no submissions in "{paths[0]}". Give the LMS\'s download, or a folder that '
            "holds a folder for each student."
        )
    roll = take_roll(download.uploads, sheet)
    past = read_class(archives, HANDOUT, skipping=[out]).uploads

    need_scratch_room()
    run = RunFolder(out)
    with run.claimed(create=True) as before:
        warnings = [*download.warnings, *_begin(run, before, settings, bool(sheet))]
        with _progress(sum(one.upload is not None for one in roll)) as advance:
            batch = Batch(run, settings, partial(_step, advance))
            batch.grade(roll, jobs or all_cores())
        entries = tuple(batch.entries.values())
        roster = Roster(
            TITLE, tuple(HANDOUT.names), entries, tuple(batch.keep_archive(past)), columns, True
        )
        if archives and not roster.archive:
            warnings.append("No solutions were found in --archive.")
        _finish(run, roster, settings, sheet_data)
        book = Gradebook(run, roster, default_rubric(), batch.results)
        summary = publish(book, warnings, jobs=jobs or all_cores())
    if before.entries:
        reused = line(f"{counted(batch.reused, 'unchanged upload')} did not need to run again.")
        summary = [reused, *change_lines(before.entries, entries), *summary]
    paint_with_rich(summary)
    has_error = any(Flag.ERROR in result.flags for result in batch.results.values())
    return report_bad_rows(book) or int(has_error)


def _step(advance: Callable[[], None]) -> None:
    advance()
    need_scratch_room()


def _begin(run: RunFolder, before: Roster, settings: Settings, has_sheet: bool) -> list[str]:
    """Tie the decisions so far to the uploads so far, and say what this run leaves out."""
    run.refuse_newer_results()
    if not run.adjustments_file.exists():
        write_atomically(run.adjustments_file, BLANK_FILE)
    ids = [entry.student.id for entry in before.entries]
    adjustments = read_adjustments(read_if_there(run.adjustments_file), settings.rubric, ids)
    note_decisions(run, before, adjustments)
    warnings = []
    if before.entries and stored_rubric(run, default_rubric()) != settings.rubric:
        warnings.append("The rubric is not that of the last run. Give --rubric on every run.")
    if run.sheet_file.exists() and not has_sheet:
        warnings.append("The last run had a --sheet and this one has none, so no one is late.")
    run.write_roster(replace(before, finished=False))
    return warnings


def _finish(run: RunFolder, roster: Roster, settings: Settings, sheet_data: bytes | None) -> None:
    write_if_changed(run.rubric_file, settings.rubric_toml())
    if sheet_data:
        write_if_changed(run.sheet_file, sheet_data)
    else:
        run.sheet_file.unlink(missing_ok=True)
    keys = {entry.key for entry in roster.entries if entry.upload}
    past = {entry.key for entry in roster.archive}
    keep_only(run.results, {f"{key}.json" for key in keys})
    keep_only(run.sources, keys)
    keep_only(run.archive, past)
    notes = {f"{key}.{kind}" for key in keys | past for kind in ("graded", "prints")}
    keep_only(run.cache, {*notes, "pages.note", "similarity.note"})
    run.write_roster(roster)


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, color_system="auto" if wants_colour(sys.stderr) else None)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No thread redraws it, because processes are forked while it is shown.
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task("Grading", total=total)
        step = max(1, total // 200)

        def advance() -> None:
            bar.update(task, advance=1, refresh=bar.tasks[0].completed % step == 0)

        yield advance
