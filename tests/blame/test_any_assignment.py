"""Blame and fairness, for assignments that have no code of their own but cases."""

import itertools
import subprocess
import sys
import textwrap

import pytest

from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import lost, text_of

LIST = textwrap.dedent("""
    class Node:
        def __init__(self, data):
            self.data, self.next, self.previous = data, None, None

    class Chain:
        def __init__(self):
            self.__head = self.__tail = None
            self.__size = 0

        def add(self, item):
            self.insert(0, item)

        def append(self, item):
            node = Node(item)
            self.__link(self.__tail, node, None)

        def insert(self, index, item):
            after = self._at(index)
            self.__link(after.previous if after else self.__tail, Node(item), after)

        def pop(self):
            node = self.__tail
            self.__tail = node.previous
            if self.__tail:
                self.__tail.next = None
            else:
                self.__head = None
            self.__size -= 1
            return node.data

        def get(self, index):
            return self._at(index).data

        def size(self):
            return self.__size

        def _at(self, index):
            node = self.__head
            for _ in range(index):
                node = node.next
            return node

        def __link(self, before, node, after):
            node.previous, node.next = before, after
            if before:
                before.next = node
            else:
                self.__head = node
            if after:
                after.previous = node
            else:
                self.__tail = node
            self.__size += 1
""")
LIST_CASES = """
    SOME = [[1], [1, 2], [1, 2, 3]]

    def holding(items):
        chain = Chain()
        for item in items:
            chain.append(item)
        return chain

    @case("Chain.append", each=SOME)
    def appending(items):
        look(holding(items))

    @case("Chain.add", each=[[], *SOME])
    def adding(items):
        chain = holding(items)
        chain.add(9)
        look(chain)

    @case("Chain.insert", each=[0, 1, 2])
    def inserting(index):
        chain = holding([1, 2])
        chain.insert(index=index, item=9)
        look(chain)

    @case("Chain.pop", each=SOME)
    def popping(items):
        chain = holding(items)
        look(chain.pop())
        look(chain)

    @case("Chain.get", each=[0, 4])
    def getting(index):
        look(holding([1, 2, 3, 4, 5]).get(index))

    @case("Chain.size", each=[[], *SOME])
    def sizing(items):
        chain = holding(items)
        chain.add(0)
        look(chain.size())
"""
# The student's helper has the name of the reference's, and means something else.
OWN_LIST = (
    LIST.replace("self._at(index)", "self._at(index + 1)")
    .replace("range(index)", "range(index - 1)")
    .replace("__link", "__join")
    .replace("index", "place")
)
FAULTS = {
    "Chain.add": ("self.insert(0, item)", "self.append(item)"),
    "Chain.append": ("(self.__tail, node, None)", "(None, node, self.__head)"),
    "Chain.insert": ("Node(item), after)", "Node(item), None)"),
    "Chain.pop": ("self.__size -= 1", "pass"),
    "Chain.get": ("+ 1).data", "+ 1)"),
    "Chain.size": ("return self.__size", "return self.__size - 1"),
}


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    starter, rules = (
        LIST[: LIST.index("    def add")],
        '[deductions]\n"rules.provided_unchanged" = 1',
    )
    marks = dict.fromkeys(FAULTS, 2)
    home = tmp_path_factory.mktemp("a")
    with grader_of(home, marks, LIST, LIST_CASES, starter, rules, locating=False) as grader:
        yield lambda text: grader.grade(submission(text))


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4])
@pytest.mark.slow
def test_faults_that_spread_through_the_set_up_are_blamed_exactly(lists, count):
    for faulty in itertools.combinations(FAULTS, count):
        result = lists(edited(OWN_LIST, *map(FAULTS.get, faulty)))
        assert (lost(result), result.flags) == (set(faulty), ())


@pytest.mark.slow
def test_a_changed_provided_method_costs_only_its_rule(lists):
    assert lost(lists(edited(OWN_LIST, ("__size = 0", "__size = 1")))) == {
        "rules.provided_unchanged"
    }


