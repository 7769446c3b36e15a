"""Hidden cases and tests: out of the kit, and out of the feedback."""

import json
import subprocess
import sys
import zipfile

import pytest

from harness.assignment.hiding import files_without_hidden
from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import solgrade, text_of
from tests.support.suites import STOCK, with_tests

TESTS = """
    import unittest
    from gradescope_utils.autograder_utils.decorators import visibility
    from task import total
    SECRET = [70001, 1]
    class Test(unittest.TestCase):
        def test_shown(self):
            self.assertEqual(total([1]), 1)
        @visibility("hidden")
        def test_secret(self):
            self.assertEqual(total(SECRET), 70002)
"""
CASES = """
    MORE = [[70003, 5]]
    MORE.append([70004, 6])

    @case("mean", each=[[3], [4], [5]], hidden=MORE)
    @case("mean", each=[[70005]], hidden=True)
    def usual(prices):
        '''It is the mean.'''
        look(mean(prices))

    @case("Shelf.count", hidden=True)
    def counts():
        shelf = Shelf()
        shelf.put(open("secret.txt").read() + "70006")
        look(shelf.count())
"""
ENTRIES = {
    "Test::test_shown": "total",
    "Test::test_secret": '{ criterion = "total", hidden = true }',
}
WRONG = edited(STOCK, ("result += price", "result = price"))
BARE = [sys.executable, "-I", "-S"]


def lab(folder, toml=""):
    marks, files = {"total": 4, "mean": 4, "Shelf.count": 2}, {"files/secret.txt": "70007"}
    return with_tests(folder, TESTS, ENTRIES, toml=toml, files=files, cases=CASES, marks=marks)


def test_what_only_a_hidden_test_uses_is_cut_with_it():
    texts = {
        "cases.py": "# @case('total', hidden=[70001])",
        "tests.toml": '["test_a.py"]\ntest_shown = "total"\n'
        '"Test::test_b" = { criterion = "total", hidden = true }',
        "tests/conftest.py": "def small(): return 1\ndef big(): return 70002",
        "tests/order_7.csv": "70003",
        "tests/test_a.py": "def test_shown(small): pass\n# 70004\nclass Test:\n    ROWS = [70005]\n"
        "    def test_b(self, big): open(f'order_{self.n}.csv')",
    }
    kept = files_without_hidden({name: text.encode() for name, text in texts.items()}, [])
    assert "7000" not in repr(kept) and b"small" in kept["tests/conftest.py"]


def test_what_students_may_have_holds_no_hidden_input_or_answer(tmp_path):
    with Grader(load_assignment(lab(tmp_path))) as grader:
        public = grader.assignment.prepared().public()
        assert "7000" not in repr([public.files, public.answers, [a.cases for a in public.aspects]])
        assert (public.rubric.marks, public.later.marks) == ({"total()": 2, "mean": 2}, 6)
        with Grader(grader.assignment.for_students()) as kit:
            assert kit.grade(submission(WRONG)).score == 4


@pytest.mark.parametrize("is_shown", [False, True])
def test_feedback_has_the_sentence_and_the_line(tmp_path, is_shown):
    toml = f"[cases]\nshow_hidden = {json.dumps(is_shown)}"
    with Grader(load_assignment(lab(tmp_path, toml))) as grader:
        result = grader.grade(submission(WRONG))
    assert result.score == 8 and "> 15" in text_of(result)
    assert ("7000" in result.to_json()) == is_shown


def test_a_table_of_the_visible_answers_earns_nothing(tmp_path):
    table = STOCK + "def mean(prices):\n    return {3: 3, 4: 4, 5: 5}.get(prices[0])"
    with Grader(load_assignment(lab(tmp_path))) as grader:
        assert grader.grade(submission(table)).criterion("mean").score == 0


@pytest.mark.slow
def test_the_kit_needs_nothing_installed_and_gradescope_waits_for_publishing(tmp_path):
    folder = lab(tmp_path / "lab")
    assert solgrade("kit", "--assignment", folder, "--out", tmp_path / "kit.pyz").returncode == 0
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission/task.py").write_text(WRONG)
    run = subprocess.run(
        [*BARE, "kit.pyz", "submission"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "4 out of 4\nAnother 6 marks are decided later" in run.stdout

    solgrade("gradescope", "--assignment", folder, "--out", tmp_path / "auto.zip")
    zipfile.ZipFile(tmp_path / "auto.zip").extractall(tmp_path / "source")
    subprocess.run([*BARE, tmp_path / "source/grader.pyz", tmp_path], check=True)
    report = json.loads((tmp_path / "results/results.json").read_text())
    early = [test for test in report["tests"] if "visibility" not in test]
    assert report["score"] == sum(test.get("score", 0) for test in report["tests"]) == 8
    assert {test["status"] for test in early} == {"passed"} and "8 out" not in report["output"]


def test_a_visible_case_does_not_find_the_file_of_a_hidden_one(tmp_path):
    task = "def total(name):\n    return sum(map(int, open(name)))"
    cases = '@case("total", each=["a.csv"], hidden=["secret.csv"])\n'
    cases += "def adds(name):\n    look(total(name))"
    files = {"files/a.csv": "1\n2", "files/secret.csv": "70001"}
    every = (
        "import glob\ndef total(name):\n    rows = [*map(list, map(open, glob.glob('*.csv')))]\n"
    )
    with grader_of(tmp_path, {"total": 2}, task, cases, files=files) as grader:
        assert grader.grade(submission(task)).score == 2
        text = text_of(grader.grade(submission(every + "    return rows")))
    assert "'2\\n'" in text and "70001" not in text


def test_a_hidden_test_is_cut_out_whatever_it_is_indented_with():
    tests = "class T:\n\tdef test_a(self): pass\n\tdef test_b(self):\n\t\tassert 70001\n"
    listed = '["test_a.py"]\n"T::test_a" = "f"\n"T::test_b" = { criterion = "f", hidden = true }'
    files = {"cases.py": b"", "tests.toml": listed.encode(), "tests/test_a.py": tests.encode()}
    left = files_without_hidden(files, [])["tests/test_a.py"]
    assert b"70001" not in left and compile(left, "", "exec")
