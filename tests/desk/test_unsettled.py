"""What the grader cannot settle is held, and the desk offers the likeliest mark."""

import shutil

import pytest

from harness.grading.grader import Grader
from tests.support import unsettled
from tests.support.classroom import words_of
from tests.support.desk import Tab
from tests.support.downloads import grade_class, grades, moodle, moodle_imports, write

UPLOADS = {1: "likely right", 2: "likely right", 3: "likely wrong", 4: "partly wrong"}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("unsettled")
    for number, text in UPLOADS.items():
        write(home / "download", moodle("Someone", number, {"task.py": f"# {text}".encode()}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Grader, "grade", unsettled.grade)
        lab = unsettled.lab(home / "lab")
        return home / "run", grade_class(home / "download", home / "run", assignment=lab).said


@pytest.fixture
def run(graded, tmp_path):
    return shutil.copytree(graded[0], tmp_path / "run")


def uploaded(run):
    return moodle_imports(run / "upload/worksheet.csv")


def feedback(run, student):
    return words_of((run / f"feedback/{student}.html").read_text())


def test_it_is_held_with_what_was_earned(graded):
    run, said = graded
    assert grades(run)["1"] == ("7", "held unsettled") and not uploaded(run)
    assert "1: Unsettled: double (earned 2, likeliest 5)." in said
    assert "Unsettled: 3 marks" in feedback(run, 1) and "likeliest" not in feedback(run, 1)


@pytest.mark.parametrize(
    "form", [{"action": "accept"}, {}, {"score": ""}, {"action": "accept", "comment": "Fine."}]
)
def test_every_confirmation_gives_the_likeliest_mark(run, form):
    tab = Tab(run)
    assert "earned 2 by passing, and the likeliest mark is 5" in tab.text("students/1.html")
    tab.decide("1", "double", **form)
    assert grades(run)["1"] == ("10", "adjusted") and uploaded(run)["1"][0] == 10
    assert "nsettled" not in feedback(run, 1)


def test_a_comment_alone_releases_nothing(run):
    Tab(run).decide("1", "double", comment="Come and see me.")
    assert grades(run)["1"] == ("7", "held unsettled")


def test_a_group_is_those_with_the_same_offer(run):
    Tab(run).decide("1", "double", group=True, action="accept")
    assert {who: mark for who, (mark, _) in uploaded(run).items()} == {"1": 10, "2": 10}


def test_a_typed_mark_counts_and_ends_the_doubt(run):
    Tab(run).decide("4", "double", score="0")
    assert "Lost: double (-5)" in uploaded(run)["4"][1]
    page = feedback(run, 4)
    assert "wrong answer" in page and "nsettled" not in page and "uses half" not in page


def test_a_total_does_not_turn_what_is_unsettled_into_a_loss(run):
    tab = Tab(run)
    for student in ("1", "4"):
        tab.decide(student, "total", score="9")
    assert "Lost" not in uploaded(run)["1"][1] and "Lost: double (-2)" in uploaded(run)["4"][1]
    assert "What to fix" not in feedback(run, 1) and "a person" not in feedback(run, 1)