def test_a_count_of_the_students_own_survives_a_stand_in(lists):
    counting = edited(
        OWN_LIST,
        ("__size = 0", "__size = 0\n        self.count = 0"),
        ("self.__size += 1", "self.__size += 1\n        self.count += 1"),
        ("return self.__size", "return self.count"),
    )
    result = lists(edited(counting, FAULTS["Chain.append"], FAULTS["Chain.insert"]))
    assert (lost(result), result.flags) == ({"Chain.append", "Chain.insert"}, ())


def test_a_fault_that_only_another_methods_case_shows_costs_its_own_method(lists):
    result = lists(edited(OWN_LIST, ("node = Node(item)", "node = Node(min(item, 4))")))
    assert (lost(result), result.flags, result.score) == ({"Chain.append"}, (), 11)
    assert result.criterion("Chain.get").waits_for == ("Chain.append",)
    assert "The cause is in `Chain.append`" in result.criterion("Chain.append").findings[0].message


@pytest.mark.parametrize("name", ["self._head", "self.first"])
def test_renamed_attributes_cost_no_method_its_marks(lists, name):
    result = lists(OWN_LIST.replace("self.__head", name))
    assert lost(result) == {"rules.provided_unchanged"} and "renamed" in result.flags


@pytest.mark.parametrize("member", FAULTS)
def test_the_pasted_lines_show_the_fault(lists, tmp_path, member):
    faulty = edited(LIST, FAULTS[member] if member != "Chain.get" else (").data", ")"))
    calls = "\n".join(lists(faulty).criterion(member).findings[0].calls) + "\n"
    printed = []
    for text in (LIST, faulty):
        (tmp_path / "task.py").write_text(text)
        command = [sys.executable, "-S", "-B", "-i"]
        run = subprocess.run(command, input=calls, cwd=tmp_path, capture_output=True, text=True)
        assert "Error" not in run.stderr
        printed.append(run.stdout)
    assert printed[0] != printed[1] and " at 0x" not in printed[0]


STACK = textwrap.dedent("""
    class Stack:
        def __init__(self, limit):
            self._items = []
        def push(self, item):
            self._items.append(item)
        def pop(self):
            return self._items.pop()
        def peek(self):
            return self._items[-1]
        def size(self):
            return len(self._items)

    def backwards(items):
        stack = Stack(9)
        for item in items:
            stack.push(item)
        return [stack.pop() for _ in items]
""")
STACK_CASES = """
    def holding(items):
        stack = Stack(limit=9)
        for item in items:
            stack.push(item)
        return stack

    @case("Stack.push", each=[[1], [1, 2]])
    def pushing(items):
        look(holding(items).size())

    @case("Stack.pop", each=[[1], [1, 2]])
    def popping(items):
        look(holding(items).pop())

    @case("Stack.peek", each=[[1], [1, 2]])
    def peeking(items):
        look(holding(items).peek())

    @case("Stack.size")
    def sizing():
        look(Stack(1).size())

    @case("backwards", each=[[1, 2, 3]])
    def reversing(items):
        look(backwards(items))
"""
OWN_STACK = STACK.replace("_items", "data").replace("limit", "most")


@pytest.fixture(scope="module")
def stacks(tmp_path_factory):
    names = ["Stack.push", "Stack.pop", "Stack.peek", "Stack.size", "backwards"]
    with grader_of(
        tmp_path_factory.mktemp("a"), dict.fromkeys(names, 1), STACK, STACK_CASES
    ) as grader:
        yield lambda *changes: grader.grade(submission(edited(OWN_STACK, *changes)))


def test_without_a_starter_attributes_and_parameter_names_are_free(stacks):
    assert (stacks().score, stacks().flags) == (5, ())


def test_without_a_starter_the_smallest_explanation_is_blamed(stacks):
    result = stacks(("self.data.append(item)", "self.item = item"))
    assert (lost(result), result.flags) == ({"Stack.push"}, ())
    assert result.criterion("backwards").waits_for == ("Stack.push",)


