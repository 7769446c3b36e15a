"""What goes back to the LMS, and what the TA is told about it."""

import shutil

import pytest

from harness.cli.add import run_add
from harness.model.messages import InputError
from tests.support.downloads import (
    ABSENT,
    CANVAS_SHEET,
    DRAFT,
    FILES,
    LATE,
    adjust,
    export,
    grade_class,
    grades,
    listing,
    moodle,
    moodle_feedback,
    moodle_imports,
    options_of,
    outcome,
    read_csv,
    under,
    worksheet,
    write,
)
from tests.support.grading import WRONG_LT
from tests.support.programs import LIBRARY, PROGRAM

MARKUP = '=1+1 <script>[red]\x1b[2J\\"'
ROWS = (
    listing(501, "O'Neil, Zoë", **{"Feedback comments": "an old comment"}),
    listing(502, "Bo_Reed", LATE),
    listing(503, MARKUP, DRAFT),
    listing(504, "Di Tran"),
    listing(505, "Ed Umar", ABSENT),
)
# Graded at once, with a mark of 0, where a test is not about marks.
BARE = {LIBRARY: b"#", PROGRAM: b"#"}


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    home = tmp_path_factory.mktemp("evening")
    files = moodle("ONeil Zoë", 501, FILES) | moodle("Bo Reed", 502, FILES)
    files |= moodle("X", 503, WRONG_LT.files()) | moodle("Di Tran", 504, {"<b>.rar": b"Rar!"})
    write(home / "download.zip", files)
    (home / "sheet.csv").write_bytes(worksheet(*ROWS, lineterminator="\r\n"))
    return home, grade_class(home / "download.zip", home / "run", home / "sheet.csv")


@pytest.fixture
def run(evening, tmp_path):
    return shutil.copytree(evening[0] / "run", tmp_path / "run")


@pytest.fixture
def regrade(evening, run, tmp_path):
    def with_sheet(data, **options):
        (tmp_path / "sheet.csv").write_bytes(data)
        return grade_class(evening[0] / "download.zip", run, tmp_path / "sheet.csv", **options)

    return with_sheet


def imported(run, **options):
    stored = moodle_imports(run / "upload/worksheet.csv", **options)
    return {number: grade for number, (grade, _) in stored.items()}


def test_moodle_stores_the_final_marks_and_nothing_for_the_undecided(run):
    assert grades(run) == {
        "501": ("100", ""),
        "502": ("0", "late"),
        "503": ("97", "draft held"),
        "504": ("0", "held unreadable"),
        "505": ("", "missing"),
    }
    assert imported(run) == {"501": 100, "502": 0}
    adjust(run, "503,draft,accepted,")
    export(run)
    assert imported(run) == {"501": 100, "502": 0, "503": 97}
    comments = moodle_imports(run / "upload/worksheet.csv")
    assert "Late work gets 0. On time it would have earned 100" in comments["502"][1]
    assert "CardNode.__lt__" in comments["503"][1]


def test_only_the_grade_and_comment_of_a_row_change(run):
    written = read_csv(run / "upload/worksheet.csv")[0]
    assert written == ROWS[0] | {"Grade": "100", "Feedback comments": "<p>Mark: 100/100.</p>"}


def test_moodle_attaches_each_students_own_self_contained_page(run):
    pages = moodle_feedback(run / "upload/feedback.zip")
    assert list(pages) == ["501", "502"]
    for number, page in pages.items():
        assert page.encode() == (run / f"feedback/{number}.html").read_bytes()
        assert "<link" not in page and "src=" not in page


def test_the_summary_counts_everyone_and_gives_the_steps_in_order(evening):
    home, outcome = evening
    assert outcome.status == 0
    assert "5 students: 1 graded, 3 flagged, 1 missing." in outcome.said
    assert "late (earned 100)" in outcome.said
    assert '"<b>.rar" is not a zip' in outcome.said
    lines = [line.strip() for line in outcome.printed.splitlines()]
    places = [lines.index(str(home / "run/upload" / n)) for n in ("worksheet.csv", "feedback.zip")]
    assert places == sorted(places)
    assert all(len(line) <= 80 for line in outcome.printed.splitlines() if str(home) not in line)


def test_nobodys_text_is_markup_or_a_formula(run):
    adjust(run, '501,total,90,"-<b>&\\""\n=A1"', "503,draft,accepted,")
    assert "\x1b" not in export(run).printed
    assert read_csv(run / "grades.csv")[2]["name"].startswith("'=1+1")
    assert read_csv(run / "upload/worksheet.csv")[2]["Full name"].startswith("'=1+1")
    comment = moodle_imports(run / "upload/worksheet.csv")["501"][1]
    assert comment.endswith("total: -&lt;b&gt;&amp;&#92;&quot;<br>=A1</p>")
    pages = moodle_feedback(run / "upload/feedback.zip")
    assert "<script" not in pages["503"] and "-<b>" not in pages["501"]


