"""Decisions, merges, regrades and kills on real run folders: each decision stays with its owner."""

import contextlib
import random
import re
import shutil
from itertools import count

import pytest

from harness.model.messages import InputError
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook
from harness.runs.recovery import recover
from tests.support.assignments import write_assignment
from tests.support.downloads import contents, export, listing, moodle, worksheet, write
from tests.support.programs import ROOT, SOLITAIRE
from tests.support.sections import CASES, RIGHT, WRONG, Run, graded_sections, killed_at

OWNERS = {"ann": "one ann", "Wei Li": "one Wei Li", "bo": "two bo", "Wei Li~2": "two Wei Li"}


@pytest.fixture
def run(tmp_path_factory):
    return graded_sections(tmp_path_factory)


def owners(run):
    return {who: run.source(who).rpartition("# ")[2].strip() for who in run.grades}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_decision_is_lost_or_changes_owner(run, seed):
    rng, copies, worth = random.Random(seed), {}, 5
    free = [(who, name) for who in OWNERS for name in ("double", "half", "bonus")]
    rng.shuffle(free)
    decided, added = {}, set()

    def finish(command):
        with killed_at(rng.randrange(25)):
            command()
        if rng.random() < 0.3:  # Someone tries another command first.
            with contextlib.suppress(InputError):
                export(run.path)
        try:
            assert command().status == 0
        except InputError as error:
            assert "Nothing was added" in str(error)

    for step in range(14):
        who, action = rng.choice(list(OWNERS)), rng.choice("ddccmggwaa")
        section, _, name = OWNERS[who].partition(" ")
        if action in "dc" and free:
            slot, target = free.pop(), run if action == "d" else run.copy(f"copy{step}")
            full = 5 if slot[1] != "double" else worth
            target.append(f"{slot[0]},{slot[1]},{full * 0.4:g},For {OWNERS[slot[0]]}")
            copies |= {target: slot} if action == "c" else {}
            decided |= {slot: 0.4} if action == "d" else {}
            finish(lambda: export(run.path))
        elif action == "m" and copies:
            order = rng.sample(list(copies), len(copies))
            finish(lambda order=order: run.merge(*order))
            decided |= dict.fromkeys(copies.values(), 0.4)
        elif action == "g":
            run.hand_in(section, name, rng.choice([RIGHT, WRONG]) + f"x = {step}\n")
            sections = rng.choice([[section], ["two", "one"]])
            finish(lambda sections=sections: run.grade(*sections))
        elif action == "w":
            worth = rng.choice([5, 10, 20])
            finish(lambda worth=worth: run.reweigh(f"[marks]\ndouble = {worth}"))
        elif action == "a":
            mail = write(run.home / "mail", {"task.py": f"{RIGHT}# {OWNERS[who]}\n".encode()})
            given = "--remove" if who in added else mail
            finish(lambda who=who, given=given: run.add(who, given))
            added ^= {who}
        assert owners(run) == OWNERS, step
        assert run.rows == sorted(
            (who, name, f"{share * (worth if name == 'double' else 5):g}", f"For {OWNERS[who]}")
            for (who, name), share in decided.items()
        ), step


@pytest.mark.slow
def test_an_add_that_is_killed_at_any_write_can_be_repeated_and_removed(run):
    original, grades = run.source("ann"), run.grades
    mail = write(run.home / "mail", {"task.py": RIGHT.encode()})
    for number in count():
        trial = run.copy("trial")
        with killed_at(number) as stops:
            trial.add("ann", mail)
        trial.add("ann", mail)
        trial.add("ann", "--remove")
        assert (trial.source("ann"), trial.grades) == (original, grades), stops
        if not stops or "feedback" in str(stops[0]):  # What is left is only pages.
            break


@pytest.mark.slow
def test_an_id_stays_with_its_owner_when_one_section_is_graded_again(run):
    run.type("Wei Li,bonus,2,Private.")
    run.hand_in("two", "Wei Li", WRONG + "x = 1\n")
    (run.home / "two").rename(run.home / "renamed")
    run.grade("renamed")
    assert owners(run) == OWNERS and "x = 1" in run.source("Wei Li~2")
    assert (run.grades["Wei Li"], run.grades["Wei Li~2"]) == (("12", "adjusted"), ("5", ""))