def test_two_faulty_observers_never_cost_the_method_that_sets_them_up(stacks):
    result = stacks(("data.pop()", "data.pop(0)"), ("[-1]", "[-1] + 1"))
    assert lost(result) == {"Stack.pop", "Stack.peek"}


def test_where_methods_disagree_about_the_top_the_odd_one_out_is_blamed(stacks):
    assert lost(stacks(("data.pop()", "data.pop(0)"), ("[-1]", "[0]"))) == {"Stack.push"}


@pytest.fixture
def task(tmp_path):
    """Grades uploads against one reference, with a mark for each criterion that cases name."""

    def grade_all(reference, cases, *uploads, marks=("f",), **options):
        with grader_of(tmp_path, dict.fromkeys(marks, 1), reference, cases, **options) as grader:
            return [grader.grade(submission(upload)) for upload in uploads]

    return grade_all


def scores(results):
    return [result.score for result in results]


def test_every_run_gets_fresh_arguments_globals_and_files(task):
    reference = """
        SEEN = []
        def f(items):
            SEEN.append(items.pop())
            with open("log.txt", "a") as log:
                log.write("x")
            return len(SEEN), open("log.txt").read()
    """
    cases = """
        KEPT = [1, 2]
        @case("f", each=[1, 2])
        def first(_):
            look(f(KEPT))
            look(KEPT)
    """
    upload = "def f(items):\n    del items[-1]\n    return 1, 'old\\nx'"
    assert scores(task(reference, cases, upload, files={"files/log.txt": "old"})) == [1]


def test_printing_counts_only_where_the_reference_prints(task):
    reference = "def g():\n    return 1\ndef f(n):\n    print('total', n)"
    cases = "@case('f')\ndef printing():\n    n = g()\n    f(n)"
    chatty = "def g():\n    print('debug')\n    return 1\ndef f(n):\n    print('total', n, '\\n')"
    results = task(reference, cases, chatty, reference.replace("total", "Total"))
    assert scores(results) == [1, 0]
    assert results[1].criterion("f").findings[0].diff[1:] == ("- total 1", "+ Total 1")


def test_raises_wants_that_kind_and_a_missing_name_fails_only_its_cases(task):
    reference = "class Empty(Exception): pass\ndef f():\n    raise Empty\ndef g():\n    return 1"
    cases = """
        @case("f")
        def refusing():
            with raises(Empty):
                f()
        @case("g")
        def answering():
            look(g())
    """
    other, nameless = reference.replace("raise Empty", "1 / 0"), reference.replace("Empty", "Oops")
    results = task(reference, cases, reference, other, nameless, marks="fg")
    assert [lost(result) for result in results] == [set(), {"f"}, {"f"}]
    assert "raises the wrong exception" in text_of(results[1])


def test_slow_but_finite_passes_and_endless_does_not(task):
    reference = "def f(n):\n    return n * (n + 1) // 2"
    slow = "def f(n):\n    return sum(1 for i in range(n + 1) for _ in range(i))"
    cases = "@case('f', each=[0, 1500])\ndef summing(n):\n    look(f(n))"
    results = task(reference, cases, slow, "def f(n):\n    while True:\n        pass")
    assert scores(results) == [1, 0]
    assert results[1].criterion("f").findings[0].line == 2


def test_one_file_may_be_both_module_and_program_with_or_without_a_guard(task):
    functions = "def f(n):\n    return n * 2\n"
    program = "print(f(int(input('n? '))))"
    reference = f"{functions}if __name__ == '__main__':\n    {program}"
    cases = """
        @case("f", each=[0, 3])
        def doubling(n):
            look(f(n))
        @case("main.run")
        def running():
            look(run("task.py", typed=["3"]))
    """
    uploads = functions + program, reference.replace("* 2", "* 3"), reference.replace("n? ", "n:")
    rules = '[deductions]\n"rules.runs" = 1'
    results = task(reference, cases, *uploads, marks=["f", "main.run"], toml=rules)
    assert [lost(result) for result in results] == [set(), {"f"}, {"main.run"}]


