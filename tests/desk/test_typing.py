"""Hurry and slow replies change nothing: each key reaches the item that it was typed for."""

import json
import random
import time

import pytest

from tests.support.browser import keys_of, serving, settle, type_in
from tests.support.classroom import decisions
from tests.support.desk import Tab
from tests.support.marking import LATE, RIVALS, marking_run

pytestmark = pytest.mark.slow

WORDS = ["Good but", "quux, jaw", "a zx", "42", "Fien<Backspace><Backspace>ne", "ac<ArrowLeft>b"]
MOVES = [
    "m{mark}<Enter>",
    "m{mark}c{words}<Enter><Enter>",
    "c{words}<Shift+Enter>{words}<Escape>j",
    "n{words}<Tab>1<Enter>",
    "1m{mark}<Enter>",
    "/good<Enter><Enter>",
    "ga<Enter>",
    "jm{mark}<Enter>",
    "kx<Enter>",
    "tm{mark}<Enter>j",
    "bm1<Tab><Control+a>{words}<Enter>j",
    "ld2<Enter>j",
    "lw<Enter>j",
    "e1{words}<Enter><Escape><Escape>qj",
    "r/No3<Enter>m{mark}<Enter>",
    "qj",
    "<Control+z>",
    "<Control+z><Control+y>",
    "m99<Enter>c{words}<Escape>m1<Enter>",
]


def script_of(seed):
    rng = random.Random(seed)
    moves = [
        move.format(mark=rng.randrange(6), words=rng.choice(WORDS))
        for move in rng.sample(MOVES, len(MOVES))
    ]
    return keys_of("<Escape><Escape>".join(["jnGood.<Escape>j", *moves]))


def journal_of(run):
    """Without the times, and with each random id as its turn to appear."""
    names = {}

    def plain(name, value):
        if isinstance(value, dict):
            return {k: plain(k, v) for k, v in value.items() if k not in ("at", "id", "follows")}
        if isinstance(value, list):
            return [plain(name, element) for element in value]
        is_id = name in ("step", "undoes", "group", "remarks", "criterion")
        return names.setdefault(value, len(names)) if is_id and len(value) == 12 else value

    lines = (run / "journal.jsonl").read_text().splitlines()
    return [plain("", json.loads(line)) for line in lines]


@pytest.mark.parametrize(("seed", "gap"), [(1, 0), (2, 0.03), (3, 0.11), (4, 0.3)])
def test_a_hurried_typist_gets_a_patient_ones_journal(page, tmp_path_factory, seed, gap):
    patient, hurried = (marking_run(tmp_path_factory) for _ in range(2))
    with serving(patient) as url:
        page.goto(url)
        for key in script_of(seed):
            page.keyboard.press(key)
            settle(page)
    rng, replies, loads = random.Random(seed), random.Random(seed), []
    with serving(hurried, lambda: replies.uniform(0, 0.4)) as url:
        page.goto(url)
        page.on("load", loads.append)
        for key in script_of(seed):
            page.keyboard.press(key)
            time.sleep(rng.uniform(0, gap))
        settle(page)
    assert journal_of(hurried) == journal_of(patient)
    assert len(journal_of(patient)) > 10 and not loads


@pytest.fixture
def run(browser, tmp_path_factory):
    return marking_run(tmp_path_factory)


@pytest.fixture
def url(run):
    with serving(run, lambda: 0.15) as url:
        yield url


def test_typing_on_after_a_save_and_a_move(page, run, url):
    page.goto(url + "students/1.html?item=design")
    page.keyboard.type("m4\njm3cGood but your names are vague.\n", delay=110)
    settle(page)
    page.get_by_label("Change this mark: double").or_(page.locator("a#double")).click()
    page.keyboard.type("m2c")
    page.keyboard.insert_text("Déjà vu")
    type_in(page, ".<Enter>")
    assert decisions(run) == [
        ("1", "design", "4", ""),
        ("3", "design", "3", "Good but your names are vague."),
        (LATE, "double", "2", "Déjà vu."),
    ]


def test_no_letter_changes_a_mark(page, run, url):
    Tab(run, "Kim").decide(LATE, "late", days="1")
    before = (run / "journal.jsonl").read_bytes()
    page.goto(url + f"students/{LATE}.html?item=late")
    type_in(page, "<Escape>".join("uawzxogcdmnhiyv1sbuaxtuaxkuax"))
    assert (run / "journal.jsonl").read_bytes() == before


