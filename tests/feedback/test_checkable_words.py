"""What a page says is true of the student's own work."""

import pytest

from harness.feedback.final_mark import lateness_in_words
from harness.feedback.repairs import with_confirmed_hint
from harness.model.lateness import DAY, LatePolicy
from harness.model.result import Finding, Repair, Student
from harness.model.roster import Entry, FinalMark
from tests.support.assignments import edited, grader_of, submission
from tests.support.programs import REFERENCE

START = """
class Node:
    def __init__(self, item):
        self.item, self.next = item, None


class Queue:
    def __init__(self):
        self.head = None
        self.tail = None
        self.size = 0

    def enqueue(self, item):
        node = Node(item)
        if self.tail:
            self.tail.next = node
        else:
            self.head = node
        self.tail = node
        self.size += 1

    def dequeue(self):
"""
BODY = """\
        item = self.head.item
        self.head = self.head.next
        self.size -= 1
        if self.size == 0:
            self.tail = None
        return item
"""
CASES = """
    @case("Queue.dequeue", each=[[1], [1, 2]])
    def takes(items):
        queue = Queue()
        for item in items:
            queue.enqueue(item)
        look(queue.dequeue())
        look(queue)
"""


def test_a_hint_names_a_link_only_if_the_repair_touches_it(tmp_path):
    model = START + BODY
    slips = ("        self.size -= 1\n", ""), ("            self.tail = None", "            pass")
    with grader_of(tmp_path, {"Queue.dequeue": 2}, model, CASES, START + "        pass") as grader:
        results = [grader.grade(submission(edited(model, slip))) for slip in slips]
    uncounted, stale = (result.criterion("Queue.dequeue").findings[0].hint for result in results)
    assert "tail" in stale and "tail" not in uncounted


@pytest.mark.parametrize(
    ("policy", "rule"),
    [
        (LatePolicy("deduct", deduction=10), "Late work loses 10 marks."),
        (LatePolicy("per_day", percent=5), "Each day that has begun costs 5% of full marks."),
    ],
)
def test_a_late_student_is_told_how_late_and_by_what_rule(policy, rule):
    entry = Entry(Student("a", "a"), "a")
    mark = FinalMark(entry, None, {}, {}, 90, 80, 100, (), (), (), 10, 0, DAY + 180, policy)
    assert lateness_in_words(mark) == (
        f"This work was 1 day 3 hours late. {rule} On time it would have earned 90."
    )


def test_a_main_that_only_forgets_to_rig_keeps_the_marks_for_its_spacing(grade):
    result = grade(REFERENCE.in_main("    table.rigGame()\n", ""))
    transcript = result.criterion("main.transcript")
    failed = [aspect.title[:14] for aspect in transcript.aspects if aspect.score < aspect.max_score]
    assert failed == ["The whole game", "After the whol"]
    for criterion in (transcript, result.criterion("main.play")):
        assert {(own.kind, own.code) for own in criterion.findings} == {
            ("never rigs", "def main():")
        }


def test_an_unrigged_game_is_still_judged_on_its_spacing(mark):
    program = REFERENCE.in_main("    table.rigGame()\n", "").in_main('"-" * 25', '"-" * 24')
    aspects = mark(program).criterion("main.transcript").aspects
    assert [own.score for own in aspects if own.title.startswith("Blank and dashed")] == [0]


def test_a_cause_is_hinted_only_if_a_repair_of_that_kind_works():
    finding = Finding("", hint="A card was never put anywhere.", hint_needs="append")
    placing = Repair("a.py", 1, (), ("pile.append(card)",), "")
    other = Repair("a.py", 1, ("fits = None",), ("fits = True",), "")
    rewrite = Repair("a.py", 1, tuple("abcdefg"), placing.after, "")
    hints = [with_confirmed_hint(finding, own).hint for own in (placing, other, rewrite, None)]
    assert hints == [finding.hint, "", "", ""]
