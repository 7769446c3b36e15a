"""Drafts see what code keeps: in an object, between two objects, and from call to call."""

import textwrap

import pytest

from harness.assignment.folder import Folder
from harness.assignment.loader import assignment_in
from harness.cases.aspect_run import AspectRun
from harness.cases.kind import groups_of
from harness.drafting.drafts import Drafter
from harness.grading.grader import Grader
from harness.model.leeway import Leeway
from harness.sandbox.protocol import AS_SUBMITTED
from harness.source.read import read_source
from tests.support.assignments import edited, submission
from tests.support.grading import lost

EVENS = "def evens(numbers: list[int]):\n    found = []\n"
EVENS += "    found += [n for n in numbers if n % 2 == 0]\n    return found\n"
SHARED_DEFAULT = edited(EVENS, ("]):\n    found = []", "], found=[]):"))
TRAY = textwrap.dedent('''
    import bisect

    class Tray:
        def __init__(self, limit: int = 5):
            if limit < 0:
                raise ValueError(limit)
            self._limit, self._items, self._count = limit, [], 0

        @property
        def limit(self):
            return self._limit

        @limit.setter
        def limit(self, limit):
            if limit < 0:
                raise ValueError(limit)
            self._limit = limit

        @property
        def size(self):
            return len(self._items)

        def add(self, item: int):
            bisect.insort(self._items, item)

        def take(self):
            """Raise IndexError if there is none."""
            if not self._items:
                raise IndexError("empty")
            return self._items.pop()

        def least(self):
            assert self._items
            return self._items[0]
''')


def drafted(model):
    drafter = Drafter(Folder("draft", {"reference/task.py": model.encode()}), "Task", [], 1)
    return Grader(assignment_in(drafter.draft(lambda: None)), locating=False), drafter.notes


def failed_aspects(grader, text):
    """As submitted, whoever is then blamed."""
    aspects, answers, runs = grader.assignment.aspects, grader.assignment.answers, {}
    sources = {"task.py": read_source("task.py", text.encode())}
    with grader.runner_for(submission(text), sources, {}) as runner:
        runner.run(
            (group for aspect in aspects for group in groups_of(aspect, answers)),
            AS_SUBMITTED,
            runs,
        )
    return {
        aspect.name
        for aspect in aspects
        if AspectRun(aspect, AS_SUBMITTED, answers, runs, Leeway(1e-9)).failures
    }


@pytest.mark.slow
def test_a_function_that_remembers_its_last_call_loses_marks():
    with drafted(EVENS)[0] as grader:
        never_emptied = "found = []\n" + edited(EVENS, ("found = []", "global found"))
        assert not lost(grader.grade(submission(EVENS)))
        for text in (SHARED_DEFAULT, never_emptied):
            assert lost(grader.grade(submission(text))) == {"evens"}


@pytest.mark.slow
def test_a_model_answer_that_remembers_is_followed_only_if_it_means_to():
    grader, notes = drafted(SHARED_DEFAULT)
    with grader:
        assert "perhaps by mistake" in notes[0] and not lost(grader.grade(submission(EVENS)))
    tickets = "last = 0\ndef ticket():\n    global last\n    last += 1\n    return last"
    grader, notes = drafted(tickets)
    with grader:
        assert "students are held to that" in notes[0]
        assert lost(grader.grade(submission("def ticket():\n    return 1"))) == {"ticket"}


@pytest.mark.slow
def test_every_slip_in_a_class_with_no_starter_fails_a_case_of_its_own(subtests):
    attribute = edited(
        TRAY,
        ("    @property\n    def size(self):\n        return len(self._items)\n", ""),
        ("self._count", "self.size"),
        ("        bisect.insort", "        self.size += 1\n        bisect.insort"),
        (
            "        return self._items.pop",
            "        self.size -= 1\n        return self._items.pop",
        ),
    )
    slips = {
        "init_by_default": ("= 5", "= 4"),
        "init_raises": ("5):\n        if limit < 0", "5):\n        if False"),
        "init_two_objects": ("limit, [], 0", "limit, vars(bisect).setdefault('kept', []), 0"),
        "limit_set_usual": ("self._limit = limit", "self._limit += limit"),
        "limit_set_raises": ("limit):\n        if limit < 0", "limit):\n        if False"),
        "add_usual": ("bisect.insort(self._items, item)", "self._items.append(item)"),
        "take_raises_index_error": ('IndexError("empty")', "KeyError()"),
        "take_before_other_calls": (
            "return self._items.pop()",
            "*rest, last = self._items\n        self._items = rest or ()\n        return last",
        ),
        "least_again": ("self._items[0]", "self._items.pop(0)"),
    }
    grader, notes = drafted(TRAY)
    with grader:
        assert not notes and list(grader.rubric.marks.values()) == [17, 17, 17, 17, 16, 16]
        assert not failed_aspects(grader, TRAY) and not failed_aspects(grader, attribute)
        for aspect, change in slips.items():
            with subtests.test(aspect):
                assert aspect in failed_aspects(grader, edited(TRAY, change))


@pytest.mark.slow
def test_what_no_work_would_pass_is_left_to_a_person():
    model = "def small(n: int):\n    return n * n < 10**9\n"
    model += "def twice(a: bool):\n    return 2 * a\ndef motto():\n    return 'Go'"
    grader, notes = drafted(model)
    with grader:
        assert grader.rubric.marks == {"twice": 34, "motto": 33, "small": 33}
        assert grader.rubric.manual == ("small",) and "rules.runs" in grader.rubric.deductions
        assert "a bare `return True` would pass small" in notes[0]
