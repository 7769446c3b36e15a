"""A term with a marking team: no decision is lost, or changes its meaning."""

import json
import shutil

import pytest

from harness.cli.add import run_add
from harness.cli.grade import run_grade
from harness.cli.merge import run_merge
from harness.model.messages import InputError
from tests.support.classroom import decisions, final_mark, rows_of, words_of
from tests.support.desk import Tab
from tests.support.downloads import export, listing, moodle, options_of, outcome, worksheet, write

RIGHT = (
    b"def double(number):\n    return number * 2\n\n\ndef half(number):\n    return number / 2\n"
)
WRONG = RIGHT.replace(b"* 2", b"* 3")
CASES = """
from task import double, half
from harness.authoring import case, look

@case("double", each=[1, 4])
def doubles(number):
    look(double(number))

@case("half", each=[1, 4])
def halves(number):
    look(half(number))
"""
RUBRIC = 'title = "Lab"\n[marks]\ndouble = 5\nhalf = 5\n'
SHEET = """\
Identifier,Full name,Status,Marker,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 1,Ada Quill,Submitted for grading,Kim,,10,-,
Participant 2,Bo Marsh,Submitted for grading - 1 day 3 hours late,Kim,,10,-,
Participant 3,Bo Marsh,Submitted for grading - 10 mins 2 secs late,Lee,,10,-,
Participant 4,Di Tran,No submission,Lee,,10,-,
Participant 5,Ed Umar,Submitted for grading,Lee,,10,-,
"""
UPLOADS = {
    1: {"task.py": WRONG},
    2: {"task.py": RIGHT},
    3: {"task.py": WRONG.replace(b"number", b"value")},
    5: {"new/task.py": WRONG, "old/task.py": RIGHT},
}


class Term:
    def __init__(self, home):
        self.home, self.run = home, home / "run"

    def grade(self, *more, download="download"):
        paths = [self.home / download] if download else []
        options = options_of("grade", *paths, "--out", self.run, "--jobs=1", *more)
        return outcome(lambda: run_grade(options)).said

    def regrade_with(self, rubric, *more):
        (self.home / "edited.toml").write_text(rubric)
        return self.grade("--rubric", self.home / "edited.toml", *more)

    def add(self, *arguments):
        return outcome(lambda: run_add(options_of("add", self.run, *arguments))).said

    def merge(self, *others):
        return outcome(lambda: run_merge(options_of("merge", self.run, *others))).said

    def type(self, row):
        with open(self.run / "adjustments.csv", "a") as file:
            file.write(row + "\n")
        return export(self.run).said

    def mark(self, student):
        return final_mark(self.run, str(student))

    def flags(self, student):
        rows = rows_of(self.run / "grades.csv")
        return next(row["flags"].split() for row in rows if row["student_id"] == str(student))

    def uploads(self):
        return {path.name: path.read_bytes() for path in self.run.glob("upload/*")}


@pytest.fixture(scope="module")
def first_evening(tmp_path_factory):
    home = tmp_path_factory.mktemp("term")
    files = {"reference/task.py": RIGHT, "cases.py": CASES.encode()}
    write(home / "lab", files | {"assignment.toml": RUBRIC.encode()})
    for number, own in UPLOADS.items():
        write(home / "download", moodle("Someone", number, own))
    (home / "sheet.csv").write_text(SHEET)
    Term(home).grade("--assignment", home / "lab", "--sheet", home / "sheet.csv")
    return home


@pytest.fixture
def term(first_evening, tmp_path):
    return Term(shutil.copytree(first_evening, tmp_path / "term"))


@pytest.fixture
def tab(term):
    return Tab(term.run, "Kim")


def test_the_journal_says_who_when_what_and_of_which_upload(term, tab):
    tab.decide("1", "double", score="4")
    tab.decide("1", "double", score="3", comment="On second thoughts.")
    last = json.loads((term.run / "journal.jsonl").read_text().splitlines()[-1])
    assert (last["by"], last["out_of"], last["old"]) == ("Kim", 5, {"score": 4})
    assert last["new"] == {"score": 3, "comment": "On second thoughts."}
    assert last["at"] and last["upload"] in (term.run / "run.json").read_text()


