"""Reading Moodle's worksheet and Canvas's gradebook, however they were saved."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.model.messages import InputError
from harness.uploads.sheets import parse_column_names, read_sheet
from tests.support.downloads import CANVAS_SHEET, DRAFT, LATE, listing, worksheet
from tests.support.programs import TITLE

ROWS = listing(501, "O'Neil, Zoë"), listing(502, "Bo Reed", LATE), listing(503, "Cy Late", DRAFT)
PLAIN = worksheet(*ROWS, encoding="utf-8")
GERMAN = (
    "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Kommentar\n"
    "Teilnehmer/in501;Ada;Zur Bewertung abgegeben - 3 Minuten zu spät;;50,00;\n"
    "Teilnehmer/in502;Bo;Entwurf (nicht abgegeben);;50,00;\n"
).encode("cp1252")


def read(data, columns=""):
    return read_sheet(data, "sheet.csv", parse_column_names(columns), TITLE)


def facts(sheet):
    return [
        (k, listed.student.name, listed.late, listed.draft, listed.maximum)
        for k, listed in sheet.listings.items()
    ]


SAVED = {
    "as downloaded": worksheet(*ROWS),
    "crlf": worksheet(*ROWS, lineterminator="\r\n"),
    "cr": worksheet(*ROWS, lineterminator="\r"),
    "european": worksheet(*ROWS, encoding="cp1252", delimiter=";").replace(b"100.00", b"100,00"),
    "unicode text": worksheet(*ROWS, encoding="utf-16", delimiter="\t"),
    "all quoted": worksheet(*ROWS, quoting=csv.QUOTE_ALL),
    "title": b"sep=,\nAssignment 3\n\n" + PLAIN,
    "empty rows and columns": PLAIN.replace(b"\n", b",,\n,,,\n"),
    "short rows": PLAIN.replace(b",\n", b"\n"),
    "letter case": PLAIN.replace(b"Identifier", b"IDENTIFIER ").replace(b"m grade", b"m Grade"),
    "column order": worksheet(*(dict(reversed(row.items())) for row in ROWS)),
    "two joined": worksheet(*ROWS[:2]) + worksheet(*ROWS[1:]),
    "long cell": worksheet(*(row | {"Online text": "a\n" * 70_000} for row in ROWS)),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_worksheet_reads_the_same_however_it_was_saved(way):
    assert facts(read(SAVED[way])) == [
        ("501", "O'Neil, Zoë", False, False, 100),
        ("502", "Bo Reed", True, False, 100),
        ("503", "Cy Late", False, True, 100),
    ]


@pytest.mark.parametrize(
    ("status", "late", "draft"),
    [
        ("Submitted for grading - 1 day 2 hours late - Graded", True, False),
        ("Submitted for grading - Extension granted until: Friday, 11 December", False, False),
        ("Submitted for grading - Graded - resubmitted", False, False),
        ("No submission - Assignment is overdue by: 2 days", False, False),
        ("SUBMITTED FOR GRADING - 5 SECS LATE", True, False),
        ("Reopened -  - ", False, True),
    ],
)
def test_the_status_decides_lateness(status, late, draft):
    assert facts(read(worksheet(listing(1, "A", status))))[0][2:4] == (late, draft)


def test_a_blind_sheet_names_students_by_their_ids():
    row = {key: cell for key, cell in ROWS[0].items() if key != "Full name"}
    assert facts(read(worksheet(row)))[0][:2] == ("501", "Participant 501")


def test_the_option_that_the_error_suggests_reads_a_german_sheet():
    with pytest.raises(InputError, match="--sheet-columns") as refusal:
        read(GERMAN)
    sheet = read(GERMAN, str(refusal.value).split('"')[-2])
    assert [row[2:] for row in facts(sheet)] == [(True, False, 50), (False, True, 50)]
    assert sheet.untold == ("changeable", "modified")


def test_what_a_foreign_sheet_leaves_untold_is_known():
    sheet = read(GERMAN, "id=ID,grade=Bewertung,late=zu spät")
    assert sheet.untold == ("maximum", "comment", "draft", "changeable", "modified")


def test_canvas_finds_its_column_and_points():
    sheet = read(CANVAS_SHEET.encode())
    assert sheet.table.header[sheet.columns["grade"]] == "Rigged Solitaire (88)"
    assert facts(sheet)[0] == ("11", "Quill, Ada", False, False, 50)
    assert facts(read(CANVAS_SHEET.encode(), "grade=Quiz (7)"))[0][-1] == 10


REFUSED = {
    "no .Identifier. column": (b"", ""),
    "CSV UTF-8": (b"PK\x03\x04", ""),
    "lists no students": (PLAIN.splitlines()[0], ""),
    "line 2, has 10 cells": (PLAIN.replace(b"-,\n", b"-,Good, mostly\n"), ""),
    "line 2, opens a quote": (PLAIN.replace(b"-,\n", b'-,"Good\n', 1), ""),
    "line 4, has no number as its maximum": (PLAIN.replace(b"Cy Late", b"Late, Cy"), ""),
    "line 5: .Total. is not an id": (PLAIN + b"Total\n", ""),
    "501 on line 2 and on line 3": (worksheet(ROWS[0], listing(501, "Another")), ""),
    "grade=its heading": (PLAIN.replace(b",Grade,", b",Mark,"), ""),
    "is for a scale": (PLAIN.replace(b"Maximum grade", b"Scale"), ""),
    "late=zu spät": (GERMAN, "id=ID,grade=Bewertung"),
    'Did you mean "Bewertung"': (GERMAN, "id=ID,grade=Bewertng"),
    'Did you mean "grade"': (PLAIN, "grades=Grade"),
    "grade=its whole heading": (CANVAS_SHEET.replace("Rigged Solitaire", "A3").encode(), ""),
    "line 7, has no ID": (CANVAS_SHEET.encode() + b"Tran,,15\n", ""),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_the_cause(message):
    data, columns = REFUSED[message]
    with pytest.raises(InputError, match=message):
        read(data, columns)


names = st.text("aZé '\",;\t:|\\\n", min_size=1).map(lambda text: f"A{text}z")


@given(
    st.lists(names, min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_names_are_read_intact(written, separator, encoding):
    rows = (listing(number, name) for number, name in enumerate(written))
    sheet = read(worksheet(*rows, delimiter=separator, encoding=encoding))
    assert [listed.student.name for listed in sheet.listings.values()] == written


@given(st.sampled_from([PLAIN, CANVAS_SHEET.encode()]), st.integers(0, 450), st.binary(max_size=6))
def test_a_damaged_sheet_is_read_or_refused_by_name(data, place, noise):
    try:
        sheet = read(data[:place] + noise + data[place + 3 :])
    except InputError as error:
        assert str(error).startswith("sheet.csv")
    else:
        assert all(
            len(listed.row.cells) == len(sheet.table.header) for listed in sheet.listings.values()
        )


@pytest.mark.parametrize(
    ("cells", "markers"),
    [
        ({"Marker": "Al"}, ("Al",)),
        ({"Marker 1": "Al", "Marker 2": "", "Marker 3": "Bo"}, ("Al", "Bo")),
    ],
)
def test_a_student_may_have_several_markers(cells, markers):
    assert read(worksheet(listing(1, "Ada", **cells))).listings["1"].named_in("marker") == markers