def test_a_program_may_read_to_the_end_and_leave_its_file_open(task):
    reference = "import sys\nwith open('out.txt', 'w') as out:\n    out.write(sys.stdin.read())"
    upload = """
        out = open("out.txt", "w")
        try:
            while True:
                out.write(input() + "\\n")
        except EOFError:
            pass
    """
    cases = "@case('f')\ndef a():\n    run('task.py', ['a', 'b'])\n    look(open('out.txt').read())"
    assert scores(task(reference, cases, upload, "input()")) == [1, 0]


def test_a_stand_in_may_use_super_and_a_module_may_shadow_the_standard_library(task):
    reference = textwrap.dedent("""
        class Base:
            def __init__(self):
                self.total = 0
            def add(self, n):
                self.total += n
        class Twice(Base):
            def add(self, n):
                super().add(2 * n)
            def add_all(self, numbers):
                for n in numbers:
                    self.add(n)
    """)
    cases = """
        from queue import Twice
        from harness.authoring import case, look
        @case("Twice.add")
        def one():
            twice = Twice()
            twice.add(1)
            look(twice)
        @case("Twice.add_all")
        def many():
            twice = Twice()
            twice.add_all([1, 2])
            look(twice)
    """
    starter = {
        "queue.py": reference[: reference.index("    def add(self, n):\n        super")]
        + "    pass"
    }
    upload, marks = {"queue.py": reference.replace("2 * n", "n")}, ["Twice.add", "Twice.add_all"]
    (result,) = task({"queue.py": reference}, cases, upload, marks=marks, starter=starter)
    assert (lost(result), result.flags) == ({"Twice.add"}, ())


@pytest.mark.parametrize(
    ("body", "is_broken"),
    [
        ("return sorted(items)", True),
        ("items.sort()\n    return items", True),
        ("order = sorted\n    return order(items)", True),
        ("sorted = list(items)  # sorted(items), .sort()\n    return sorted", False),
        ("return sorted(items)\ndef sorted(items):\n    return items", False),
        ("return items\ndef test_f():\n    assert f([1]) == sorted([1])", False),
    ],
)
def test_a_ban_is_on_pythons_own_function_in_the_solution(task, body, is_broken):
    rules = '[deductions]\n"rules.banned" = 1\n[rules]\nbanned = ["sorted", ".sort"]'
    cases = "@case('f')\ndef sorting():\n    look(f([1]))"
    (result,) = task(
        "def f(items):\n    return items", cases, f"def f(items):\n    {body}", toml=rules
    )
    assert lost(result) == ({"rules.banned"} if is_broken else set())


def test_hooks_describe_hint_and_judge(task):
    reference = "class Bag:\n    def __init__(self, *items):\n        self.items = list(items)"
    hooks = """
        from dataclasses import replace
        from harness.authoring import Verdict, hook, judge
        from wording import HINT

        @hook
        def describe(code, value):
            return {"items": sorted(value.items)}

        @hook
        def explain(difference, finding):
            return replace(finding, hint=f"{HINT} {difference.got.items}")

        @judge("short")
        def short(evidence):
            return Verdict(lost="reversed" in evidence.sources["task.py"].text)
    """
    cases = "@case('Bag.__init__')\ndef filling():\n    look(Bag(1, 2))"
    uploads = [
        reference.replace("list(items)", expression) for expression in ("[*reversed(items)]", "[1]")
    ]
    files, marks = {"hooks.py": hooks, "wording.py": "HINT = 'Only'"}, ["Bag.__init__", "short"]
    results = task(reference, cases, *uploads, marks=marks, files=files)
    assert [lost(result) for result in results] == [{"short"}, {"Bag.__init__"}]
    assert results[1].criterion("Bag.__init__").findings[0].hint == "Only [1]"
