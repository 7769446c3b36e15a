import errno
import re
import signal
import socket
import subprocess
import sys
import urllib.request
import zipfile
from dataclasses import replace

import pytest

from harness.cli.review import run_review
from harness.desk.app import new_token
from harness.model.messages import InputError
from harness.model.result import Finding, Status
from harness.runs.folder import RunFolder
from tests.support.classroom import (
    ADA,
    BO,
    CY,
    DEE,
    DOUBT,
    EVE,
    GUS,
    HAL,
    IVY,
    SHARED_FAULT,
    decisions,
    final_mark,
    own_copy,
    rows_of,
)
from tests.support.desk import ORIGIN, TOKEN, Tab
from tests.support.downloads import options_of

HEADER = "student_id,criterion,score,comment\n"


@pytest.fixture
def run(tmp_path_factory):
    return own_copy(tmp_path_factory)


@pytest.fixture
def tab(run):
    return Tab(run)


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """For tests in which nothing may change."""
    run = own_copy(tmp_path_factory)
    return run, Tab(run)


def save_in_a_spreadsheet(run, text):
    (run / "adjustments.csv").write_text(text, "utf-8")


def regrade(run, student, **changes):
    """Leaves what a regrade would, had it changed one student's `SHARED_FAULT`."""
    folder = RunFolder(run)
    roster = folder.read_roster()
    entry = next(entry for entry in roster.entries if entry.student.id == student)
    result = folder.read_result(entry)
    criteria = [replace(c, **changes) if c.id == SHARED_FAULT else c for c in result.criteria]
    folder.write_roster(replace(roster, finished=False))
    result = replace(result, criteria=tuple(criteria))
    folder.result_file(entry).write_text(result.to_json())
    entries = (
        replace(listed, earned=result.score) if listed is entry else listed
        for listed in roster.entries
    )
    folder.write_roster(replace(roster, entries=tuple(entries)))


def uploaded(run):
    rows = rows_of(run / "upload" / "worksheet.csv")
    return {row["Identifier"].split()[-1]: row for row in rows}


def test_the_queue_holds_every_doubt_and_flag_with_held_grades_first(untouched):
    _, tab = untouched
    queue = re.findall(r'<a href="students/(\d+)\.html\?item=([^"]+)">', tab.get("").text)
    assert (queue[0], queue[-1]) == ((HAL, "unreadable"), (IVY, "missing"))
    assert set(queue[1:-1]) == {(CY, "late"), (DEE, "late"), (GUS, "missing-file"), (EVE, DOUBT)}
    assert "Similar work 2 pairs" in tab.text("queue.html")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *((path, 200) for path in ("index.html", "pairs/1.html", "style.css", "app.js", "desk.js")),
        (f"students/{IVY}.html", 200),
        *((path, 404) for path in ("pairs/0.html", "pairs/99.html", "students/1.html")),
        *((path, 404) for path in (f"students/{ADA}.html?item=nothing", "grades.csv")),
        ("decide", 405),
    ],
)
def test_it_serves_its_pages_and_nothing_else(untouched, path, status):
    response = untouched[1].get(path)
    assert response.status_code == status
    assert (response.headers["Cache-Control"] == "no-store") != path.endswith((".css", ".js"))
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/index.html", "/the-toke/", f"/{TOKEN}x/", "/é/"])
def test_it_needs_the_token(untouched, path):
    response = untouched[1].client.get(path, base_url=ORIGIN)
    assert response.status_code == 403
    assert TOKEN not in response.text


def test_each_token_is_long_and_new():
    assert len({new_token(), new_token()}) == 2
    assert len(new_token()) >= 32


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example:8123"},
        {"Host": "elsewhere.example:8123", "Origin": "http://elsewhere.example:8123"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:8124"},
        {"Origin": "null"},
    ],
)
def test_it_refuses_a_foreign_host_or_origin(untouched, headers):
    run, tab = untouched
    assert tab.get("", headers=headers).status_code == 403
    assert tab.post("decide", tab.form(BO, SHARED_FAULT), headers=headers).status_code == 403
    assert decisions(run) == []


@pytest.mark.parametrize("score", ["5", "-1", "1.234", "nan", "two"])
def test_a_bad_mark_is_refused(untouched, score):
    run, tab = untouched
    response = tab.decide(BO, SHARED_FAULT, score=score, comment="<b>Long</b> thoughts.")
    assert response.status_code == 400
    assert "from 0 to 4" in response.text
    assert decisions(run) == []


