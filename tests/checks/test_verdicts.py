from harness.model.result import Status
from tests.support.assignments import grader_of, submission

MODEL = "def double(number):\n    return 2 * number"
CASES = '@case("double")\ndef doubles():\n    look(double(2))'
HOOKS = """
from harness.authoring import Verdict, judge

@judge("nothing")
def nothing(evidence):
    return None

@judge("words")
def words(evidence):
    return Verdict(lost=1, at_most="a few")

@judge("half")
def half(evidence):
    return Verdict(lost=0.5)
"""


def test_a_judge_that_gives_no_proper_verdict_fails_its_own_criterion_alone(tmp_path):
    marks = {"double": 2, "nothing": 2, "words": 2, "half": 2}
    with grader_of(tmp_path, marks, MODEL, CASES, files={"hooks.py": HOOKS}) as grader:
        result = grader.grade(submission(MODEL))
    assert [(criterion.status, criterion.score) for criterion in result.criteria] == [
        (Status.PASS, 2),
        (Status.ERROR, 0),
        (Status.ERROR, 0),
        (Status.FAIL, 1),
    ]
    assert result.flags == ("error",)
