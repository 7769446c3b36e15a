"""A form is saved whole or refused whole, says what it did, and can be taken back."""

import re
import shutil
import threading

import pytest

from harness.cli.merge import run_merge
from harness.cli.review import open_desk
from harness.desk.app import create_app
from harness.desk.idle_publisher import IdlePublisher
from harness.model.messages import InputError
from harness.runs.folder import RunFolder
from tests.support.classroom import decisions, final_mark, rows_of
from tests.support.desk import TOKEN, Tab
from tests.support.downloads import export, options_of, outcome
from tests.support.marking import LATE, MISSING, RIVALS, UNREADABLE, marking_run

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path_factory):
    return marking_run(tmp_path_factory)


@pytest.fixture
def tab(run):
    return Tab(run, "Kim")


def flags(run, student):
    rows = rows_of(run / "grades.csv")
    return next(row["flags"].split() for row in rows if row["student_id"] == student)


def merge(run, *others):
    outcome(lambda: run_merge(options_of("merge", run, *others)))


def remark_ids(tab):
    return re.findall(r'name="text-(\w+)"', tab.get("comments.html?item=design").text)


def test_a_total_is_saved_with_a_waiver_with_days_and_with_a_choice_of_copy(run, tab):
    tab.decide(LATE, "late", action="waive", score="7", comment="Ill.")
    tab.decide("1", "late", days="2", score="3")
    tab.decide(RIVALS, "rival-copies", copy="copy 2", score="8")
    assert decisions(run) == [
        (LATE, "late", "waived", "Ill."),
        (LATE, "total", "7", ""),
        ("1", "late", "2", ""),
        ("1", "total", "3", ""),
        (RIVALS, "rival-copies", "copy 2", ""),
        (RIVALS, "total", "8", ""),
    ]
    assert flags(run, RIVALS) == ["adjusted", "rival-copies"]


@pytest.mark.parametrize(
    ("student", "item", "form"),
    [
        (LATE, "late", {"action": "waive", "days": "2"}),
        (LATE, "late", {"action": "waive", "score": "99"}),
        (LATE, "late", {"action": "clear", "comment": "Words."}),
        ("1", "design", {"score": "3", "deduction": "1"}),
        ("1", "design", {"score": "9", "text": "Vague names."}),
        ("1", "late", {}),
        (UNREADABLE, "unreadable", {}),
    ],
)
def test_a_form_that_cannot_be_saved_whole_saves_nothing(run, tab, student, item, form):
    assert tab.decide(student, item, **form).status_code == 400
    assert not (run / "journal.jsonl").exists()


def test_a_held_zero_is_released_by_choosing_to(run, tab):
    tab.decide(UNREADABLE, "unreadable", action="accept")
    assert decisions(run) == [(UNREADABLE, "unreadable", "accepted", "")]


def test_a_comment_alone_chooses_no_copy(run, tab):
    tab.decide(RIVALS, "rival-copies", comment="Which is yours?")
    assert decisions(run) == [(RIVALS, "rival-copies", "", "Which is yours?")]


def test_saved_says_what_became_of_the_final_mark(tab):
    for student, item, score, said in (
        ("1", "double", "2", "The final mark is now 2 (was 0). It is held for design."),
        ("1", "total", "6", "The final mark is now 6 (was 2)."),
        ("1", "double", "3", "The final mark stays 6: a total is set."),
        (MISSING, "bonus", "1", "There is no final mark: there is no upload"),
    ):
        tab.decide(student, item, score=score)
        assert said in tab.text("")


def test_files_that_wait_for_a_pause_are_written_by_the_queue_and_on_closing(run, tab):
    desk = open_desk(run, "Kim")
    tab.client = create_app(desk, TOKEN, lambda: None).test_client()
    tab.decide("1", "total", score="6")
    with pytest.raises(ZeroDivisionError):
        desk.run.publish(lambda: 1 / 0)
    tab.get("queue.html")
    assert "Participant 1," in (run / "upload/worksheet.csv").read_text()
    tab.decide("2", "total", score="7")
    IdlePublisher(desk).finish()
    assert "Participant 2," in (run / "upload/worksheet.csv").read_text()


def test_undo_and_redo_outlast_a_restart(run):
    states = [decisions(run)]
    for student, item, form in (
        ("1", "double", {"score": "2", "group": True}),
        ("2", "design", {"text": "Vague names.", "deduction": "1"}),
        ("1", "double", {"score": "4"}),
    ):
        Tab(run, "Kim").decide(student, item, **form)
        states.append(decisions(run))
    assert "Undo" not in Tab(run, "Lee").text("")
    for _ in range(2):
        for state in states[-2::-1]:
            Tab(run, "Kim").undo()
            assert decisions(run) == state
        for state in states[1:]:
            Tab(run, "Kim").redo()
            assert decisions(run) == state
    tab = Tab(run, "Kim")
    tab.undo()
    tab.decide("3", "bonus", score="1")
    assert "Redo" not in tab.text("")


def test_a_bad_row_follows_undo_and_redo(run, tab):
    with open(run / "adjustments.csv", "a") as file:
        file.write("1,double,four,My words\n")
    tab.decide("1", "double", score="4")
    for _ in range(2):
        Tab(run, "Kim").undo()
        assert decisions(run) == [("1", "double", "four", "My words")]
        Tab(run, "Kim").redo()
        assert decisions(run) == [("1", "double", "4", "")]