def test_a_decision_reaches_every_file_and_undo_takes_it_back(run, tab):
    before = {path: path.read_bytes() for path in (run / "grades.csv", *run.glob("upload/*"))}
    assert tab.decide(BO, SHARED_FAULT, score="2.5", comment="Close.").status_code == 303
    assert decisions(run) == [(BO, SHARED_FAULT, "2.5", "Close.")]
    assert final_mark(run, BO) == uploaded(run)[BO]["Grade"] == "98.5"
    assert "Close." in uploaded(run)[BO]["Feedback comments"]
    with zipfile.ZipFile(run / "upload" / "feedback.zip") as archive:
        page = archive.read(next(name for name in archive.namelist() if BO in name))
    assert b"98.5 out of 100" in page
    assert "98.5" in (run / "report" / "index.html").read_text("utf-8")
    assert "Close." in (run / "journal.jsonl").read_text()
    assert f"Saved: {SHARED_FAULT} set to 2.5, for Bo Marsh" in tab.text("")

    assert tab.undo().location.endswith(f"students/{BO}.html?item={SHARED_FAULT}")
    assert decisions(run) == []
    assert {path: path.read_bytes() for path in before} == before


def test_accepting_each_item_leads_through_the_queue_and_releases_held_grades(run, tab):
    assert HAL not in uploaded(run)
    location = f"students/{HAL}.html?item=unreadable"
    for _ in range(6):
        student, item = re.search(r"(\d+)\.html\?item=(.+)", location).groups()
        location = tab.decide(student, item, action="accept").location
    assert location.endswith("queue.html")
    assert len(decisions(run)) == 6
    assert [uploaded(run)[student]["Grade"] for student in (HAL, CY)] == ["0", "0"]
    assert "Nothing is waiting." in tab.text("")
    assert "Upload grading worksheet" in tab.text("")


def test_a_mark_typed_at_a_flag_sets_the_total_and_can_be_removed(run, tab):
    tab.decide(HAL, "unreadable", score="40")
    assert decisions(run) == [(HAL, "total", "40", "")]
    assert uploaded(run)[HAL]["Grade"] == "40"
    tab.decide(HAL, "total", action="clear")
    assert decisions(run) == []
    assert HAL not in uploaded(run)


def test_a_group_decision_spares_those_already_decided_and_is_undone_whole(run, tab):
    tab.decide(DEE, SHARED_FAULT, score="0")
    tab.decide(BO, SHARED_FAULT, group=True, score="3")
    assert [row[::2] for row in decisions(run)] == [(DEE, "0"), (BO, "3"), (CY, "3")]
    tab.undo()
    assert [row[::2] for row in decisions(run)] == [(DEE, "0")]


def test_accepting_for_a_group_keeps_each_students_own_mark(run, tab):
    regrade(run, CY, score=0)
    assert "They have from 0 to 1." in tab.text(f"students/{BO}.html?item={SHARED_FAULT}")
    tab.decide(BO, SHARED_FAULT, group=True, action="accept")
    assert [row[::2] for row in decisions(run)] == [(BO, "1"), (CY, "0"), (DEE, "1")]


def test_a_group_does_not_mix_doubts_with_faults(run, tab):
    regrade(run, CY, status=Status.REVIEW, score=4)
    tab.decide(BO, SHARED_FAULT, group=True, score="2")
    assert [row[0] for row in decisions(run)] == [BO, DEE]


def test_a_group_that_has_changed_is_refused(run, tab):
    form = tab.form(BO, SHARED_FAULT, group=True)
    save_in_a_spreadsheet(run, HEADER + f"{CY},{SHARED_FAULT},four,\n")
    assert tab.post("decide", form).status_code == 409
    tab.decide(BO, SHARED_FAULT, group=True)
    assert [row[::2] for row in decisions(run)] == [(CY, "four"), (BO, "1"), (DEE, "1")]


@pytest.mark.parametrize(
    "comment", ["=1+1", "'=x", 'Two\nlines, "quoted"', "نمی\u200cشود </textarea>"]
)
def test_a_comment_comes_back_as_it_was_written(run, tab, comment):
    tab.decide(BO, SHARED_FAULT, comment=comment.replace("\n", "\r\n"))
    assert tab.form(BO, SHARED_FAULT)["comment"] in (comment, comment.lstrip("'"))
    assert not decisions(run)[0][3].startswith("=")
    assert tab.undo().status_code == 303


def test_a_second_tab_cannot_overwrite_the_first(run, tab):
    second = tab.form(BO, SHARED_FAULT)
    tab.decide(BO, SHARED_FAULT, score="2")
    assert tab.post("decide", second | {"score": "3"}).status_code == 409
    assert decisions(run) == [(BO, SHARED_FAULT, "2", "")]


@pytest.mark.parametrize(
    "saved",
    [
        HEADER + f"{BO},{SHARED_FAULT},3,\n",
        HEADER + f"{BO},{SHARED_FAULT},a slip,but someone's words\n",
        HEADER + f"{BO},total,50,\n",
        f"{BO},{SHARED_FAULT},3,the heading is lost\n",
    ],
)
def test_an_edit_in_a_spreadsheet_is_never_overwritten(run, tab, saved):
    form = tab.form(BO, SHARED_FAULT)
    save_in_a_spreadsheet(run, saved)
    assert {tab.post("decide", form).status_code for _ in range(2)} <= {400, 409}
    assert (run / "adjustments.csv").read_text("utf-8") == saved


