"""GitHub Classroom's clones reach the right rows of a sheet, or none."""

import pytest

from harness.model.messages import InputError
from harness.model.result import Student
from harness.uploads.classroom import join_clones, read_members
from harness.uploads.sheets import read_sheet
from harness.uploads.upload import Lms, Upload
from tests.support.downloads import (
    ABSENT,
    CANVAS_SHEET,
    grade_class,
    grades,
    listing,
    moodle_imports,
    under,
    worksheet,
    write,
)
from tests.support.programs import LIBRARY, PROGRAM, TITLE
from tests.support.sections import Run

HEADER = "identifier,github_username,github_id,name,group_name\n"
PEOPLE = (501, "Ada Quill", "0502"), (502, "Wei Li", "0777"), (503, "Wei Li", "0888")
MOODLE = worksheet(
    *(
        listing(number, name, ABSENT, **{"ID number": own, "Email address": f"{number}@x.edu"})
        for number, name, own in PEOPLE
    )
)


def joined(rows, clones, sheet=MOODLE):
    uploads = [Upload(Student(name, name), Lms.FOLDERS, attempt=name) for name in clones.split()]
    members = read_members((HEADER + rows.replace(" | ", "\n")).encode(), "roster.csv")
    found = join_clones(uploads, members, read_sheet(sheet, "sheet.csv", {}, TITLE))
    assert bool(found.warnings) == any(upload.lms is Lms.FOLDERS for upload in found.uploads)
    return " ".join(upload.student.id for upload in found.uploads)


@pytest.mark.parametrize(
    ("rows", "clones", "ids"),
    [
        ("0502,Ada | 0777,wei", "fuel-ada fuel-Wei", "501 502"),
        ("502,ada", "lab-2-ada", "501"),
        ("501@X.edu,ada | 503@x.edu,", "fuel-ada fuel-wei", "501 fuel-wei"),
        ("Ada Quill,ada | Wei Li,wei", "fuel-ada fuel-wei", "501 fuel-wei"),
        ("0502,ann | 0777,mary-ann", "fuel-ann fuel-mary-ann", "501 502"),
        ("0502,ann", "fuel-mary-ann fuel-bo", "fuel-mary-ann fuel-bo"),
        ("0502,ann", "fuel-mary-ann", "fuel-mary-ann"),
        ("0502,ada | 0502,ada2", "fuel-ada fuel-ada2", "fuel-ada fuel-ada2"),
        ("0502,ada,,,Rød & Co | 0777,wei,,,Rød & Co", "fuel-ada fuel-wei", "501 502"),
        ("0502,ada,,,Café Two | 0777,wei,,,Café Two", "fuel-cafe-two", "501 502"),
    ],
)
def test_a_clone_is_joined_only_where_that_is_certain(rows, clones, ids):
    assert joined(rows, clones) == ids


@pytest.mark.parametrize(
    "pair", ["0012,ada | 0014,cy", "aquill,ada | csato,cy", "Ada Quill,ada | Cy Sato,cy"]
)
def test_canvas_is_joined_by_any_of_its_ids(pair):
    sheet = CANVAS_SHEET.replace(",12,", ",92,").encode()
    assert joined(pair, "fuel-ada fuel-cy", sheet) == "11 13"


def test_a_number_that_means_two_students_joins_neither():
    assert joined("12,ada", "fuel-ada", CANVAS_SHEET.encode()) == "fuel-ada"


@pytest.mark.parametrize(
    ("rows", "said"),
    [("", "lists no one"), ("1,ada | 2,ada", "line 3"), ("nobody,ada", "No identifier")],
)
def test_a_roster_that_cannot_serve_is_refused(rows, said):
    with pytest.raises(InputError, match=said):
        joined(rows, "fuel-ada")


@pytest.mark.slow
def test_the_run_keeps_its_roster_and_never_renames_a_student_unasked(tmp_path):
    files = {LIBRARY: b"#", PROGRAM: b"#"}
    clones = write(
        tmp_path / "fuel-submissions", under("fuel-ada/", files) | under("fuel-wei/", files)
    )
    run, sheet, roster = (tmp_path / name for name in ("run", "sheet.csv", "roster.csv"))
    sheet.write_bytes(MOODLE)
    roster.write_text(HEADER + "0502,ada\n0777,wei\n")
    with pytest.raises(InputError, match="--roster"):
        grade_class(clones, run, sheet)
    assert "No submission" not in grade_class(clones, run, sheet, roster=roster).said
    grade_class(clones, run)
    assert list(grades(run)) == ["501", "502", "503"]
    assert list(moodle_imports(run / "upload/worksheet.csv")) == ["501", "502"]
    grade_class(clones, tmp_path / "plain")
    with pytest.raises(InputError, match="--drop-absent"):
        grade_class(clones, tmp_path / "plain", sheet, roster=roster)


@pytest.mark.slow
def test_a_corrected_roster_leaves_no_one_with_anothers_mark(tmp_path):
    clones = write(tmp_path / "clones", under("fuel-wei/", {LIBRARY: b"#", PROGRAM: b"#"}))
    run, sheet, roster = (tmp_path / name for name in ("run", "sheet.csv", "roster.csv"))
    sheet.write_bytes(MOODLE)
    roster.write_text(HEADER + "0777,wei\n")
    grade_class(clones, run, sheet, roster=roster)
    roster.write_text(HEADER + "0888,wei\n")
    with pytest.raises(InputError, match="502 had marks for is not theirs"):
        grade_class(clones, run, roster=roster)
    Run(tmp_path).grade("clones", roster=roster, drop_absent=True)
    assert list(moodle_imports(run / "upload/worksheet.csv")) == ["503"]