@pytest.mark.slow
def test_a_third_section_takes_no_id_even_of_someone_who_was_dropped(run):
    run.type("Wei Li,bonus,2,Private.")
    run.grade("two", drop_absent=True)
    for name in ("cy", "Wei Li"):
        run.hand_in("three", name, RIGHT)
    assert 'The second is "Wei Li~3"' in run.grade("three").said
    run.grade("one")
    assert owners(run) == OWNERS | {"cy": "three cy", "Wei Li~3": "three Wei Li"}
    assert run.grades["Wei Li"] == ("12", "adjusted")


@pytest.mark.slow
@pytest.mark.parametrize("is_regrouped", [False, True])
def test_sections_may_share_two_names_by_chance(run, is_regrouped):
    for section, others in (("three", "cd"), ("four", "ef")):
        for name in ("Jo", "Kim", *others):
            run.hand_in(section, name, RIGHT)
    if is_regrouped:
        shutil.copytree(run.home / "three/Kim", run.home / "four/Kim", dirs_exist_ok=True)
    run.grade("three")
    run.type("Jo,bonus,2,Private.")
    run.grade("four")
    assert run.source("Jo").endswith("# four Jo\n" if is_regrouped else "# three Jo\n")
    assert run.grades.get("Jo~2") == (None if is_regrouped else ("10", ""))


@pytest.mark.slow
def test_a_namesake_who_cannot_be_told_is_refused_until_added(run):
    folder, before = run.hand_in("late", "Wei Li", RIGHT), contents(run.path)
    with pytest.raises(InputError, match="not clear whose upload"):
        run.grade("late")
    assert contents(run.path) == before
    run.add("Wei Li~2", folder)
    run.grade("late")
    assert owners(run) == OWNERS | {"Wei Li~2": "late Wei Li"}


@pytest.mark.slow
def test_a_run_that_gave_namesakes_other_ids_is_not_merged(run):
    other = Run(run.home, "other")
    other.grade("two", "one", assignment=run.home / "lab")
    with pytest.raises(InputError, match="is a namesake's"):
        run.merge(other)


def test_another_assignment_is_refused_untouched(run):
    run.type("ann,total,7,")
    cases = '@case("shout", each=["a"])\ndef shouts(text):\n    look(shout(text))'
    reference = "def shout(text):\n    return text.upper()"
    lab = write_assignment(run.home / "lab2", {"shout": 10}, reference, cases)
    before = contents(run.path)
    with pytest.raises(InputError, match="this is another assignment"):
        run.grade("one", assignment=lab)
    assert contents(run.path) == before


@pytest.mark.slow
@pytest.mark.parametrize("renames", [True, False])
def test_a_merged_decision_on_a_renamed_criterion_is_held_and_shown(run, renames):
    copy = run.copy("copy")
    copy.append("ann,double,3,Nearly.")
    texts = (text.replace("double", "twice") for text in (RIGHT, CASES))
    run.grade(assignment=write_assignment(run.home / "lab2", {"twice": 5, "half": 5}, *texts))
    for done in (run.merge(copy), export(run.path)):
        assert done.status == 2 and "ann double (3 of 5, by" in done.said
        assert "held" in run.grades["ann"][1] and run.rows == [("ann", "double", "3", "Nearly.")]
    file = run.path / "adjustments.csv"
    file.write_text(re.sub("double" if renames else "ann.*", "twice" * renames, file.read_text()))
    for done in (export(run.path), run.merge(copy)):
        assert done.status == 0 and "held" not in run.grades["ann"][1]
        assert run.rows == [("ann", "twice", "3", "Nearly.")] * renames


@pytest.mark.slow
def test_a_conflict_on_a_criterion_that_is_gone_can_be_deleted(run):
    run.type("ann,double,1,")
    copy = run.copy("copy")
    copy.append("ann,double,3,")
    file = run.path / "adjustments.csv"
    for command in (lambda: run.reweigh('[marks]\ndouble = "off"'), lambda: run.merge(copy)):
        file.write_text(re.sub("ann.*", "", file.read_text()))
        command()
    assert "held" in run.grades["ann"][1] and run.rows == [("ann", "double", "3", "")]
    file.write_text(re.sub("ann.*", "", file.read_text()))
    assert (export(run.path).status, run.rows) == (0, [])


