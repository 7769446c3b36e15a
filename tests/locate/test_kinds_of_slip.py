"""Each kind of real slip is found from the student's own words, as in a kit."""

import pytest

from harness.grading.grader import Grader
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import text_of

TASK = """
def gcd(a, b):
    if b == 0:
        return a
    return gcd(b, a % b)

def spread(numbers, middle):
    total = 0
    for number in numbers:
        total += abs(number - middle)
    return total

def run_length(items):
    count = 0
    while count < len(items) and items[count] == items[0]:
        count += 1
    return count

def flat(items):
    def walk(part):
        for item in part:
            if isinstance(item, list):
                yield from walk(item)
            else:
                yield item
    return list(walk(items))

def depth(items):
    if not items:
        return 0
    return 1 + depth(items[1:])

def mean(low, high):
    return sum([
        low,
        high,
    ]) / (1 + 1)
"""
INPUTS = {
    "gcd": [(12, 18), (7, 0), (35, 14), (9, 4)],
    "spread": [([1, 5, 9], 4), ([], 1), ([2, 2], 7), ([8, 3], 0)],
    "run_length": [([],), ([1, 1],), ([2, 2, 2, 3, 2],), ([4, 5],)],
    "flat": [([1, [2, [3]], 4],), ([],), ([[5]],)],
    "depth": [([],), ([7],), ([7, 8, 9],)],
    "mean": [(2, 4), (0, 9), (5, 1)],
}
CASES = "".join(
    f"@case('{name}', each={given})\ndef {name}_case(given):\n    look({name}(*given))\n"
    for name, given in INPUTS.items()
)
SLIPS = {
    "swapped arguments": ("gcd(b, a % b)", "gcd(a % b, b)"),
    "the other variable": ("        return a\n", "        return b\n"),
    "a call to wrap": ("abs(number - middle)", "number - middle"),
    "a call to unwrap": ("total += abs(", "total += 2 * abs("),
    "half a condition": ("while count < len(items) and items[count]", "while items[count]"),
    "a first value": ("    total = 0\n", "    total = middle\n"),
    "a base case": ("        return 0\n", "        return 1\n"),
    "in a nested generator": ("yield from walk", "yield walk"),
    "within a long statement": ("        high,\n", "        high * 2,\n"),
    "brackets": ("/ (1 + 1)", "/ 1 + 1"),
}


@pytest.fixture(scope="module")
def graders(tmp_path_factory):
    home, marks = tmp_path_factory.mktemp("kinds"), dict.fromkeys(INPUTS, 1)
    with grader_of(home, marks, {"task.py": TASK}, CASES) as staff:
        kit = Grader(staff.assignment.for_students())
        yield staff, kit
        kit.close()


def graded(grader, change):
    result = grader.grade(submission({"task.py": edited(TASK, change)}))
    return next(own for own in result.criteria if own.score < own.max_score).findings[0], result


@pytest.mark.parametrize("slip", [slip for slip in SLIPS if slip != "brackets"])
def test_the_kit_points_at_the_changed_line(graders, slip):
    finding, _ = graded(graders[1], SLIPS[slip])
    assert finding.certainty and SLIPS[slip][1].strip() in finding.code


@pytest.mark.parametrize("slip", SLIPS)
def test_staff_are_sure_of_the_one_difference_from_the_reference(graders, slip):
    finding, _ = graded(graders[0], SLIPS[slip])
    assert finding.certainty == "sure" and SLIPS[slip][1].strip() in finding.code


@pytest.mark.parametrize(
    ("lines", "head"),
    [
        ("        count += 1\n", "while count"),
        ("    if not items:\n        return 0\n", "def depth"),
    ],
)
def test_what_never_ends_for_want_of_a_step_is_placed_in_its_block(graders, lines, head):
    finding, _ = graded(graders[1], (lines, "        pass\n" * ("count" in lines)))
    assert finding.certainty == "likely" and finding.code.startswith((head, "pass"))


def test_a_first_value_inside_its_loop_is_found(graders):
    start, loop = "    total = 0\n", "    for number in numbers:\n"
    finding, _ = graded(graders[1], (start + loop, f"{loop}    {start}"))
    assert finding.code == "total = 0"


def test_with_no_line_to_name_the_values_are_shown_as_they_went(graders):
    turn = "total = total * 7 + number ** 2\n        middle = hash(total) % 5"
    finding, result = graded(graders[1], ("total += abs(number - middle)", turn))
    assert not finding.certainty and finding.code.startswith("def spread")
    assert finding.history[:5] == (
        "spread starts with numbers = [1, 5, 9], middle = 4",
        "line 7: total = 0",
        "line 8: number = 1",
        "line 9: total = 1",
        "line 10: middle = 1",
    )
    assert "How the values went" in text_of(result) and "probably" not in text_of(result)


def test_each_row_of_the_values_says_which_call_it_is_in(graders):
    mixed = "rest = depth(items[1:])\n    return hash((rest, 7)) % 1000 + 0.5"
    finding, _ = graded(graders[1], ("return 1 + depth(items[1:])", mixed))
    assert finding.history[:4] == (
        "depth starts with items = [7]",
        "  depth starts with items = []",
        "  line 29: depth gives 0",
        "line 30: rest = 0",
    )