def test_a_group_is_reopened_without_those_who_were_changed_since(run, tab):
    tab.decide("1", "double", group=True, score="2")
    tab.decide("3", "double", score="1")
    tab.decide("2", "double", score="0")
    tab.undo()
    tab = Tab(run, "Kim")
    assert "all 3 who were decided together" in tab.text("students/2.html?item=double")
    tab.decide("2", "double", group=True, score="4")
    assert {row[0]: row[2] for row in decisions(run)} == {"1": "4", "2": "4", "3": "1", RIVALS: "4"}
    tab.decide("1", "double", group=True, action="clear")
    assert decisions(run) == [("3", "double", "1", "")]


def test_days_late_can_be_set_for_anyone_and_are_shown_again(run, tab):
    tab.decide("1", "double", score="5")
    assert "Do the same" not in tab.text("students/1.html?item=late")
    tab.decide("1", "late", days="2")
    assert tab.form("1", "late")["days"] == "2" and final_mark(run, "1") == "3"
    assert "Late by 2 days" in tab.text("students/1.html")


@pytest.mark.parametrize("comment", ["42", "7", "007"])
def test_a_comment_of_digits_is_a_comment(run, tab, comment):
    tab.decide("1", "double", score="3", comment=comment)
    export(run)
    assert "bad-adjustment" not in flags(run, "1") and final_mark(run, "1") == "3"
    assert Tab(run).form("1", "double")["comment"] == comment


def test_retyping_a_comments_first_words_leaves_its_edit_alone(run, tab):
    tab.decide("1", "design", text="Vague.", deduction="1")
    tab.decide("2", "design", text="Long.", deduction="1")
    vague, long = remark_ids(tab)
    tab.edit_comments("design", {f"deduction-{vague}": "2", f"text-{long}": "Too long."})
    tab.decide("3", "design", text="Vague.", deduction="1")
    tab.decide(LATE, "design", text="Too long.")
    assert [row[2] for row in decisions(run)] == ["3", "4", "4", "4"]
    assert len(remark_ids(tab)) == 3 and decisions(run)[1][3] == "Too long."
    bad = {f"text-{vague}": "Fine.", f"deduction-{long}": "9"}
    assert tab.edit_comments("design", bad).status_code == 400
    assert decisions(run)[0][3] == "Vague."


@pytest.mark.parametrize("is_mutual", [False, True])
def test_combined_comments_merge_in_either_order(run, tab, tmp_path, is_mutual):
    tab.decide("1", "design", text="Vague.", deduction="1")
    tab.decide("2", "design", text="Unclear.", deduction="2")
    vague, unclear = remark_ids(tab)
    lee = Tab(copy := shutil.copytree(run, tmp_path / "lee"), "Lee")
    lee.decide("3", "design", remark=[vague, unclear])
    tab.edit_comments("design", {f"fate-{unclear}": f"into {vague}"})
    if is_mutual:
        lee.edit_comments("design", {f"fate-{vague}": f"into {unclear}"})
    merge(copy, shutil.copytree(run, tmp_path / "kim"))
    merge(run, copy)
    assert sorted(decisions(run)) == sorted(decisions(copy))
    assert len(decisions(run)) == 3 and len({row[2:] for row in decisions(run)}) == 1
    assert len(remark_ids(tab)) == 1 and (is_mutual or decisions(run)[0][2:] == ("4", "Vague."))


@pytest.mark.parametrize("action", ["accept", "rival 1", "keep"])
def test_a_conflict_over_a_comment_is_settled_where_it_is_shown(run, tab, tmp_path, action):
    tab.decide("1", "design", text="Vague.", deduction="1")
    (vague,) = remark_ids(tab)
    tab.decide("2", "design", remark=vague)
    lee = Tab(copy := shutil.copytree(run, tmp_path / "lee"), "Lee")
    tab.edit_comments("design", {f"deduction-{vague}": "2"})
    lee.edit_comments("design", {f"deduction-{vague}": "3"})
    merge(run, copy)
    standing = tab.text("index.html") and decisions(run)[0][2]
    assert "conflict" in flags(run, "2") and "taking off" in tab.text("students/1.html")
    if action == "keep":
        tab.edit_comments("design", {f"fate-{vague}": action})
    else:
        tab.decide("1", "design", action=action)
    assert {row[2] == standing for row in decisions(run)} == {action != "rival 1"}
    assert "conflict" not in flags(run, "2")
    tab.undo()
    assert "conflict" in flags(run, "2")


def test_a_save_waits_for_another_command(run, tab):
    form, is_held = tab.form("1", "design") | {"score": "4"}, threading.Event()

    def hold():
        with RunFolder(run).locked():
            is_held.set()
            threading.Event().wait(0.2)

    threading.Thread(target=hold).start()
    is_held.wait()
    assert tab.post("decide", form).status_code == 303
    assert decisions(run) == [("1", "design", "4", "")]


def test_an_edited_comment_names_whose_mark_moved_and_leads_back(tab):
    tab.decide("1", "design", text="Vague.", deduction="1")
    fields = tab.fields("comments.html?item=design&student=2")
    (deduction,) = (name for name in fields if name.startswith("deduction-"))
    page = tab.post("comments", fields | {deduction: "2"}, follow_redirects=True).text
    assert "The final mark of Student No1 (1) is now 3 (was 4)." in page
    assert '<a href="students/2.html?item=design" aria-keyshortcuts="k">Back to' in page


def test_merge_says_which_copy_is_not_there(run):
    with pytest.raises(InputError, match='nothere" does not exist, so nothing was merged'):
        run_merge(options_of("merge", run, run.parent / "nothere"))
