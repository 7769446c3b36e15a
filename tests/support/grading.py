"""Helpers that many test files share."""

import subprocess
import sys

from harness.feedback.advice import advise
from harness.model.result import Status
from harness.reports.feedback_text import feedback_lines
from harness.reports.terminal import plain
from tests.support.programs import HANDOUT, REFERENCE, ROOT, Program

SHARED_COURSE = ROOT.parent / "shared" / "course"
STARTER = Program((ROOT / "fixtures/starter.py").read_text(), None)

WRONG_LT = REFERENCE.with_body("CardNode.__lt__", "return self.__rank < anotherCardNode.getRank()")
STALE_HEAD = REFERENCE.in_lib(
    "            self.__head = None\n        else:\n            self.__tail.setNext(None)",
    "            pass\n        else:\n            self.__tail.setNext(None)",
)
ENDLESS_SORT = REFERENCE.in_lib("lower = lower.getPrevious()", "lower.getPrevious()")


def solgrade(*arguments, **options):
    """Run the real command in a process of its own."""
    command = [sys.executable, "-m", "harness", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def having(result, status):
    return {criterion.id for criterion in result.criteria if criterion.status is status}


def lost(result):
    """The criteria that lost marks. The grader itself must not have failed on any."""
    assert not having(result, Status.ERROR), result.criteria
    return having(result, Status.FAIL)


def unsettled(result):
    return {criterion.id for criterion in result.criteria if criterion.is_unsettled}


def text_of(result):
    return plain(feedback_lines(advise(result, HANDOUT.names), "Title"))
