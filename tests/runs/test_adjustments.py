"""People's decisions: how adjustments.csv is read, and that nothing loses one."""

import csv
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.assignment.loader import load_assignment
from harness.model.messages import InputError
from harness.model.roster import Value
from harness.runs.adjustments import read_adjustments
from tests.support.downloads import (
    ABSENT,
    FILES,
    LATE,
    adjust,
    export,
    grade_class,
    grades,
    listing,
    moodle,
    moodle_imports,
    worksheet,
    write,
)
from tests.support.grading import WRONG_LT, solgrade
from tests.support.programs import ROOT

RUBRIC = load_assignment().rubric
HEADER = "student_id,criterion,score,comment\n"


def read(text, encoding="utf-8"):
    return read_adjustments(text.encode(encoding), RUBRIC, ["501", "502", "007"])


def decisions(found):
    assert not found.problems
    return [(*slot, value.score, value.comment) for slot, value in found.valid.items()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        HEADER + '007,CardList.pop,2.5,"Près, mais non"',
        HEADER + "7,cardlist.POP, 2.50 ,Près, mais non\r\n,,,\r\n",
        "Student ID;Criterion;Score;Comment\n'007;CardList.pop;2,5;Près, mais non",
        'by,comment,score,criterion,student_id\nMe,"Près, mais non",2.5,CardList.pop,7.0',
        HEADER[:-1] + ',\nParticipant 7,CardList.pop,2.5,"Près, mais non",a private note',
        'My decisions\n007,CardList.pop,2.5,"Près, mais non"\n' + HEADER,
        'student_id,criterion,score\n007,CardList.pop,2.50E+00,"Près, mais non"',
        HEADER + HEADER + '007,CardList.pop,2.5,"Près, mais non"',
    ],
)
def test_a_decision_reads_the_same_however_it_was_typed(text, encoding):
    assert decisions(read(text, encoding)) == [("007", "CardList.pop", 2.5, "Près, mais non")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("999,total,50,", 'no one student has the id "999"'),
        ("501,sort,5,", 'Did you mean "CardList.sort"?'),
        ("501,CardList.pop,6,", "from 0 to 5"),
        ("501,rules.imports,5,", "from -5 to 0"),
        ("501,total,nan,", "from 0 to 100"),
        ("501,total,87.125,", "two decimals"),
        ("501,total,87,5", "may be one number"),
        ("501,total,87,5,Good", "may be one number"),
        ("501,late,yes,", "waived or accepted"),
        ("501,total,,", "no score and no comment"),
        ("501", "is not a criterion"),
    ],
)
def test_a_bad_row_is_reported_with_its_line_and_the_others_apply(row, cause):
    found = read(f'{HEADER}502,total,80,"two\nlines"\n\n{row}\n')
    (problem,) = found.problems
    assert problem.startswith("adjustments.csv, line 5: ") and cause in problem
    assert list(found.valid) == [("502", "total")]


@pytest.mark.parametrize("below", ["502,total,80,", '502,total,80,"Private"'])
def test_an_open_quote_never_swallows_the_next_students_row(below):
    with pytest.raises(InputError, match="line 2, opens a quote"):
        read(f'{HEADER}501,total,90,"Good\n{below}\n')


@pytest.mark.parametrize("header", ["", "student_id,criterion,score,remark\n"])
def test_a_file_without_its_headings_is_refused(header):
    with pytest.raises(InputError, match="must start with the line: student_id,"):
        read(header + "501,total,90,Good\n")


def test_of_two_rows_the_later_wins_and_says_so():
    found = read(HEADER + "501,total,90,\n501,total,80,\n")
    assert decisions(found) == [("501", "total", 80, "")]
    assert found.overruled == ["adjustments.csv, line 3, overrules line 2."]


def test_a_change_keeps_every_other_cell():
    found = read(HEADER[:-1] + ",by\n501,total,90,,Me\n999,oops,1,Mine,You\n502,total,1,,\n")
    changes = {("501", "total"): Value(80), ("502", "total"): None}
    assert found.with_changes(changes, 3).splitlines()[1:] == [
        "501,total,80,,Me",
        "999,oops,1,Mine,You",
    ]


@given(st.integers(0, 100), st.text("a1 ,;\"'\n=-é\\").map(str.strip), st.sampled_from(",;\t"))
def test_what_is_written_is_read_back(score, comment, separator):
    decision = Value(score, comment.lstrip("' \n"))
    text = read(HEADER.replace(",", separator)).with_changes({("501", "total"): decision}, 1)
    assert decisions(read(text)) == [("501", "total", score, decision.comment)]


cells = st.sampled_from(["501", "7", "total", "late", "waived", "5", "-1", "1e9", "", "é", "'"])


