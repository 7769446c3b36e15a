"""`solgrade new --tests`, and what a draft's inputs are like."""

import textwrap
import tomllib

import pytest

import harness
from tests.support.grading import solgrade

GRADES = '''
def letter(score):
    """
    >>> letter(95)
    'A'
    """
    if score >= 90:
        return "A"
    if score >= 50:
        return "B"
    return "F"


def best(scores):
    return letter(max(scores))
'''
TESTS = """
import pytest
from answer import best, letter
def test_top():
    assert letter(95) == "A"
def test_several():
    assert best([20, 60]) == "B"
def test_wrong():
    assert letter(0) == "A"
@pytest.mark.skip
def test_later():
    assert letter(1) == "F"
"""
WEIGHTED = """
import unittest
from gradescope_utils.autograder_utils.decorators import visibility, weight
from answer import letter
class Test(unittest.TestCase):
    @weight(0.5)
    def test_a(self): self.assertEqual(letter(95), "A")
    @weight(2)
    @visibility("after_published")
    def test_b(self): self.assertEqual(letter(60), "B")
"""

pytestmark = pytest.mark.slow


def drafted(folder, files, *words):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))
    given = [folder / word if word[0] != "-" else word for word in words]
    run = solgrade("new", *given, "--out", folder / "lab")
    assert run.returncode == 0, run.stderr
    return " ".join(run.stdout.split())


def score(folder, text):
    (folder / "up").mkdir(exist_ok=True)
    (folder / "up/answer.py").write_text(textwrap.dedent(text))
    return harness.check(folder / "up", assignment=folder / "lab")["score"]


@pytest.mark.parametrize("option", [["--tests"], []])
def test_tests_come_in_and_their_gaps_are_drafted(tmp_path, option):
    files = {"answer.py": GRADES, "test_answer.py": TESTS}
    said = drafted(tmp_path, files, "answer.py", *option, "test_answer.py")
    assert (
        "test_wrong. It fails on the model answer" in said and "test_later. It is skipped" in said
    )
    entries = tomllib.loads((tmp_path / "lab/tests.toml").read_text())["test_answer.py"]
    assert list(entries.values()) == ["letter", "best", "off", "off"]
    assert score(tmp_path, GRADES) == 100 > score(tmp_path, GRADES.replace(">= 50", "> 50"))
    assert solgrade("validate", tmp_path / "lab").returncode == 0


def test_weights_and_visibility_are_honoured(tmp_path):
    drafted(tmp_path, {"answer.py": GRADES, "t/test_a.py": WEIGHTED}, "answer.py", "--tests", "t")
    assert (score(tmp_path, GRADES), score(tmp_path, GRADES.replace('"B"', '"C"'))) == (2.5, 0.5)
    assert "weight = 4, hidden = true" in (tmp_path / "lab/tests.toml").read_text()


def test_doctests_come_from_the_model_answer_or_a_document(tmp_path):
    notes = ">>> from answer import best\n>>> best([7777])\n'A'\n"
    words = "answer.py", "--tests", "answer.py", "--hidden-tests", "notes.txt"
    assert "2 tests" in drafted(tmp_path, {"answer.py": GRADES, "notes.txt": notes}, *words)
    assert score(tmp_path, GRADES) == 100
    kit = solgrade("kit", "--assignment", tmp_path / "lab", "--out", tmp_path / "kit.pyz")
    assert "examples_of_answer.py" in kit.stdout and "notes" not in kit.stdout


def test_texts_are_grown_to_each_way_through_the_model_answer(tmp_path):
    clock = '''
        def to_24(text):
            """
            >>> to_24("9:15 AM")
            555
            """
            hour, minute = map(int, text[:-3].split(":"))
            if minute > 59:
                raise ValueError
            if hour == 12:
                hour = 0
            if text.endswith("PM"):
                hour += 12
            return hour * 60 + minute
    '''
    drafted(tmp_path, {"answer.py": clock}, "answer.py")
    assert score(tmp_path, clock) == 100
    for slip in (("> 59", "> 60"), ("hour == 12", 'hour == 12 and "AM" in text')):
        assert score(tmp_path, clock.replace(*slip)) < 100
    assert "hidden=" in (tmp_path / "lab/cases.py").read_text()


def test_a_parameter_may_be_a_list_of_the_model_answers_objects(tmp_path):
    answer = """
        class Jar:
            def __init__(self, owner: str):
                self.owner, self.coins = owner, 0
            def add(self, coins: int):
                self.coins += coins
            def value(self):
                return self.coins
        def richest(jars: list[Jar]):
            return max((jar.value() for jar in jars), default=0)
    """
    drafted(tmp_path, {"answer.py": answer}, "answer.py")
    assert score(tmp_path, answer) == 100 > score(tmp_path, answer.replace("max(", "min("))
    assert '"Ann"' in (tmp_path / "lab/cases.py").read_text()


SHARING = """
import unittest, pytest
from answer import letter
LOW = letter(0)
@pytest.fixture(scope="module")
def middle(): return letter(60)
def test_a(middle): assert middle
def test_b(middle): assert middle == "B"
def test_c(): assert LOW == "F"
def test_idle(): assert 1 + 1 == 2
class Test(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.top = letter(95)
    def test_d(self): self.assertTrue(self.top)
    def test_e(self): self.assertEqual(self.top, "A")
"""


@pytest.mark.slow
def test_a_test_of_what_was_set_up_once_is_kept(tmp_path):
    (tmp_path / "answer.py").write_text(GRADES)
    (tmp_path / "test_a.py").write_text(SHARING)
    solgrade(
        "new", tmp_path / "answer.py", "--tests", tmp_path / "test_a.py", "--out", tmp_path / "lab"
    )
    entries = tomllib.loads((tmp_path / "lab/tests.toml").read_text())["test_a.py"]
    assert [name for name in entries if entries[name] == "off"] == ["test_idle"]
    assert entries["test_b"] == entries["Test::test_e"] == "letter"