def test_a_refusal_keeps_the_form_and_what_was_typed_for_the_next_item(page, run, url):
    page.goto(url + "students/1.html?item=design")
    assert type_in(page, "m44cMine.<Enter>cNext one.<Escape>m3<Enter>") == "Student No1"
    assert "from 0 to 5" in page.inner_text("#notice") and decisions(run) == []
    assert "cNext one.m3" in page.inner_text("#notice")
    type_in(page, "<Escape><Escape>m4<Enter><Enter>")
    assert decisions(run) == [("1", "design", "4", "Mine.")]


@pytest.mark.parametrize("keys", ["", "<Escape>", "<Shift+Enter>", "<Control+z>"])
def test_a_bare_enter_decides_nothing_where_a_save_has_led(page, run, url, keys):
    page.goto(url + f"students/{RIVALS}.html?item=rival-copies")
    type_in(page, "a<Enter>")
    page.goto(url + f"students/{LATE}.html?item=late")
    type_in(page, "w")
    page.click("button.main")
    type_in(page, keys + "<Enter>")
    assert [row[2] for row in decisions(run)[1:]] == ([] if "z" in keys else ["waived"])
    assert "Enter alone saves nothing" in page.inner_text("#notice")


def test_ctrl_enter_saves_a_comment(page, run, url):
    page.goto(url + "students/1.html?item=design")
    type_in(page, "m4cOne.<Control+Enter>m3cTwo.<Control+Enter>")
    assert decisions(run) == [("1", "design", "4", "One."), ("2", "design", "3", "Two.")]


def test_undo_takes_back_a_tick_before_another_students_mark(page, run, url):
    page.goto(url + "students/1.html?item=design")
    type_in(page, "nVague.<Tab>1<Enter>1a<Control+z><Control+z>m3<Enter>")
    assert decisions(run) == [("1", "design", "4", "Vague."), ("2", "design", "3", "")]


def test_going_back_ends_a_refusal(page, run, url):
    page.goto(url + "students/1.html?item=design")
    type_in(page, "jm44<Enter>")
    page.go_back()
    page.get_by_text("not saved: design for Student No2").wait_for()
    type_in(page, "m4<Enter>")
    assert decisions(run) == [("1", "design", "4", "")]


def test_a_form_that_is_left_unsaved_is_named_and_comes_back(page, run, url):
    page.goto(url + "students/1.html?item=design")
    type_in(page, "cMine.<Escape>m4j")
    assert "not saved: design for Student No1" in page.inner_text("#notice")
    page.go_back()
    page.get_by_text("What you typed here is back").wait_for()
    type_in(page, "<Enter>")
    assert decisions(run) == [("1", "design", "4", "Mine.")]


def test_a_desk_that_has_stopped_loses_no_typing(page, run):
    with serving(run) as url:
        page.goto(url + "students/1.html?item=design")
    page.route("**/decide", lambda route: route.abort())
    type_in(page, "cMine.<Enter>")
    assert "did not answer" in page.inner_text("#notice")
    assert page.input_value("[name=comment]") == "Mine."


def test_all_is_in_view_on_a_small_laptop(page, tmp_path_factory):
    from playwright.sync_api import expect

    run = marking_run(tmp_path_factory, more_faulty=46)
    tab = Tab(run, "Kim")
    for number in range(15):
        tab.decide("1", "design", text=f"Comment {number}, on names that say little of their use.")
    with serving(run) as url:
        page.goto(url + "students/2.html?item=double")
        type_in(page, "gm2<Enter>")
        assert "50 final marks moved" in page.inner_text("#said")
        for part in (".decide .finding", ".decide .repair", ".decide .main"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
        type_in(page, "j")
        for part in (".decide h3", ".remarks label:last-child", ".decide .main"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("control", ["button.main", "label.choice"])
def test_a_click_during_a_wait_is_refused_aloud(page, run, url, control):
    page.goto(url + "students/1.html?item=design")
    box, held = page.locator(control).bounding_box(), []
    page.route("**/decide", lambda route: held.append(route))
    with page.expect_request("**/decide"):
        page.keyboard.type("m4\n")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.keyboard.type("m3\n")
    held[0].continue_()
    settle(page)
    assert "that click was not applied" in page.inner_text("#notice")
    assert decisions(run) == [("1", "design", "4", "")]


def test_a_stale_undo_is_not_called_a_save(page, run, url):
    page.goto(url + "students/1.html?item=design")
    type_in(page, "m4<Enter>")
    Tab(run, "Kim").decide("3", "design", score="2")
    type_in(page, "<Control+z>")
    assert page.inner_text("#notice").startswith("Not undone. That is no longer the latest")