def test_decisions_release_held_and_missing_grades(run):
    adjust(run, "504,unreadable,accepted,", "505,total,0,Nothing came", "502,late,waived,")
    assert export(run).status == 0
    assert imported(run) == {"501": 100, "502": 100, "504": 0, "505": 0}


def test_no_flag_is_cut_from_a_crowded_row(run):
    adjust(run, "504,main.play,1,", "504,nonsense,1,")
    assert "adjusted bad-adjustment held unreadable" in export(run).said


@pytest.mark.parametrize(("policy", "mark"), [("deduct", 87.5), ("ignore", 100)])
def test_lateness_follows_the_rubric(regrade, run, tmp_path, policy, mark):
    rubric = tmp_path / "rubric.toml"
    rubric.write_text(f'[late]\npolicy = "{policy}"\ndeduction = 12.5\nlms_penalty_off = true\n')
    regrade(worksheet(*ROWS), rubric=rubric)
    assert (imported(run)["502"], grades(run)["502"][1]) == (mark, "late")


def test_a_resaved_sheet_goes_back_in_the_form_that_moodle_needs(regrade, run):
    rows = [dict(reversed(row.items())) | {"Maximum grade": "10,00"} for row in ROWS]
    rows[0] |= {"Identifier": " 501", "Grade can be changed": "No"}
    data = worksheet(*rows, delimiter=";", encoding="cp1252").replace(b";Grade;", b";GRADE;")
    adjust(run, "503,draft,accepted,")
    said = regrade(data).said
    assert imported(run, maximum=10) == {"501": 10, "502": 0, "503": 9.7}
    assert moodle_imports(run / "upload/worksheet.csv")["501"][1].startswith("<p>Mark")
    assert "grades are scaled" in said and "1 locked grade unchanged: 501" in said


def test_a_foreign_sheet_goes_back_in_its_own_words(regrade, run):
    headings = ("Identifiant", "Note", "Dernière modification (note)", "Commentaires")
    text = f"{','.join(headings)},Statut\nParticipant\xa0502,,-,,Remis - en retard de 3 min\n"
    columns = "id=Identifiant,grade=Note,comment=Commentaires,status=Statut,late=en retard"
    said = regrade(text.encode(), columns=columns).said
    assert imported(run, headings=headings, word="Participant\xa0") == {"502": 0}
    assert "maximum=" in said and "draft=" in said


def test_a_sheet_that_is_out_of_step_with_the_download_is_pointed_out(regrade):
    said = regrade(worksheet(listing(501, "Zoë", ABSENT), listing(505, "Ed"))).said
    assert '"No submission" for 501' in said and '"Submitted" for 505' in said


def test_without_a_sheet_moodle_still_takes_the_grades(evening, run):
    said = grade_class(evening[0] / "download.zip", run, forget="sheet").said
    assert imported(run) == {"501": 100, "502": 100, "503": 97}
    assert "late work, drafts and missing students cannot be told" in said


def test_a_groups_page_never_holds_one_members_comment(tmp_path):
    download = write(tmp_path / "d.zip", moodle("Team A", 77, BARE) | moodle("B-Cy", 503, BARE))
    rows = (listing(n, "X", group=g) for n, g in enumerate(["Team A", "Team A", "B"], 501))
    sheet, run = tmp_path / "sheet.csv", tmp_path / "run"
    sheet.write_bytes(worksheet(*rows))
    grade_class(download, run, sheet)
    assert set(imported(run)) == {"501", "502", "503"}
    assert set(moodle_feedback(run / "upload/feedback.zip")) == {"77", "501", "502", "503"}
    adjust(run, "501,total,50,You were ill")
    assert "no page for Team A" in export(run).said
    assert set(moodle_feedback(run / "upload/feedback.zip")) == {"503"}


def test_canvas_gets_one_column_and_keeps_an_excusal(tmp_path):
    files = under("a_11_1_", FILES) | under("b_LATE_12_2_", FILES) | under("c_13_3_", BARE)
    download, run = write(tmp_path / "submissions.zip", files), tmp_path / "run"
    (tmp_path / "sheet.csv").write_text(CANVAS_SHEET)
    said = grade_class(download, run, tmp_path / "sheet.csv").said
    assert (run / "upload/gradebook.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Rigged Solitaire (88)",
        ",,,,,Manual Posting",
        "    Points Possible,,,,,50.00",
        '"Quill, Ada",11,0012,aquill,A1,50',
        '"Reed, Bo",12,0013,breed,A1,0',
    ]
    assert "1 excused grade" in said and 'fills the column "Rigged Solitaire (88)"' in said
    assert "new assignment" in grade_class(download, run, forget="sheet").said
    assert [row["ID"] for row in read_csv(run / "upload/gradebook.csv")] == ["", "11", "12", "13"]


