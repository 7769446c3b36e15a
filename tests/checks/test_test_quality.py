"""tests.catch and tests.pass."""

import pytest

from harness.grading.grader import Grader
from harness.model.messages import InputError
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import text_of

REFERENCE = """
def shorten(word):
    return "".join(letter for letter in word if letter.lower() not in "aeiou")

def size(word):
    return len(word) + 70001 - 70001
"""
TOML = '[files]\ntests = "test_task.py"'
FAULTY = {
    "faulty/capitals/task.py": edited(REFERENCE, (".lower()", "")),
    "faulty/no_u/task.py": edited(REFERENCE, ("aeiou", "aeio")),
    "faulty/endless/task.py": edited(REFERENCE, ("return len(word)", "while True: pass\n    0")),
    "faulty/longer.py": edited(REFERENCE, ("len(word)", "len(word) + 1")),
}
START = "from task import shorten, size\n"
WAYS = {
    "pytest": "def test_a(): assert shorten('UP') == 'P'\ndef test_b(): assert size('') == 1",
    "unittest": """import unittest
class T(unittest.TestCase):
    def test_a(self): self.assertEqual(shorten('UP'), 'P')
    def test_b(self): self.assertEqual(size(''), 1)
unittest.main()""",
    "plain": "assert size('') == 1\nassert shorten('UP') == 'P'",
    "main": """def main():
    assert size('') == 1
    assert shorten('UP') == 'P'
if __name__ == '__main__':
    main()""",
}


@pytest.fixture(scope="module")
def catching(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with grader_of(folder, {"tests.catch": 8}, REFERENCE, "", toml=TOML, files=FAULTY) as grader:
        yield grader


@pytest.mark.parametrize("way", WAYS)
def test_a_wrong_test_catches_nothing_and_is_named(catching, way):
    result = catching.grade(submission({"test_task.py": START + WAYS[way]}))
    said = " ".join(text_of(result).split())
    assert (result.score, result.flags) == (4, ())
    assert "fails on code that is right" in said and "miss a fault in `size`." in said
    assert ("`test_b`" if way in ("pytest", "unittest") else "the `assert` at line") in said


def test_nothing_of_the_reference_is_shown(catching):
    tests = (
        f"{START}import pytest\n@pytest.mark.parametrize('x', [repr(size.__code__.co_consts)])\n"
    )
    tests += "def test_a(x):\n    raise Exception(x)"
    result = catching.grade(submission({"test_task.py": tests}))
    assert result.score == 0 and "70001" not in result.to_json()


def test_only_the_tests_are_uploaded_and_the_kit_says_what_it_cannot_do(catching):
    tests = f"{START}def test():\n    assert (shorten('UP'), size('')) == ('P', 0)"
    assert catching.assignment.handout.names == ["test_task.py"]
    assert catching.grade(submission({"test_task.py": tests})).score == 8
    with Grader(catching.assignment.for_students()) as kit:
        assert kit.grade(submission({"test_task.py": tests})).criteria == ()
        assert kit.assignment.later.lacks_catching


def test_mutants_are_caught_and_own_code_passes(tmp_path):
    marks = {"shorten": 1, "tests.catch": 10, "tests.pass": 2}
    cases = '@case("shorten", each=["Up", "aeiou b"])\ndef a(word):\n    look(shorten(word))'
    good = START + "def test_a():\n    assert shorten('Up aeiou b') == 'p  b'\n"
    with grader_of(tmp_path, marks, REFERENCE, cases, toml=TOML) as grader:

        def scores(tests, code=REFERENCE):
            result = grader.grade(submission({"task.py": code, "test_task.py": tests}))
            return [criterion.score for criterion in result.criteria]

        assert scores(good) == [1, 10, 2]
        assert scores(good, REFERENCE.replace(".lower()", ""))[1:] == [10, 0]
        assert scores(good + "def test_b():\n    assert shorten('') == 'x'") == [1, 10, 1]
        assert scores("def test_a():\n    assert True") == [1, 0, 0]


def test_there_must_be_a_file_and_something_to_catch(tmp_path):
    with pytest.raises(InputError, match="needs the file of the tests"):
        grader_of(tmp_path, {"tests.catch": 8}, REFERENCE, "")
    with pytest.raises(InputError, match="nothing to catch"):
        grader_of(tmp_path, {"tests.catch": 8}, REFERENCE, "", toml=TOML)
