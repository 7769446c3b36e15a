"""A loop is stopped early only where it is proved to be endless."""

import pytest

from harness.source.read import read_source
from tests.support.assignments import grader_of, submission

CLASSES = """
import random
count = 0
class Node:
    made = 0
    def __init__(self): self.value, self.next = 0, self
    def get_next(self): return self.next
    def bump(self): self.value += 1
    def tally(self): Node.made += 1; return Node.made
class Slotted:
    __slots__ = ("value",)
def counted():
    global count
    count += 1
    return count
def remembered(seen=[0]):
    seen[0] += 1
    return seen[0]
def closure():
    calls = 0
    def call():
        nonlocal calls
        calls += 1
        return calls
    return call
def forever():
    while True: yield
"""
ENDLESS = [
    "while True: pass",
    "node = Node()\nwhile node is not None: node.get_next()",
    "a, b = 1, 2\nwhile a: a, b = b, a",
    "items = [3, 1]\nwhile items:\n    for item in items: text = f'{item}!'",
    "for _ in range(3):\n    while True: node = Node()",
    "done = object()\nwhile done: pass",
]
# Each turns for long enough to be looked at, and keeps its count where it is easy to overlook.
FINITE = [
    "for _ in [None] * 9000: pass",
    "for _ in [None] * 9000:\n    while True: break",
    "for _ in zip(forever(), [None] * 9000): pass",
    "left = iter([1] * 9000)\nwhile next(left, 0): pass",
    "while counted() < 9000: pass",
    "while remembered() < 9000: pass",
    "call = closure()\nwhile call() < 9000: pass",
    "while Node().tally() < 9000: pass",
    "node = Node()\nwhile node.next.value < 9000: node.bump()",
    "held = Slotted(); held.value = 0\nwhile held.value < 9000: held.value += 1",
    "counted.calls = 0\nwhile counted.calls < 9000: counted.calls += 1",
    "random.calls = 0\nwhile random.calls < 9000: random.calls += 1",
    "pop = ([0] + [1] * 9000).pop\nwhile pop(): pass",
    "draw = random.Random(1).random\nwhile draw() > 0.0001: pass",
]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    model, cases = "def f():\n    return 1", "@case('f')\ndef called():\n    look(f())"
    folder = tmp_path_factory.mktemp("cycles")
    with grader_of(folder, {"f": 1}, model, cases) as grader:

        def run(body):
            lines = "".join(f"    {line}\n" for line in [*body.split("\n"), "return 1"])
            upload = submission(f"{CLASSES}def f():\n{lines}")
            sources = {"task.py": read_source("task.py", upload.contents["task.py"])}
            with grader.runner_for(upload, sources, {}) as runner:
                return runner.run_one(grader.assignment.aspects[0].cases[0])

        yield run


@pytest.mark.parametrize("body", ENDLESS)
def test_a_loop_that_comes_back_to_the_same_state_is_proved_endless(run, body):
    ended = run(body)
    assert (ended.faults[0].kind, ended.has_cycled) == ("endless", True)


@pytest.mark.parametrize("body", FINITE)
def test_a_loop_whose_progress_is_out_of_sight_runs_to_its_end(run, body):
    ended = run(body)
    assert ended.steps > 5100 and not ended.faults