def test_a_spreadsheet_that_saves_an_old_copy_drops_nothing(term, tab):
    file = term.run / "adjustments.csv"
    tab.decide("3", "double", score="1")
    opened = file.read_text()
    tab.decide("1", "double", score="4")
    tab.decide("3", "double", score="2")
    for _ in range(2):
        file.write_text(opened + "2,late,waived,Ill\n")
        assert "saved from an old copy" in export(term.run).said
        assert sorted(row[:3] for row in decisions(term.run)) == [
            ("1", "double", "4"),
            ("2", "late", "waived"),
            ("3", "double", "2"),
        ]


def test_a_row_that_is_deleted_on_purpose_goes(term, tab):
    tab.decide("1", "double", score="4")
    file = term.run / "adjustments.csv"
    file.write_text(file.read_text().splitlines()[0])
    export(term.run)
    assert (decisions(term.run), term.mark(1)) == ([], "5")


def test_an_old_copy_that_disagrees_with_the_desk_is_put_to_a_person(term, tab):
    opened = (term.run / "adjustments.csv").read_text()
    tab.decide("1", "double", score="4")
    (term.run / "adjustments.csv").write_text(opened + "1,double,2,Typed\n")
    assert "Against it" in tab.text("students/1.html?item=double")
    assert {"conflict", "held"} <= set(term.flags(1))
    tab.decide("1", "double", action="rival 1")
    assert (term.mark(1), term.flags(1)) == ("7", ["adjusted"])


def test_decisions_are_scaled_with_the_weights_and_back(term, tab):
    tab.decide("1", "double", score="4")
    tab.decide("1", "half", action="accept")
    assert "1 Ada Quill: 9 -> 18" in term.regrade_with("[marks]\ndouble = 10\nhalf = 10")
    assert [row[2] for row in decisions(term.run)] == ["8", "10"]
    term.regrade_with("[marks]\ndouble = 0.01")
    term.grade("--forget=rubric")
    assert [row[2] for row in decisions(term.run)] == ["4", "5"]


def test_a_regrade_keeps_the_rubric_the_sheet_and_everyones_result(term):
    term.regrade_with('[late]\npolicy = "deduct"\ndeduction = 1')
    before = term.uploads()
    write(term.home / "extra", {"Fay/task.py": RIGHT})
    said = term.grade(download="extra")
    assert "--drop-absent would remove" in said and "rubric and sheet" in said
    assert (term.uploads(), term.mark("Fay")) == (before, "10")
    assert "Dropping the results of 1 student of this run (Fay)" in term.grade("--drop-absent")
    assert "Fay" not in (term.run / "grades.csv").read_text()


def test_a_dry_run_shows_final_marks_and_changes_nothing(term):
    before = {path: path.read_bytes() for path in term.run.rglob("*") if path.is_file()}
    said = term.regrade_with('[late]\npolicy = "ignore"', "--dry-run")
    assert "2 Bo Marsh: 10 (late, held) -> 10 (late)" in said
    assert {path: path.read_bytes() for path in term.run.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("student", "item"), [("4", "total"), ("5", "total"), ("5", "rival-copies")]
)
def test_a_comment_alone_neither_sets_a_total_nor_releases_a_grade(term, tab, student, item):
    tab.decide(student, item, comment="Please write to me.", copy="")
    assert decisions(term.run) == [(student, item, "", "Please write to me.")]
    assert f"Participant {student}" not in (term.run / "upload/worksheet.csv").read_text()


def test_a_group_is_listed_and_gets_what_the_summary_says(term, tab):
    tab.decide("2", "late", action="waive")
    assert "Bo Marsh 2 Bo Marsh 3" in tab.text("students/2.html?item=late")
    tab.decide("2", "late", group=True)
    assert [row[2] for row in decisions(term.run)] == ["waived", "waived"]
    assert "late waived, for Bo Marsh (2) and Bo Marsh (3)" in tab.text("")


