"""Ordinary ways of keeping state, reading and printing, none of which may cost a mark."""

import pytest

from harness.model.messages import InputError
from harness.model.result import Status
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import having, lost, text_of

TICKET = "n = 0\ndef ticket():\n    global n\n    n += 1\n    return n\n"
TICKET_CASES = """
    @case("ticket", each=[1, 2, 3])
    def counts(times):
        for _ in range(times):
            look(ticket())
"""
COUNTERS = {
    "iterator": "import itertools\nids = itertools.count(1)\ndef ticket():\n    return next(ids)",
    "attribute": "def ticket():\n    ticket.n += 1\n    return ticket.n\nticket.n = 0",
    "default": "def ticket(*, given=[]):\n    given.append(0)\n    return len(given)",
    "closure": """
        def counter():
            n = 0
            def ticket():
                nonlocal n
                n += 1
                return n
            return ticket
        ticket = counter()
    """,
    "renamed key": """
        last = {"": None}
        def ticket():
            last[last.popitem()[0] + "x"] = None
            return len(min(last))
    """,
    "nested object": """
        class Box:
            pass
        boxes = [Box()]
        boxes[0].n = 0
        def ticket():
            boxes[0].n += 1
            return boxes[0].n
    """,
    "demonstration": TICKET + "print(ticket())\nfirst = ticket()",
}


@pytest.mark.parametrize("reference", [TICKET, COUNTERS["iterator"]])
def test_no_case_sees_what_the_one_before_left(tmp_path, reference, subtests):
    with grader_of(tmp_path, {"ticket": 2}, reference, TICKET_CASES) as grader:
        for name, text in COUNTERS.items():
            with subtests.test(name):
                assert grader.grade(submission(text)).score == 2
        assert grader.grade(submission(TICKET.replace("= 0", "= 1") + "ticket()")).score == 0


def test_a_cache_does_not_hide_the_function_at_fault(tmp_path):
    reference = "def double(n):\n    return 2 * n\ndef quadruple(n):\n    return 2 * double(n)"
    cases = """
        @case("double", each=[1, 3])
        def doubles(n):
            look(double(n))
        @case("quadruple", each=[1, 3])
        def quadruples(n):
            look(quadruple(n))
    """
    cached = "import functools\n@functools.cache\n" + reference.replace("2 * n", "3 * n")
    with grader_of(tmp_path, {"double": 1, "quadruple": 1}, reference, cases) as grader:
        assert lost(grader.grade(submission(cached))) == {"double"}


@pytest.mark.parametrize("seen", ["task.stock", "task.kinds()"])
def test_functions_that_share_a_global_are_not_blamed_for_each_other(tmp_path, seen):
    reference = """
        stock = {}
        def add(name, count):
            stock[name] = stock.get(name, 0) + count
        def kinds():
            return len(stock)
        def total():
            return sum(stock.values())
    """
    cases = f"""
        import task
        @case("add")
        def adds():
            task.add("a", 1)
            look({seen})
        @case("total")
        def sums():
            task.add("a", 1)
            task.add("b", 2)
            look(task.total())
    """
    wrong = edited(reference, ("stock[name] = stock.get(name, 0) + count", "stock.get(name)"))
    with grader_of(tmp_path, {"add": 1, "total": 1}, reference, cases) as grader:
        assert lost(grader.grade(submission(wrong))) == {"add"}
        assert lost(grader.grade(submission(reference.replace("sum", "max")))) == {"total()"}


@pytest.mark.parametrize(
    "program",
    [
        "t = 0\ntry:\n    while True:\n        t += int(input())\nexcept Exception:\n    print(t)",
        "import sys\nprint(sum(map(int, sys.stdin.buffer.read().split())))",
        "from sys import stdin, stdout\nstdout.write(str(sum(map(int, stdin))))",
    ],
)
def test_a_program_may_read_to_the_end_of_its_input(tmp_path, program):
    cases = '@case("main")\ndef adds():\n    look(run("task.py", typed=[1, 2]))'
    with grader_of(tmp_path, {"main": 1}, "print(int(input()) + int(input()))", cases) as grader:
        assert grader.grade(submission(program)).score == 1
        assert "still asking" in text_of(grader.grade(submission("input(), input(), input()")))