def test_other_rows_and_columns_from_a_spreadsheet_are_kept_and_applied(run, tab):
    form = tab.form(BO, SHARED_FAULT)
    save_in_a_spreadsheet(run, f"{HEADER.strip()},by\n{CY},late,waived,Ill.,Kim\n")
    tab.post("decide", form | {"score": "2"})
    assert decisions(run) == [
        (CY, "late", "waived", "Ill.", "Kim"),
        (BO, SHARED_FAULT, "2", "", ""),
    ]
    assert (final_mark(run, CY), final_mark(run, BO)) == ("97", "98")


def test_undo_spares_a_later_decision_and_a_later_edit(run, tab):
    tab.decide(BO, SHARED_FAULT, score="2")
    older = tab.step("undo")
    tab.decide(CY, "late", action="waive")
    assert tab.post("undo", older).status_code == 409
    text = (run / "adjustments.csv").read_text("utf-8")
    save_in_a_spreadsheet(run, text.replace("waived,", "waived,Edited."))
    assert tab.undo().status_code == 409
    assert tab.undo().status_code == 303
    assert decisions(run) == [(CY, "late", "waived", "Edited.")]


def test_a_form_from_before_a_regrade_is_refused(run, tab):
    form = tab.form(BO, SHARED_FAULT)
    regrade(run, BO, score=0)
    assert tab.post("decide", form).status_code == 409
    assert final_mark(run, BO) == "96"


def test_a_regrade_is_taken_in_even_if_the_roster_is_the_same(run, tab):
    roster, page = (run / "run.json").read_bytes(), f"students/{BO}.html?item={SHARED_FAULT}"
    assert "Other words." not in tab.text(page)
    regrade(run, BO, findings=(Finding("Other words."),))
    assert (run / "run.json").read_bytes() == roster and "Other words." in tab.text(page)


def test_a_decision_about_an_older_upload_returns_to_the_queue(run, tab):
    tab.decide(BO, SHARED_FAULT, score="2")
    folder = RunFolder(run)
    roster = folder.read_roster()
    entries = [
        replace(entry, upload="new") if entry.key == BO else entry for entry in roster.entries
    ]
    folder.write_roster(replace(roster, entries=tuple(entries)))
    assert "the upload has changed since this was decided" in tab.text("")
    tab.decide(BO, SHARED_FAULT, action="accept")
    assert "Bo Marsh" not in tab.text("").partition("Undo")[2]
    assert final_mark(run, BO) == "98"


def test_it_warns_of_a_workbook_and_of_bad_rows(run, tab):
    (run / "adjustments.xlsx").touch()
    save_in_a_spreadsheet(run, HEADER + "999,total,1,\n")
    assert "adjustments.xlsx is not read" in tab.text("")
    assert "adjustments.csv, line 2" in tab.text("")


def test_a_decision_that_cannot_be_written_is_not_called_saved(run, tab, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr("harness.runs.backups.write_atomically", refuse)
    response = tab.decide(BO, SHARED_FAULT, score="2")
    assert response.status_code == 503
    assert "journal.jsonl" in response.text
    monkeypatch.undo()
    assert "Saved" not in tab.text("") and decisions(run) == []


def test_a_decision_is_safe_while_a_spreadsheet_locks_the_file(run, tab, monkeypatch):
    def refuse(path, *_, **__):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr("harness.runs.decisions.write_atomically", refuse)
    tab.decide(BO, SHARED_FAULT, score="2")
    assert "is locked" in tab.text("") and final_mark(run, BO) == "98"
    monkeypatch.undo()
    save_in_a_spreadsheet(run, HEADER + f"{CY},late,waived,\n")
    tab.get("")
    assert [row[0] for row in decisions(run)] == [CY, BO]


def test_a_derived_file_that_cannot_be_written_is_named_and_tried_again(run, tab):
    (run / "grades.csv").unlink()
    (run / "grades.csv").mkdir()
    tab.decide(BO, SHARED_FAULT, score="2")
    assert 'grades.csv" is out of date' in tab.text("")
    (run / "grades.csv").rmdir()
    assert "out of date" not in tab.text("")
    assert final_mark(run, BO) == "98"


def test_review_refuses_a_busy_port_and_a_folder_that_is_no_run(untouched, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(InputError, match="in use"):
        run_review(options_of("review", untouched[0], "--port", busy.getsockname()[1]))
    with pytest.raises(InputError, match="not a run folder"):
        run_review(options_of("review", tmp_path, "--no-browser"))


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to just one process")
def test_the_command_prints_a_loopback_url_and_stops_cleanly_on_ctrl_c(run):
    with subprocess.Popen(
        [sys.executable, "-m", "harness", "review", run, "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            url = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", url)
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
                assert b"6 items to decide" in page.read()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1] == ""
        finally:
            process.kill()
    assert process.returncode == 0