def test_the_same_repair_makes_a_group_and_is_shown_only_to_staff(term, tab):
    page = tab.text("students/1.html?item=double")
    assert "+ return number * 2" in page and "all 3 with" in page
    assert "* 2" not in (term.run / "feedback/1.html").read_text()
    tab.decide("1", "double", score="4")
    assert "marked differently" in tab.text("index.html")


def test_undo_brings_back_a_bad_row_and_says_so(term, tab):
    term.type("1,double,four,My words")
    assert "bad-adjustment holds the grade" in tab.text("")
    tab.decide("1", "double", score="4")
    tab.undo()
    assert decisions(term.run) == [("1", "double", "four", "My words")]
    assert "Undone: double set to 4" in tab.text("")


def test_an_added_upload_lasts_and_reopens_what_was_decided(term, tab):
    tab.decide("1", "double", score="4")
    write(term.home / "mail", {"task.py": RIGHT})
    term.add("1", term.home / "mail/task.py")
    term.add("4", term.home / "mail", "--late")
    shutil.rmtree(term.home / "mail")
    shutil.rmtree(term.run / "sources/4")
    term.regrade_with('[late]\npolicy = "deduct"\ndeduction = 1')
    assert (term.mark(4), term.flags(4)) == ("9", ["late"])
    page = tab.text("students/1.html")
    assert "re-uploaded" in page and "+ return number * 2" in page and "Do the same" not in page
    tab.decide("1", "double", action="accept")
    assert "upload-changed" not in term.flags(1)
    tab.undo()
    assert "upload-changed" in term.flags(1)
    with pytest.raises(InputError, match="No student of this run"):
        term.add("9", term.home / "lab")


def test_lateness_by_the_day_with_grace_a_cutoff_and_extensions(term, tab):
    per_day = '[late]\npolicy = "per_day"\npercent = 10\ngrace_minutes = 15\n'
    term.regrade_with(per_day)
    assert (term.mark(2), term.mark(3)) == ("8", "5")
    assert "Late by 1 day 3 hours. That costs 2." in tab.text("students/2.html")
    term.regrade_with(per_day + "cutoff_days = 1")
    assert term.mark(2) == "0"
    term.type("2,extension,1,Agreed")
    term.type("2,bonus,-0.5,")
    assert term.mark(2) == "8.5"


@pytest.mark.parametrize(
    ("late", "said"),
    [("deduction = 10", "late work is held"), ('policy = "per_day"', "loses nothing")],
)
def test_a_late_setting_that_does_nothing_is_warned_of(term, late, said):
    assert said in term.regrade_with(f"[late]\n{late}")


def test_late_work_is_held_until_a_policy_is_set(term):
    assert "policy" not in (term.run / "rubric.toml").read_text()
    said = term.type("2,late,accepted,")
    assert "2 late, and no late policy is set" in said and "--rubric" in said
    assert b"Bo Marsh" not in term.uploads()["worksheet.csv"]
    term.regrade_with('[late]\npolicy = "deduct"\ndeduction = 1')
    assert (term.mark(2), term.mark(3), term.flags(3)) == ("9", "4", ["late"])


def test_a_policy_that_is_written_into_the_run_is_applied_by_export(term):
    stored = term.run / "rubric.toml"
    stored.write_text(stored.read_text().replace("[late]", '[late]\npolicy = "ignore"'))
    export(term.run)
    assert (term.mark(2), term.flags(2)) == ("10", ["late"])
    assert "No late policy" not in (term.run / "report/students/2.html").read_text()


@pytest.mark.parametrize(("action", "marks"), [("waive", ("10", "5")), ("zero", ("0", "0"))])
def test_with_no_policy_all_late_work_is_decided_in_one_step(term, tab, action, marks):
    for bare in ("accept", "save"):
        assert tab.decide("2", "late", action=bare).status_code == 400
    tab.post("decide", tab.fields("") | {"action": action})
    assert (term.mark(2), term.mark(3)) == marks
    assert term.uploads()["worksheet.csv"].count(b"Bo Marsh") == 2
    term.regrade_with('[late]\npolicy = "deduct"\ndeduction = 1')
    assert (term.mark(2), term.mark(3)) == marks


