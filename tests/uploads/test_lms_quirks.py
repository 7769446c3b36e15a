"""What each LMS really writes, and sheets however they were saved."""

import csv
import io
import zipfile

import openpyxl
import pytest

from harness.model.messages import InputError
from harness.model.result import Student
from harness.uploads.class_list import take_roll
from harness.uploads.downloads import read_class
from harness.uploads.required_files import pick_files
from harness.uploads.sheets import read_sheet
from harness.uploads.tables import read_amount, to_csv
from tests.support.downloads import PAIR, listing, moodle, under, worksheet, write
from tests.support.programs import HANDOUT, TITLE


def sheet_of(*rows):
    return read_sheet(worksheet(*rows), "sheet.csv", {}, TITLE)


def uploads_of(tmp_path, files):
    return read_class([write(tmp_path / "download", files)], HANDOUT).uploads


@pytest.mark.parametrize(("folder", "members"), [("Ann amp; Bo", {"1", "2"}), ("Gone", set())])
def test_a_groups_id_is_never_taken_for_a_persons(tmp_path, folder, members):
    groups = {1: "Ann & Bo", 2: "Ann & Bo", 12: "Other", 13: "Fine"}
    sheet = sheet_of(*(listing(n, f"Person {n}", group=group) for n, group in groups.items()))
    uploads = uploads_of(tmp_path, moodle(folder, 12, PAIR) | moodle("Fine", 77, PAIR))
    graded = {enrolment.student.id for enrolment in take_roll(uploads, sheet) if enrolment.upload}
    assert graded == {"13", *(members or ["group 12"])}


@pytest.mark.parametrize(
    ("status", "late", "minutes"),
    [
        ("Draft (not submitted) - 2 hours late", False, None),
        ("Submitted for grading - 2 days 3 hours late - Graded", True, 51 * 60),
        ("Submitted for grading - 3 mins 30 secs late", True, 3.5),
    ],
)
def test_how_late_is_read_and_a_draft_is_not_late(status, late, minutes):
    listed = sheet_of(listing(1, "Ada", status)).listings["1"]
    assert (listed.late, listed.minutes_late) == (late, minutes)


def test_a_foreign_sheet_tells_what_it_can_and_says_what_it_cannot():
    data = "ID,Status,Bewertung,Änderbar\nTeilnehmer 1,Abgegeben - 1 Tag 2 Stunden zu spät,,Nein\n"
    names = {"id": "ID", "grade": "Bewertung", "changeable": "Änderbar", "late": "zu spät"}
    listed = read_sheet(data.encode(), "s.csv", names, TITLE).listings["1"]
    assert (listed.locked, listed.minutes_late) == (True, 26 * 60)
    assert "late" in read_sheet(data.encode(), "s.csv", names | {"late": "verspätet"}, TITLE).untold


@pytest.mark.parametrize(
    "prefixes",
    [
        [f"{n}-90 - Ada Quill - 5 October, 2023 1159 AM - " for n in (11, 12)],
        [f"{n}-90 - Ada Quill - 5 oct. 2023 2359 - " for n in (11, 12)],
        ["सिंहअनु_11_5_", "quillada_12_6_"],
    ],
)
def test_day_first_dates_and_combining_marks_are_understood(tmp_path, prefixes):
    uploads = uploads_of(tmp_path, under(prefixes[0]) | under(prefixes[1]))
    assert sorted((upload.student.id, len(upload.items)) for upload in uploads) == [
        ("11", 2),
        ("12", 2),
    ]


def test_a_last_attempt_that_is_only_a_comment_hides_no_files(tmp_path):
    files = {f"A3_bo_attempt_2020-12-0{day}-21-26-05.txt": b"Name: Bo (bo)" for day in (6, 7)}
    (upload,) = uploads_of(tmp_path, files | under("A3_bo_attempt_2020-12-06-21-26-05_"))
    assert len(upload.items) == 2 and "earlier" in upload.problems[0].message


@pytest.mark.parametrize(
    ("earlier", "later", "items"),
    [
        ("30 avril", "2 mai", 1),
        ("9 März", "1 Dez.", 1),
        ("1 juin", "1 juil.", 1),
        ("9 五月", "1 六月", 2),
    ],
)
def test_attempts_are_ordered_in_other_languages_or_else_all_kept(tmp_path, earlier, later, items):
    names = [f"11-90 - Ada Quill - {day} 2023 2359 - a.py" for day in (earlier, later)]
    (upload,) = uploads_of(tmp_path, dict(zip(names, [b"old", b"new"], strict=True)))
    assert len(upload.items) == items and b"new" in [file.read(9) for file in upload.items]