def test_a_module_may_keep_the_screen(tmp_path):
    cases = '@case("greet")\ndef greets():\n    greet()'
    kept = "from sys import stdout\ndef greet():\n    stdout.write('hi')"
    with grader_of(tmp_path, {"greet": 1}, "def greet():\n    print('hi')", cases) as grader:
        assert grader.grade(submission(kept)).score == 1


ORDER = "def order(items):\n    return sorted(items)"


def test_top_level_statements_of_the_cases_are_run(tmp_path):
    cases = """
        import random
        DATA = list(range(10))
        random.shuffle(DATA)
        @case("order")
        def sorts():
            look(order(DATA))
    """
    with grader_of(tmp_path, {"order": 1}, ORDER, cases) as grader:
        assert grader.grade(submission(ORDER.replace("sorted", "list"))).score == 0


def test_a_slow_sort_has_time_where_the_reference_uses_pythons(tmp_path):
    cases = '@case("order")\ndef sorts():\n    look(order(list(range(2600, 0, -1))))'
    slow = """
        def order(items):
            for i in range(len(items)):
                while i and items[i - 1] > items[i]:
                    items[i - 1], items[i] = items[i], items[i - 1]
                    i -= 1
            return items
    """
    with grader_of(tmp_path, {"order": 1}, ORDER, cases) as grader:
        assert grader.grade(submission(slow)).score == 1


def test_a_banned_method_is_not_an_attribute_or_a_modules_function(tmp_path):
    cases = '@case("order")\ndef sorts():\n    look(order([2, 1]))'
    toml = '[deductions]\n"rules.banned" = 1\n[rules]\nbanned = [".count"]'
    fine = "order.count = itertools.count(1)\n    order.count\n    return"
    fine = "import itertools\n" + ORDER.replace("return", fine)
    with grader_of(tmp_path, {"order": 1}, ORDER, cases, toml=toml) as grader:
        assert not lost(grader.grade(submission(fine)))
        broken = fine.replace("return", "items.count(1)\n    return")
        assert lost(grader.grade(submission(broken))) == {"rules.banned"}


def test_working_code_is_not_taken_for_one_fixed_answer(tmp_path):
    prime = "def is_prime(n):\n    return n > 1 and all(n % d for d in range(2, n))"
    cases = """
        @case("is_prime", each=[2, 3, 5])
        def primes(n):
            look(is_prime(n))
        @case("is_prime")
        def one():
            look(is_prime(1))
    """
    with grader_of(tmp_path, {"is_prime": 2}, prime, cases) as grader:
        assert grader.grade(submission(prime.replace("n > 1 and", ""))).score == 1
        assert grader.grade(submission("def is_prime(n):\n    return True")).score == 0


ACCOUNTS = """
    class Account:
        def __init__(self):
            self.balance = 5
    class Savings(Account):
        def interest(self):
            return self.balance / 10
"""
INTEREST = '@case("Savings.interest")\ndef pays():\n    look(Savings().interest())'


@pytest.mark.parametrize(
    ("starter", "slip", "said"),
    [
        (edited(ACCOUNTS, ("return self.balance / 10", "pass")), "Savings:", "from nothing"),
        (None, "Savings:\n        def _init_(self):\n            self.balance = 5", "`_init_`"),
    ],
)
def test_a_slip_in_a_class_is_named_and_held(tmp_path, starter, slip, said):
    with grader_of(tmp_path, {"Savings.interest": 1}, ACCOUNTS, INTEREST, starter) as grader:
        result = grader.grade(submission(edited(ACCOUNTS, ("Savings(Account):", slip))))
    assert having(result, Status.REVIEW) == {"Savings.interest"}
    assert "renamed" in result.flags and said in result.notes[0].message


@pytest.mark.parametrize(
    ("body", "toml", "said"),
    [
        ("look(sorted([2, 1]))", "", "never calls `order`"),
        ("order([])\n    look(order)", "", "not at its answer"),
        ("look(order([]))", '[rules]\nbanned = ["list.sort"]', 'write ".sort"'),
    ],
)
def test_a_check_that_could_not_fail_is_refused(tmp_path, body, toml, said):
    with pytest.raises(InputError, match=said):
        grader_of(tmp_path, {"order": 1}, ORDER, f'@case("order")\ndef a():\n    {body}', toml=toml)