def test_a_rival_copy_can_be_seen_and_chosen(term, tab):
    assert "old/task.py earns 10" in tab.text("students/5.html")
    tab.decide("5", "rival-copies", copy="copy 2")
    term.grade(download=None)
    assert (term.mark(5), "held" in term.flags(5)) == ("10", False)


def test_a_reusable_comment_changes_for_everyone_who_has_it(term, tab):
    term.regrade_with("[manual]\ndesign = 5")
    tab.decide("1", "design", text="Poor names.", deduction="1", comment="Ask me.")
    remark = tab.form("3", "design", ticks=True)["remark"]
    tab.decide("3", "design", remark=remark)
    assert tab.decide("2", "design", action="accept").location.endswith("5.html?item=design")
    edits = {f"text-{remark}": "Names say little.", f"deduction-{remark}": "1,5"}
    tab.edit_comments("design", edits)
    assert decisions(term.run) == [
        ("1", "design", "3.5", "Names say little.\nAsk me."),
        ("3", "design", "3.5", "Names say little."),
        ("2", "design", "5", ""),
    ]
    assert "Names say little." in words_of((term.run / "feedback/3.html").read_text())


def test_markers_copies_are_merged_and_a_conflict_is_held(term, tab):
    tab.decide("2", "late", action="waive")
    copy = shutil.copytree(term.run, term.home / "lee")
    lee = Tab(copy, "Lee")
    assert "Quill" not in lee.text("?part=marker&name=Lee")
    tab.decide("1", "double", score="4")
    lee.decide("1", "double", score="2")
    lee.decide("2", "late", action="clear")
    with open(copy / "adjustments.csv", "a") as file:
        file.write("4,total,7,On paper\n")
    assert "2 decisions taken, 1 conflict" in term.merge(copy)
    assert (term.flags(2), term.mark(4), "held" in term.flags(1)) == (["held", "late"], "7", True)
    page = tab.text("students/1.html")
    assert "What stands: Kim" in page and "Against it: Lee" in page
    tab.decide("1", "double", action="accept")
    assert "0 decisions taken, 0 conflicts" in term.merge(copy)
    assert (term.mark(1), term.flags(1)) == ("9", ["adjusted"])


def test_a_decision_that_was_taken_back_neither_hides_nor_opposes_a_markers(term, tab):
    lee = Tab(copy := shutil.copytree(term.run, term.home / "lee"), "Lee")
    for own, theirs in (("1", "4"), ("3", "2")):
        tab.decide(own, "double", score="4")
        tab.undo()
        lee.decide(own, "double", score=theirs)
    lee.decide("2", "half", score="1")
    lee.undo()
    tab.decide("2", "half", score="3")
    assert "2 decisions taken, 0 conflicts" in term.merge(copy)
    assert sorted(row[2] for row in decisions(term.run)) == ["2", "3", "4"]


def test_keeping_no_mark_against_a_rival_gives_no_mark(term, tab):
    term.regrade_with("[manual]\ndesign = 5")
    tab.decide("1", "design", score="1")
    Tab(copy := shutil.copytree(term.run, term.home / "lee")).decide("1", "design", score="2")
    tab.decide("1", "design", action="clear")
    assert "1 conflict" in term.merge(copy)
    tab.decide("1", "design", action="accept")
    assert (decisions(term.run), term.flags(1)) == ([], ["held", "unmarked"])


def test_a_comment_alone_leaves_a_mark_free_to_follow_the_code(term, tab):
    tab.decide("5", "double", comment="Check your sums.")
    tab.decide("5", "half", score="1")
    assert decisions(term.run)[0] == ("5", "double", "", "Check your sums.")
    tab.decide("5", "rival-copies", copy="copy 2")
    assert (term.mark(5), "upload-changed" in term.flags(5)) == ("6", True)
    assert tab.form("5", "rival-copies")["copy"] == "copy 2"


