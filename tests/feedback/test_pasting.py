"""The lines that a student is given to paste do what the case did."""

import pytest

from tests.support.assignments import grader_of, submission

IMPORTS = "from task import f\nfrom harness.authoring import case, look, raises, unchanged\n"
COUNTING = "def f(x):\n    x.append(0)\n    return len(x)"


def finding_for(folder, reference, case, wrong="def f(x):\n    return 1"):
    with grader_of(folder, {"f": 1}, reference, IMPORTS + case, locating=False) as grader:
        return grader.grade(submission(wrong)).criterion("f").findings[0]


def printed_by(finding, reference):
    printed = []
    names = {"print": printed.append}
    exec("\n".join([reference, *finding.calls[1:]]), names)
    return printed


@pytest.mark.parametrize(
    ("each", "parameters", "looked_at", "answer"),
    [
        (2, "x, y=-1", "f([x, y])", 3),
        ("a\nb", "x", "f(list(f'{x}!'))", 5),
        (5, "x", "f([0] * x.bit_length())", 4),
        (0, "x", "f([x, *filter(lambda x: x, [0, 1])])", 3),
        ([], "x", "sum(f(x) for _ in range(3))", 6),
    ],
)
def test_arguments_are_filled_in_without_changing_the_answer(
    tmp_path, each, parameters, looked_at, answer
):
    case = f"@case('f', each=[{each!r}])\ndef one({parameters}):\n    look({looked_at})"
    assert printed_by(finding_for(tmp_path, COUNTING, case), COUNTING) == [answer]


def test_a_key_may_be_a_pair_of_braces(tmp_path):
    reference = "def f(x):\n    return {'{}': list(range(x))}"
    case = "@case('f')\ndef one():\n    look(f(40) or 'none')"
    finding = finding_for(tmp_path, reference, case, reference.replace("(x))", "(1, x + 1))"))
    assert printed_by(finding, reference) == [0]


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("with raises():  # (any)\n        f(q)", "it raises an exception"),
        ("with raises(ValueError), unchanged(q):\n        f(q)", "it raises ValueError"),
        ("with raises((KeyError, ValueError)):\n        f(q)", "it raises (KeyError, ValueError)"),
        ("with raises():\n        look(f(q))", "it raises an exception"),
    ],
)
def test_a_missing_exception_is_named(tmp_path, block, expected):
    case = f"@case('f')\ndef one():\n    q = [1]\n    {block}"
    finding = finding_for(tmp_path, "def f(x):\n    raise ValueError", case)
    assert finding.message == "`f(q)` should raise an exception, and does not."
    assert finding.expected == expected


def test_a_list_of_calls_is_shown_as_plain_calls(tmp_path):
    case = (
        "@case('f', each=[[('append', 'a'), ('__setitem__', 0, -1), ('reverse',)]])\n"
        "def one(calls):\n    q = []\n"
        "    for method, *given in calls:\n        getattr(q, method)(*given)\n    look(f(q))"
    )
    lines = finding_for(tmp_path, COUNTING, case).calls
    assert lines[1:] == ("q = []", "q.append('a')", "q[0] = -1", "q.reverse()", "print(f(q))")
