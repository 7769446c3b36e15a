"""What a run is made with: what the command gives, and otherwise what the run already has."""

import contextlib
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.assignment.loader import Assignment, load_assignment
from harness.batch.request import Request
from harness.grading.grader import checked
from harness.model.messages import InputError, listed
from harness.model.roster import Roster
from harness.model.rubric import Rubric
from harness.model.rubric_reader import parse_rubric
from harness.runs.folder import ASSIGNMENT, CLASSROOM, RUBRIC, SHEET, STARTER, RunFolder
from harness.runs.gradebook import read_stored_sheet, stored_rubric, stored_sheet
from harness.runs.migrations.late_policy import without_default_zero
from harness.uploads.classroom import Member, read_members
from harness.uploads.items import read_file
from harness.uploads.limits import MAX_SHEET_BYTES
from harness.uploads.sheets import Sheet, parse_column_names, read_sheet
from harness.uploads.upload import Lms


@dataclass
class Settings:
    assignment: Assignment
    folder: Path | None  # The assignment's, unless it is the default.
    sheet_data: bytes | None = None
    sheet: Sheet | None = None
    classroom_data: bytes | None = None
    classroom: list[Member] | None = None
    last_classroom: list[Member] = field(default_factory=list)  # The one that this replaces.
    columns: dict[str, str] = field(default_factory=dict)
    reused: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)  # Of the run's last rubric, by a new one.

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.reused:
            stale = " If anyone has uploaded since, give a new --sheet." * ("sheet" in self.reused)
            notes.append(
                f"The run's own {listed(self.reused)} from last time stayed in use.{stale}"
            )
        if self.dropped:
            notes.append(
                f"--rubric replaces the last one, so {listed(self.dropped, most=6)} went back to "
                "the assignment's own. To keep an edit, repeat it in the new file."
            )
        return notes

    def store(self, run: RunFolder) -> None:
        assignment = self.assignment
        run.backups.write_folder(ASSIGNMENT, assignment.folder.files)
        starter = assignment.course_starter
        for name, data in (
            (RUBRIC, assignment.rubric_toml()),
            (SHEET, self.sheet_data),
            (CLASSROOM, self.classroom_data),
            (STARTER, starter and starter[1]),
        ):
            if data:
                run.backups.write(name, data)
            else:
                run.backups.remove(name)


def settings_for(request: Request, run: RunFolder, before: Roster) -> Settings:
    def is_kept(name: str) -> bool:
        return bool(before.entries) and not getattr(request, name) and name not in request.forget

    is_own = is_kept("assignment") and before.own_assignment
    folder = run.assignment if is_own else request.assignment
    has_starter = is_kept("starter") and run.backups.read(STARTER)
    starter = run.path / STARTER if has_starter else request.starter
    assignment = load_assignment(folder, request.rubric, starter)
    reused = ["assignment"] * is_own + ["starter"] * bool(has_starter)
    if is_kept("rubric") and (edited := _with_stored_edits(assignment, run)):
        assignment, reused = edited, [*reused, "rubric"]
    settings = Settings(checked(assignment), folder, reused=reused)
    if request.rubric and before.entries:
        settings.dropped = _edits_not_repeated(assignment, run)
    given = parse_column_names(request.sheet_columns)
    settings.columns = {**before.sheet_columns, **given}
    if request.sheet:
        data = settings.sheet_data = read_file(request.sheet, MAX_SHEET_BYTES)
        origin, title = str(request.sheet), assignment.rubric.title
        try:
            settings.sheet = read_sheet(data, origin, settings.columns, title)
        except InputError:  # A new sheet may have other headings than the last.
            settings.sheet, settings.columns = read_sheet(data, origin, given, title), given
    elif is_kept("sheet") and (stored := stored_sheet(run, before)):
        settings.sheet_data = stored
        settings.sheet = read_stored_sheet(stored, run, before, settings.columns)
        settings.reused.append("sheet")
    else:
        settings.columns = given
    if (sheet := settings.sheet) and sheet.lms is Lms.CANVAS:
        # Once it has our grades in it, the column no longer looks like ours.
        settings.columns["grade"] = sheet.grade_heading
    if request.roster:
        if not settings.sheet or not request.paths:
            raise InputError("--roster joins clones to a sheet. Give their folder, and --sheet.")
        settings.classroom_data = read_file(request.roster, MAX_SHEET_BYTES)
        with contextlib.suppress(InputError):  # A damaged one is about to be replaced.
            settings.last_classroom = read_members(run.backups.read(CLASSROOM) or b"", CLASSROOM)
    elif is_kept("roster"):
        settings.classroom_data = run.backups.read(CLASSROOM)
    if settings.classroom_data is not None:
        origin = str(request.roster or run.path / CLASSROOM)
        settings.classroom = read_members(settings.classroom_data, origin)
        settings.reused += ["roster"] * (not request.roster)
    return settings


def _with_stored_edits(assignment: Assignment, run: RunFolder) -> Assignment | None:
    """Only the TA's own changes are carried over, so that the author's new weights count too."""
    then, unedited = (stored_rubric(run, assignment.toml, edited) for edited in (True, False))
    then = without_default_zero(then, unedited, assignment.rubric)
    if then == unedited:
        return None
    edits, origin = then.to_toml(unedited, only_changes=True), str(run.path / RUBRIC)
    try:
        return replace(assignment, rubric=parse_rubric(assignment.toml, edits, origin))
    except InputError as error:
        raise InputError(f"{error} Give a new --rubric, or --forget rubric.") from None


def _edits_not_repeated(assignment: Assignment, run: RunFolder) -> list[str]:
    def edits(rubric: Rubric, base: Rubric) -> set[str]:
        tables = tomllib.loads(rubric.to_toml(base, only_changes=True)).items()
        return {f"[{name}] {key}" for name, table in tables if type(table) is dict for key in table}

    with contextlib.suppress(InputError):  # A damaged one is about to be replaced.
        then, base = (stored_rubric(run, assignment.toml, edited) for edited in (True, False))
        return sorted(edits(then, base) - edits(assignment.rubric, base))
    return []