@given(st.lists(st.lists(cells, min_size=1, max_size=5).filter(any), max_size=5))
def test_every_row_is_applied_or_reported(rows):
    found = read(HEADER + "\n".join(map(",".join, rows)))
    placed = {row.line for own in found.rows.values() for row in own}
    for line in range(2, len(rows) + 2):
        assert line in placed or any(f"line {line}:" in problem for problem in found.problems)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("graded")
    write(home / "download", moodle("Ada", 501, WRONG_LT.files()) | moodle("Bo", 502, FILES))
    rows = listing(501, "Ada"), listing(502, "Bo", LATE), listing(503, "Cy", ABSENT)
    (home / "sheet.csv").write_bytes(worksheet(*rows))
    grade_class(home / "download", home / "run", home / "sheet.csv")
    return home


@pytest.fixture
def run(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "home") / "run"


def regrade(run):
    return grade_class(run.parent / "download", run, run.parent / "sheet.csv")


def test_export_applies_decisions_and_their_comments_reach_the_student(run):
    adjust(run, "501,CardNode.__lt__,4,Fair reading", "501,rules.imports,-2,", "502,total,70,Ill")
    assert export(run).status == 0
    stored = moodle_imports(run / "upload/worksheet.csv")
    assert (stored["501"][0], grades(run)["502"][0]) == (98, "70")
    assert "502" not in stored  # It was late, and Moodle may take its own penalty from the 70.
    assert "Fair reading" in stored["501"][1]
    assert "Fair reading" in (run / "feedback/501.html").read_text("utf-8")


def test_a_bad_row_holds_that_students_grade_until_it_is_corrected(run):
    adjust(run, "501,total,110,", "502,late,waived,")
    outcome = export(run)
    assert outcome.status == 2 and "adjustments.csv, line 2" in outcome.said
    assert list(moodle_imports(run / "upload/worksheet.csv")) == ["502"]
    adjust(run, "501,total,10,")
    assert (export(run).status, grades(run)["501"]) == (0, ("10", "adjusted"))


def test_a_criterion_of_someone_with_no_upload_is_not_dropped_silently(run):
    adjust(run, "503,main.play,6,")
    assert "no upload from 503" in export(run).said


def test_a_regrade_lists_the_marks_that_an_edit_of_the_file_has_changed(run):
    blank = (run / "adjustments.csv").read_bytes()
    before = grades(run)["501"][0]
    adjust(run, "501,total,60,")
    assert f"1 mark changed: 501 Ada: {before} -> 60" in regrade(run).said
    (run / "adjustments.csv").write_bytes(blank)
    assert f"1 mark changed: 501 Ada: 60 -> {before}" in regrade(run).said


def test_a_regrade_says_when_it_has_no_marks_to_compare_with(run):
    (run / "grades.csv").unlink()
    assert "Changed marks cannot be listed" in regrade(run).said


def test_marks_are_compared_whatever_the_order_of_the_columns(run):
    rows = list(csv.reader((run / "grades.csv").read_text("utf-8-sig").splitlines()))
    with (run / "grades.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row[::-1] for row in rows)
    assert "0 marks changed." in regrade(run).said


def test_an_id_that_a_spreadsheet_has_shortened_is_the_same_student(tmp_path):
    download, run = tmp_path / "class", tmp_path / "run"
    shutil.copytree(ROOT / "examples/bounded_queue/reference", download / "007")
    shutil.copytree(download / "007", download / "008")
    command = ["grade", download, "--assignment", ROOT / "examples/bounded_queue", "--out", run]
    solgrade(*command)
    saved = (run / "grades.csv").read_bytes()
    assert b"007," in saved
    (run / "grades.csv").write_bytes(saved.replace(b"007,", b"7,"))
    assert "0 marks changed." in solgrade(*command).stdout


def test_a_decision_survives_regrades_and_is_held_once_the_upload_changes(run):
    adjust(run, "501,style.names,0,Unclear", "502,late,waived,")
    typed = (run / "adjustments.csv").read_bytes()
    export(run)
    write(run.parent / "download", moodle("Ada", 501, FILES))
    said = regrade(run).said
    assert "1 unchanged upload did not" in said and "1 mark changed: 501 Ada: 95 -> 98" in said
    shutil.rmtree(run / "cache")
    assert "0 marks changed." in regrade(run).said
    assert grades(run)["501"] == ("98", "adjusted held upload-changed")
    assert grades(run)["502"] == ("100", "adjusted late")
    assert (run / "adjustments.csv").read_bytes() == typed

    adjust(run, "501,style.names,0,Still unclear")
    export(run)
    assert grades(run)["501"] == ("98", "adjusted")


def test_an_extension_in_a_newer_sheet_applies_without_running_anything(run):
    (run.parent / "sheet.csv").write_bytes(worksheet(listing(501, "Ada"), listing(502, "Bo")))
    said = regrade(run).said
    assert "2 unchanged uploads" in said and "502 Bo: 0 (late) -> 100" in said
    assert grades(run)["502"] == ("100", "")
