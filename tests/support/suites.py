"""An assignment that is made of a course's own tests."""

import textwrap

from tests.support.assignments import write_assignment

STOCK = """
class Shelf:
    def __init__(self):
        self.items = []

    def put(self, item):
        self.items.append(item)

    def count(self):
        return len(self.items)


def total(prices):
    result = 0
    for price in prices:
        result += price
    return result


def mean(prices):
    if not prices:
        raise ValueError("no prices")
    return total(prices) / len(prices)
"""


def with_tests(folder, tests, criteria, reference=STOCK, toml="", files=None, cases="", marks=None):
    """`criteria` has each test's entry in tests.toml, or only its criterion."""
    rows = [f'"{name}" = {own if own[0] == "{" else repr(own)}' for name, own in criteria.items()]
    marks = marks or dict.fromkeys((own for own in criteria.values() if own[0] != "{"), 12)
    texts = {"tests/test_task.py": tests, "tests.toml": "\n".join(['["test_task.py"]', *rows])}
    files = {name: textwrap.dedent(text) for name, text in (texts | (files or {})).items()}
    return write_assignment(folder, marks, reference, cases, toml=toml, files=files)


def verdicts(result):
    """Whether each aspect passed, by its title."""
    return {part.title: part.status == "pass" for own in result.criteria for part in own.aspects}