@pytest.mark.slow
def test_removing_an_added_upload_goes_back_to_the_one_before(term):
    before = term.uploads()
    write(term.home / "mail", {"task.py": RIGHT})
    for student in "2455":
        term.add(student, term.home / "mail")
    for student in "245":
        term.add(student, "--remove")
    assert (term.uploads(), term.flags(5)) == (before, ["held", "rival-copies"])
    with pytest.raises(InputError, match="Nothing was added"):
        term.add("1", "--remove")


def test_a_total_for_handing_nothing_in_is_held_once_something_is(term):
    term.type("4,total,0,Nothing handed in")
    term.add("4", write(term.home / "mail", {"task.py": RIGHT}))
    assert {"held", "upload-changed"} <= set(term.flags(4))


def test_days_late_count_where_the_lms_is_silent_and_are_needed_for_an_extension(term):
    term.regrade_with('[late]\npolicy = "per_day"\npercent = 10')
    term.type("1,late,2,")
    term.add("4", write(term.home / "mail", {"task.py": RIGHT}), "--late")
    term.type("4,extension,1,")
    assert (term.mark(1), "held" in term.flags(4)) == ("3", True)
    term.type("4,late,2,")
    assert (term.mark(4), "held" in term.flags(4)) == ("9", False)


def test_edits_that_may_do_more_than_was_meant_are_told(term):
    file = term.run / "adjustments.csv"
    term.type("1,double,4,")
    opened = file.read_text()
    term.type("3,bonus,1,")
    term.regrade_with("[marks]\ndouble = 10")
    file.write_text(opened + "3,double,5,\n")
    said = export(term.run).said
    assert "undecided: 3 bonus (was 1)" in said and "new marks: 3 double (5)" in said
    assert "[marks] double went back" in term.regrade_with('[late]\npolicy = "ignore"')


def test_correcting_ones_own_words_in_the_file_keeps_the_reusable_comments(term, tab):
    term.regrade_with("[manual]\ndesign = 5")
    tab.decide("1", "design", text="Poor names.", deduction="1", comment="good")
    file = term.run / "adjustments.csv"
    file.write_text(file.read_text().replace("good", "Good."))
    remark = tab.form("1", "design")["remark"]
    tab.edit_comments("design", {f"text-{remark}": "X", f"deduction-{remark}": "2"})
    assert decisions(term.run) == [("1", "design", "3", "X\nGood.")]


@pytest.mark.parametrize("has_groups", [True, False])
def test_a_sheet_that_comes_second_still_tells_groups_from_people(term, has_groups):
    shutil.rmtree(term.run)
    write(term.home / "teams", moodle("Ann amp; Bo", 4, {"task.py": RIGHT}))
    rows = listing(1, "Ann Lo", group="Ann & Bo"), listing(4, "Di Tran", "No submission", "")
    rows = [{k: v for k, v in row.items() if has_groups or k != "Group"} for row in rows]
    (term.home / "teams.csv").write_bytes(worksheet(*rows))
    term.grade("--assignment", term.home / "lab", download="teams")
    term.grade("--sheet", term.home / "teams.csv", download=None)
    assert (term.mark(1), term.mark(4)) == ("10" * has_groups, "")