@pytest.mark.slow
def test_a_merged_decision_waits_for_its_student_whatever_is_decided_meanwhile(run):
    copy, other = run.copy("copy"), run.copy("other")
    run.hand_in("one", "cy", RIGHT)
    copy.grade("one")
    copy.append("cy,bonus,1,")
    other.append("bo,bonus,2,")
    run.merge(copy, other)
    run.grade("one")
    assert run.grades["cy"] == ("11", "adjusted")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "spared"),
    [
        (rb"\r?\n", b"\r\n", ""),
        (b"\n", b"\r\n", ""),
        (b"\r\n", b"\n", ""),
        (b"\n", b"\r\n", "kept"),
    ],
)
def test_a_copy_that_changes_line_endings_still_opens(run, old, new, spared):
    mixed, windows = RIGHT.replace("\n", "\r\n", 2), RIGHT.replace("\n", "\r\n")
    for who, text in (("ann", mixed), ("bo", windows)):
        run.add(who, write(run.home / "mail", {"task.py": text.encode()}))
    run.type('ann,double,3,"Two\nlines."', "Wei Li,half,1,")
    grades, events = run.grades, (run.path / "journal.jsonl").read_bytes().count(b"\n")
    files = contents(run.path).items()
    write(run.path, {n: re.sub(old, new, data) for n, data in files if n.split("/")[0] != spared})
    assert (export(run.path).status, run.grades) == (0, grades)
    assert (run.grade().status, run.grades, run.source("ann")) == (0, grades, mixed)
    assert (run.path / "journal.jsonl").read_bytes().count(b"\n") == events
    run.add("ann", "--remove")
    assert run.source("ann") == f"{WRONG}# one ann\n"


@pytest.mark.slow
def test_two_lost_uploads_are_named_and_can_be_added_one_at_a_time(run):
    for who in ("ann", "bo"):
        shutil.rmtree(run.path / "sources" / who)
    with pytest.raises(InputError, match="damaged for ann and bo"):
        run.grade()
    for who, section in (("ann", "one"), ("bo", "two")):
        run.add(who, run.home / section / who)
    assert run.grade().status == 0 and owners(run) == OWNERS


@pytest.mark.slow
def test_nothing_of_one_members_reaches_the_groups_page(run):
    team = Run(run.home, "team")
    write(run.home / "teams", moodle("Blue", 77, {"task.py": RIGHT.encode()}))
    rows = (listing(n, name, group="Blue") for n, name in ((1, "Ann Lo"), (2, "Bo Wu")))
    (sheet := run.home / "teams.csv").write_bytes(worksheet(*rows))
    team.grade("teams", assignment=run.home / "lab", sheet=sheet)
    archive = team.path / "upload/feedback.zip"
    before = archive.read_bytes()
    team.type("1,extension,3,In hospital.")
    assert b"Blue_77" in before and archive.read_bytes() == before
    assert "extension of 3 days" in (team.path / "feedback/1.html").read_text()
    assert "no page for Blue" in team.add("2", run.home / "one/ann").said
    assert b"assignsubmission" not in archive.read_bytes()


def test_reading_changes_nothing_and_recovering_is_a_step_of_its_own(run):
    run.type("ann,total,7,")
    run.append("bo,total,6,")
    for name in ("journal.jsonl", "rubric.toml"):
        (run.path / name).unlink()
    folder, before = RunFolder(run.path), contents(run.path)
    marks = Gradebook(folder, folder.read_roster(), "").marks
    assert (marks["ann"].score, marks["bo"].score, contents(run.path)) == (7, 6, before)
    recover(folder)
    assert contents(run.path).keys() - before.keys() == {"journal.jsonl", "rubric.toml"}


def test_reading_an_older_run_does_not_upgrade_it(tmp_path):
    folder = RunFolder(shutil.copytree(ROOT / "tests/data/run-format-1", tmp_path / "run"))
    before = contents(folder.path)
    Gradebook(folder, folder.read_roster(), SOLITAIRE.toml)
    assert contents(folder.path) == before
