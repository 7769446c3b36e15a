"""A failure's facts come from what ran, and never from words or from the layout of cases.py."""

import ast
import pickle

import pytest

from harness.feedback.diffs import line_diff, misprint_behind
from harness.model.mismatch import Misprint, WrongList
from harness.source.scripts import CasesFile
from harness.values.kinds.chains import Chain
from tests.support.assignments import grader_of, submission

REFERENCE = "def halves(n):\n    return {'parts': [n // 2, n - n // 2]}\n"
CASES = "@case('halves', each=[5])\ndef odd(n):\n    look(halves(n))\n"
HOOKS = """
    from dataclasses import replace
    from harness.authoring import hook

    @hook
    def explain(difference, finding):
        fault = difference.fault
        facts = (fault.error, fault.name) if fault else (difference.path, difference.parts)
        return replace(
            difference.worded_as("Halving five"),
            hint=repr((difference.tried.expression, *facts)),
            calls=difference.script("len({})"),
        )
"""


def cases_file(text):
    return CasesFile(text, ast.parse(text), {})


def test_a_hook_is_given_the_facts(tmp_path):
    files = {"hooks.py": HOOKS}
    uploads = REFERENCE.replace("n - n // 2", "n // 2"), REFERENCE.replace("n - n", "m - n")
    with grader_of(
        tmp_path, {"halves": 1}, REFERENCE, CASES, files=files, locating=False
    ) as grader:
        wrong, crashed = (
            grader.grade(submission(text)).criterion("halves").findings[0] for text in uploads
        )
    assert wrong.hint == repr(("halves(5)", ("parts", 1), (3, 2)))
    assert wrong.message.startswith("Halving five gives the wrong answer.")
    assert wrong.calls[-1] == "print(len(halves(5)))"
    assert crashed.hint == repr(("halves(5)", "NameError", "m"))
    assert crashed.message == "Halving five crashes."


@pytest.mark.parametrize(
    ("line", "is_answer"),
    [
        ("look(fits(3))", True),
        ("look(\n        fits(3)\n    )", True),
        ("look(fits('this is text'))  # It is short.", True),
        ("look(box.fits(3))", True),
        ("look(box.fits(3) is box)", False),
        ("look(outfits(3))", False),
        ("look(box)  # Not look(fits(3)).", False),
    ],
)
def test_which_looks_are_at_an_answer_does_not_depend_on_layout(line, is_answer):
    assert cases_file(f"def check():\n    {line}\n").answer_lines("fits") == (
        {2} if is_answer else set()
    )


def test_the_exceptions_that_are_due_may_be_written_over_several_lines():
    text = (
        "def check():\n    with raises(\n        KeyError,\n        OSError,\n    ):\n        f()"
    )
    assert cases_file(text).exceptions_at(2) == ("KeyError", "OSError")


def test_a_diff_brings_the_lines_as_they_were_printed():
    printed = ["title", "a·b", "", "(a blank line)"]
    diff = ("@ an author's own line", *line_diff(["title", "a b"], printed))
    assert misprint_behind(diff) == Misprint(2, "title", ("a b",), (*printed[1:],))
    assert pickle.loads(pickle.dumps(diff)) == diff


@pytest.mark.parametrize(
    ("expected", "got", "culprit"),
    [
        ([], Chain(["a"], "tail", 0, "None"), "head"),
        (["a"], Chain(["a", "b"], "tail", 1, "a"), "next"),
        (["a", "b"], Chain(["a"], "size", 0, "2"), "next"),
        (["a"], Chain(["a"], "tail", 0, "b"), "tail"),
        (["a"], Chain(["a", "b"]), ""),
    ],
)
def test_the_link_to_blame(expected, got, culprit):
    assert WrongList((), Chain(expected), got).culprit == culprit