def test_one_students_folder_of_a_download_is_that_student(term):
    term.grade(download="download/Someone_1_assignsubmission_file")
    assert len(rows_of(term.run / "grades.csv")) == 5


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["remove", "empty", "truncate"])
def test_damage_to_any_one_file_leaves_the_uploads_as_they_were_or_is_refused(term, tab, damage):
    term.regrade_with('[late]\npolicy = "deduct"\ndeduction = 1')
    tab.decide("1", "total", score="6", comment="Marked by hand, and at some length.")
    tab.decide("5", "rival-copies", copy="copy 2")
    whole = shutil.copytree(term.run, term.home / "whole")
    before, refused = term.uploads(), []
    kinds = {
        (path.parent.name, path.suffix, len(path.stem) > 1 and path.name): path
        for path in whole.rglob("*.*")
    }
    for path in (path for path in kinds.values() if path.is_file()):
        shutil.rmtree(term.run)
        target = shutil.copytree(whole, term.run) / path.relative_to(whole)
        data = target.read_bytes()
        target.write_bytes(data[: len(data) * 2 // 3 * (damage == "truncate")])
        if damage == "remove":
            target.unlink()
        try:
            export(term.run)
        except InputError as error:
            refused.append(path.name)
            assert "solgrade" in str(error), path
            if "assignment" not in path.parts:
                term.grade()
        assert term.uploads() == before, path
    assert not {"rubric.toml", "sheet.csv", "adjustments.csv", "journal.jsonl"} & set(refused)


@pytest.mark.parametrize("name", ["run.json", "kept/run.json", "results/1.json"])
def test_an_old_copy_of_one_file_is_refused_and_its_fix_loses_nothing(term, name):
    old = (term.run / name).read_bytes()
    term.add("1", write(term.home / "mail", {"task.py": RIGHT}))
    before = term.uploads()
    (term.run / name).write_bytes(old)
    with pytest.raises(InputError, match=r"not as solgrade left it|an old or edited copy"):
        export(term.run)
    (term.run / name).unlink()
    assert "0 marks changed" in term.grade(download=None)
    assert (term.uploads(), term.mark(1)) == (before, "10")


def test_a_markers_journal_that_is_copied_over_the_runs_is_refused(term):
    theirs = Term(shutil.copytree(term.run, term.home / "theirs/run").parent)
    theirs.type("2,total,4,")
    term.type("1,total,6,")
    shutil.copy(theirs.run / "journal.jsonl", term.run)
    with pytest.raises(InputError, match=r"journal\.jsonl. is not as solgrade left it"):
        export(term.run)
    (term.run / "journal.jsonl").unlink()
    export(term.run)
    assert term.mark(1) == "6"


def test_an_export_lists_the_marks_that_it_changes(term):
    assert "changed" not in export(term.run).said
    assert "1 mark changed: 1 Ada Quill: 5 -> 6" in term.type("1,total,6,")


def test_a_cut_copy_of_the_cases_is_restored_before_grading_again(term):
    cases, before = term.run / "assignment/cases.py", term.uploads()
    whole = cases.read_bytes()
    cases.write_bytes(whole[: whole.rindex(b"@case")])
    assert "assignment/cases.py was missing or cut short" in term.grade(download=None)
    assert (cases.read_bytes(), term.uploads()) == (whole, before)


def test_decisions_outlast_their_file_and_its_copy_and_never_vanish_in_silence(term):
    with (term.run / "adjustments.csv").open("a") as file:
        file.write("1,total,6,By hand\n")
    export(term.run)
    before = term.uploads()
    for path in term.run.rglob("adjustments.csv"):
        path.unlink()
    export(term.run)
    assert term.uploads() == before and "By hand" in (term.run / "adjustments.csv").read_text()
    for path in (*term.run.rglob("adjustments.csv"), *term.run.rglob("journal.jsonl")):
        path.unlink()
    with pytest.raises(InputError, match="had decisions"):
        export(term.run)
    assert term.uploads() == before


def test_a_new_title_reaches_pages_that_are_otherwise_unchanged(term):
    term.regrade_with('title = "Doubling"')
    for page in ("feedback/2.html", "report/students/2.html"):
        assert "Doubling" in (term.run / page).read_text("utf-8")


def test_a_new_upload_behind_an_added_one_is_told_even_when_others_are_dropped(term):
    term.add("1", write(term.home / "mail", {"task.py": RIGHT}))
    write(term.home / "later", moodle("Someone", 1, {"task.py": WRONG + b"# Again.\n"}))
    said = term.grade("--drop-absent", download="later")
    assert "Dropping the results of 3 students" in said and "has a new upload from 1" in said


def test_an_earlier_attempt_behind_an_added_upload_is_not_called_new(term):
    attempts = {
        "Lab_ada_attempt_2020-01-01-10-00-00_task.py": WRONG,
        "Lab_ada_attempt_2020-01-02-10-00-00.txt": b"Name: Ada Quill (ada)",
    }
    write(term.home / "blackboard", attempts)
    term.grade("--forget", "sheet", download="blackboard")
    term.add("ada", write(term.home / "mail", {"task.py": RIGHT}))
    assert "new upload" not in term.grade(download="blackboard")