def test_a_stored_gradebook_keeps_the_column_that_a_format_1_run_chose():
    data = to_csv([["Student", "ID", "Assignment 3 (88)"], ["Quill, Ada", "11", ""]]).encode()
    assert read_sheet(data, "g.csv", {}, TITLE, is_stored=True).columns["grade"] == 2


def test_lab_1_is_not_lab_10():
    rows = [["Student", "ID", "Lab 10 (7)", "Week 2: lab1 (8)"], ["Quill, Ada", "11", "", ""]]
    assert read_sheet(to_csv(rows).encode(), "g.csv", {}, "Lab 1").columns["grade"] == 3


@pytest.mark.parametrize("columns", [["Solitaire Lab (7)", "Assignment 3 (88)"], ["Quiz (7)"]])
def test_a_canvas_column_that_is_not_plainly_ours_is_asked_about(columns):
    rows = [["Student", "ID", *columns], ["Quill, Ada", "11", "9", ""][: 2 + len(columns)]]
    with pytest.raises(InputError, match="Say which column"):
        read_sheet(to_csv(rows).encode(), "g.csv", {}, TITLE)


@pytest.mark.parametrize(
    ("text", "number"),
    [("1,000.00", 1000), ("1.000,00", 1000), ("1 000,5", 1000.5), ("20,00", 20), ("100.00", 100)],
)
def test_a_number_is_read_as_an_lms_writes_it(text, number):
    assert read_amount(text) == number


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Søren O’Neil", "cp1252"),
        ("Søren O’Neil", "mac_roman"),
        ("José", "cp1252"),
        ("Łukasz Wałęsa", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Иван Петров", "cp1251"),
    ],
)
def test_a_sheet_in_an_old_encoding_keeps_its_names(name, encoding):
    data = worksheet(listing(1, name)).decode("utf-8-sig").encode(encoding)
    assert read_sheet(data, "s.csv", {}, TITLE).listings["1"].student.name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë Núñez", "cp1252"), ("Zoë Núñez", "mac_roman"), ("José", "mac_roman")],
)
def test_a_name_that_is_too_short_to_tell_is_shown_as_it_was_read(name, encoding):
    data = worksheet(listing(1, name)).decode("utf-8-sig").encode(encoding)
    sheet = read_sheet(data, "s.csv", {}, TITLE)
    assert f'gives "{sheet.listings["1"].student.name}"' in sheet.table.warnings[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("has_styles", [True, False])
def test_a_workbook_is_read_as_its_csv_is(has_styles):
    data, book, saved = worksheet(listing(1, "Zoë")), openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))):
        book.active.append(row)
    book.save(saved)
    if not has_styles:
        with zipfile.ZipFile(saved) as whole, zipfile.ZipFile(saved := io.BytesIO(), "w") as plain:
            for name in whole.namelist():
                plain.writestr(name, b"<styleSheet/>" if "styles" in name else whole.read(name))
    assert read_sheet(saved.getvalue(), "s.xlsx", {}, TITLE) == read_sheet(data, "s.csv", {}, TITLE)


def test_formatted_blank_rows_of_a_workbook_count_for_nothing(monkeypatch):
    monkeypatch.setattr("harness.uploads.workbooks.MAX_CELLS", 100)
    monkeypatch.setattr("harness.uploads.workbooks._PIECE", 2000)
    data, book, saved = worksheet(listing(1, "Zoë")), openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))):
        book.active.append([cell or None for cell in row])
    for row in book.active["A1:L200"]:
        for cell in row:
            cell.number_format = "@"
    book.save(saved)
    assert read_sheet(saved.getvalue(), "s.xlsx", {}, TITLE) == read_sheet(data, "s.csv", {}, TITLE)


def test_an_escape_character_in_a_name_is_spelled_out():
    assert to_csv([["Bo\x1b[2J"]]) == "Bo\\x1b[2J\r\n"


@pytest.mark.parametrize(("depth", "found"), [(24, 2), (25, 0)])
def test_folders_may_be_nested_up_to_the_limit(tmp_path, depth, found):
    files = under("ada/" + "d/" * depth) | under("bo/")
    upload = uploads_of(tmp_path, files)[0]
    assert len(pick_files(Student("", ""), upload.items, HANDOUT).files) == found


def test_a_long_name_in_another_script_is_not_taken_for_a_canvas_name(tmp_path):
    name = "АлександраКонстантиновнаПреображенскаяДомашнееЗадание"
    uploads = uploads_of(tmp_path, under(f"{name}_11_5_") | {f"{name}.py": b"print(1)"})
    assert [len(upload.items) for upload in uploads if upload.student.id == "11"] == [2]