def test_ids_that_are_no_safe_file_names_stay_inside_the_run(tmp_path):
    names = ["../../ada", "CON", "Bo", "bo", "=cmd", "x" * 300]
    files = {f"{name}/a.pdf": b"%PDF" for name in names}
    grade_class(write(tmp_path / "class.zip", files), tmp_path / "run")
    assert len({page.name.casefold() for page in (tmp_path / "run/feedback").iterdir()}) == 6
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "run"]
    assert "'=cmd" in grades(tmp_path / "run")


@pytest.mark.slow
def test_a_penalty_is_not_uploaded_while_the_lms_may_take_another(regrade, run, tmp_path):
    rubric = tmp_path / "rubric.toml"
    rubric.write_text('[late]\npolicy = "per_day"\npercent = 10\n')
    said = regrade(worksheet(*ROWS), rubric=rubric).said
    assert grades(run)["502"] == ("90", "late") and "leaves out 1 late grade (502)" in said
    assert set(imported(run)) == set(moodle_feedback(run / "upload/feedback.zip")) == {"501"}
    assert "leaves out 1 late grade" in (run / "report/index.html").read_text("utf-8")
    adjust(run, "502,total,80,Late")
    export(run)
    assert set(imported(run)) == {"501"}
    rubric.write_text(rubric.read_text() + "lms_penalty_off = true\n")
    assert "leaves out" not in regrade(worksheet(*ROWS), rubric=rubric).said
    regrade(worksheet(*ROWS))
    assert imported(run) == {"501": 100, "502": 80}


@pytest.mark.slow
def test_marks_taken_off_late_work_by_a_bonus_may_be_its_penalty(run):
    adjust(run, "502,late,waived,", "502,bonus,-10,Late")
    assert "leaves out 1 late grade (502)" in export(run).said
    assert set(imported(run)) == {"501"}


@pytest.mark.parametrize(
    ("number", "idle_group", "ids"),
    [(503, "", {"501", "502", "504"}), (501, "", {"502", "504"}), (77, "C", {"77", "88"})],
)
@pytest.mark.slow
def test_a_groups_page_is_never_under_anothers_number(tmp_path, number, idle_group, ids):
    download = write(tmp_path / "d.zip", moodle("A", number, BARE) | moodle("B", 88, BARE))
    groups = enumerate(["A", "A", idle_group, "B"], 501)
    (tmp_path / "sheet.csv").write_bytes(worksheet(*(listing(n, "X", group=g) for n, g in groups)))
    said = grade_class(download, tmp_path / "run", tmp_path / "sheet.csv").said
    assert set(moodle_feedback(tmp_path / "run/upload/feedback.zip")) == ids | {"88"}
    assert "will skip the page of A" in said


@pytest.mark.slow
def test_one_students_page_is_never_under_a_groups_number(tmp_path):
    download, run = write(tmp_path / "d.zip", moodle("A", 77, BARE)), tmp_path / "run"
    rows = listing(501, "Ada", group="A"), listing(77, "Ed", ABSENT, group="C")
    (tmp_path / "sheet.csv").write_bytes(worksheet(*rows))
    grade_class(download, run, tmp_path / "sheet.csv")
    mail = write(tmp_path / "mail", BARE)
    said = outcome(lambda: run_add(options_of("add", run, "77", mail))).said
    assert not moodle_feedback(run / "upload/feedback.zip")
    assert "has no page for Ed and A" in said and "Some versions" not in said


@pytest.mark.slow
def test_canvas_gets_no_byte_order_mark_no_stray_students_and_no_real_column(tmp_path):
    download, run = write(tmp_path / "d.zip", under("zoë_11_1_", BARE)), tmp_path / "run"
    more = '"Not, Set",14,0015,nset,A1,,N/A,\n"Student, Test",15,,9f2c,A1,,,\n'
    (tmp_path / "sheet.csv").write_text(CANVAS_SHEET.replace("Ada", "Zoë") + more, "utf-8")
    grade_class(download, run, tmp_path / "sheet.csv")
    assert list(grades(run)) == ["11", "12", "13"]
    with pytest.raises(InputError, match=r"was not set this work.*Assign it to them in Canvas"):
        run_add(options_of("add", run, "14", write(tmp_path / "mail", BARE)))
    assert (run / "upload/gradebook.csv").read_bytes().startswith(b"Student,")
    grade_class(download, run, forget="sheet")
    header = (run / "upload/gradebook.csv").read_text("utf-8").splitlines()[0]
    assert header.startswith("Student,")
    assert header.endswith(",Rigged Solitaire - solgrade marks out of 100")
