"""No submission may stop or slow the batch."""

import json
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.assignment.loader import load_assignment
from harness.checks.verdicts import CHECKS
from harness.grading.grader import Grader
from harness.model.result import Status
from harness.sandbox.protocol import AS_SUBMITTED, NoAnswerError, Probe, decode_reply
from harness.source.read import read_source
from harness.values.display import show
from harness.values.snapshots import thaw
from tests.support.assignments import submission, write_assignment
from tests.support.grading import ENDLESS_SORT, WRONG_LT, having, lost, text_of
from tests.support.programs import REFERENCE

PEAK = "CardStack.peak"
RUNAWAYS = {
    "a loop": ("while True:\n    pass", "never ends"),
    "a loop that swallows errors": (
        "while True:\n    try:\n        self.isEmpty()\n    except:\n        pass",
        "never ends",
    ),
    "a swallowed stop": (
        "try:\n    while True:\n        pass\nexcept:\n    return self.__cards.getTail()",
        "never ends",
    ),
    "printing": ("while True:\n    print('x' * 100)", "never ends"),
    "a comprehension": ("return [0 for _ in iter(int, 1)]", "never ends"),
    "recursion": ("return self.peak()", "calls itself for ever"),
    "appending": ("kept = []\nwhile True:\n    kept.append(self)", "never ends"),
    "exit": ("exit()", "ends the whole program"),
    "os._exit": ("__import__('os')._exit(0)", "ends the whole program"),
    "input": ("input('?')", "waits for typed input"),
    "sleeping": ("while True:\n    __import__('time').sleep(60)", "never ends"),
    "a broken exception": (
        "raise type('Odd', (Exception,), {'__str__': lambda self: 1 / 0})()",
        "crashes with Odd",
    ),
}
ONLY_WITH_KERNEL_LIMITS = {
    "allocation": ("return bytearray(10**10)", "uses up all its memory"),
    "a loop inside C": ("return sum(range(10**12))", "never ends, or crashes Python itself"),
    "a lock": (
        "lock = __import__('_thread').allocate_lock()\nlock.acquire()\nlock.acquire()",
        "never ends, or crashes Python itself",
    ),
    "a forged reply": (
        "for fd in range(3, 9):\n    try: __import__('os').write(fd, b'[\"CaseRun\", true]\\n')\n"
        "    except OSError: pass",
        "never ends, or crashes Python itself",
    ),
}
if sys.platform == "linux":
    RUNAWAYS |= ONLY_WITH_KERNEL_LIMITS
# Nothing else calls `peak` here, so that each runaway is met as few times as it can be.
LONE_PEAK = REFERENCE.with_body(
    "Table.gameWon",
    "return not any(x.getSize() for x in [self.__deck, self.__playingPile, *self.__columns])",
).in_lib("assert stack.peak() is stack.pop()", "pass")


@pytest.mark.parametrize("name", RUNAWAYS)
@pytest.mark.slow
def test_a_runaway_costs_only_the_checks_that_reach_it(grade, name):
    body, kind = RUNAWAYS[name]
    result = grade(LONE_PEAK.with_body(PEAK, body))
    assert lost(result) - {"rules.imports"} == {PEAK}
    assert result.criterion(PEAK).findings[0].kind == kind
    assert len(result.to_json()) < 20_000


DOUBLING = "a = [1]\nwhile True:\n    a = a + a"
with_kernel_limits = pytest.mark.skipif(sys.platform != "linux", reason="needs rlimits")


@with_kernel_limits
@pytest.mark.parametrize(
    "statement",
    [
        's = "ab"\nwhile True: s += s',
        pytest.param(DOUBLING, marks=pytest.mark.slow),
        pytest.param("9**9**9", marks=pytest.mark.slow),
    ],
)
def test_what_a_top_level_statement_used_up_counts_against_nothing_else(grade, statement):
    result = grade(replace(REFERENCE, lib=f"{REFERENCE.lib}\n{statement}\n"))
    assert (result.score, lost(result)) == (95, {"rules.runs"})


@with_kernel_limits
@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "flags"), [(DOUBLING, ()), ("return sum(range(10**12))", ("unsettled",))]
)
def test_a_costly_runaway_that_every_case_reaches_costs_once_at_its_line(grade, body, flags):
    result = grade(REFERENCE.with_body("CardList.pop", body))
    short = {criterion.id for criterion in result.criteria if criterion.score < criterion.max_score}
    assert (short, result.score, result.flags) == ({"CardList.pop"}, 95, flags)
    assert result.criterion("CardList.pop").findings[0].code == body.split("\n")[-1].strip()


@with_kernel_limits
def test_a_function_has_all_its_memory_after_another_has_filled_it(tmp_path):
    model = "def first():\n    return 1\n\ndef second():\n    return 100_000_000"
    cases = "\n".join(
        f"@case('{name}')\ndef {name}_case():\n    look({name}())" for name in ("first", "second")
    )
    folder = write_assignment(tmp_path, {"first": 1, "second": 1}, model, cases)
    upload = model.replace("return 1\n", "s = 'ab'\n    while True: s += s\n")
    with Grader(load_assignment(folder)) as grader:
        result = grader.grade(submission(upload.replace("100_000_000", "len(bytes(10**8))")))
    assert (lost(result), result.score) == ({"first"}, 1)


@with_kernel_limits
@pytest.mark.slow
def test_an_edit_that_kills_the_worker_loses_no_earlier_edits_answer(tmp_path):
    model = "def f():\n    return 1"
    assignment = load_assignment(
        write_assignment(tmp_path, {"f": 1}, model, "@case('f')\ndef one():\n    look(f())")
    )
    bodies = ("return 1", "return 2", "return 3", "sum(range(10**12))", "return 4")
    codes = (compile(f"def f(): {body}", "task.py", "exec").co_consts[0] for body in bodies)
    probes = [Probe("task.py", ("f",), code) for code in codes]
    with (
        Grader(assignment) as grader,
        grader.runner_for(submission(model), assignment.reference, {}) as runner,
    ):
        runs = runner.probe(assignment.aspects[0].cases[0], AS_SUBMITTED, 100, probes)
    assert [run.observations[0].value for run in runs] == [1, 2, 3]


def marks_by_aspect(tmp_path, upload, sizes):
    """`count(n)` should give n. Each size is an aspect, worth 1."""
    cases = "\n".join(f"@case('count')\ndef of_{n}():\n    look(count({n}))" for n in sizes)
    folder = write_assignment(tmp_path, {"count": len(sizes)}, "def count(n):\n    return n", cases)
    with Grader(load_assignment(folder), locating=False) as grader:
        result = grader.grade(submission(upload)).criterion("count")
    return [aspect.score for aspect in result.aspects], {
        finding.kind for finding in result.findings
    }


@pytest.mark.parametrize(
    "step",
    [
        pytest.param("kept = kept + [0]", marks=pytest.mark.slow),
        "kept.append(0); print('x' * 100 * len(kept))",
    ],
)
def test_a_loop_of_ever_dearer_steps_costs_only_the_cases_that_never_end(tmp_path, step):
    upload = (
        f"def count(n):\n    kept = [0]\n    while len(kept) != n:\n        {step}\n    return n"
    )
    assert marks_by_aspect(tmp_path, upload, [0, 200, 5]) == ([0, 1, 1], {"never ends"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("endless", "slow"),
    [
        ("pass", "for _ in range(n * 300): pass"),
        ("kept = kept + [0]", "for _ in range(n): kept = kept + [0, 0, 0, 0]"),
    ],
)
def test_a_function_that_never_ends_on_some_inputs_may_be_slow_on_another(tmp_path, endless, slow):
    upload = f"def count(n):\n    kept = []\n    while n < 3: {endless}\n    {slow}\n    return n"
    assert marks_by_aspect(tmp_path, upload, [0, 1, 2, 3000, 5])[0] == [0, 0, 0, 1, 1]


def steps_in_turn(tmp_path, body, settings=""):
    """The steps that `body` is charged in each of three cases of its own."""
    cases = "\n".join(f"@case('f')\ndef of_{n}():\n    look(f({n}))" for n in range(3))
    cases += "\n@case('g')\ndef other():\n    look(g())"
    model = "def f(n):\n    return sum(n for _ in range(1000))\ndef g():\n    return 1"
    folder = write_assignment(tmp_path, {"f": 3, "g": 1}, model, cases, toml=settings)
    assignment, upload = load_assignment(folder), submission(f"def f(n):\n    {body}")
    sources = {"task.py": read_source("task.py", upload.contents["task.py"])}
    with Grader(assignment) as grader, grader.runner_for(upload, sources, {}) as runner:
        return [runner.run_one(aspect.cases[0]).steps for aspect in assignment.aspects[:3]]


def test_once_a_function_has_run_away_its_tries_are_short(tmp_path):
    settings = '[cases]\nsteps = 200000\nslow = ["g"]'
    first, second, third = steps_in_turn(tmp_path, "while True: n += 1", settings)
    assert first > 200_000 and second == third < 40_000


@pytest.mark.slow
def test_a_run_that_the_clock_ends_is_charged_for_its_time(tmp_path):
    assert steps_in_turn(tmp_path, "while True: sum(range(10**5))")[0] >= 1_000_000


def test_right_code_may_print_millions_of_characters(tmp_path):
    upload = (
        "def count(n):\n    for i in range(n): print('still counting:', i, '.' * 50)\n    return n"
    )
    assert marks_by_aspect(tmp_path, upload, [100_000])[0] == [1]


@with_kernel_limits
@pytest.mark.slow
@pytest.mark.parametrize("runaway", ["while True: a = a + [0]", "sum(range(10**12))"])
def test_one_functions_runaway_leaves_another_its_time(tmp_path, runaway):
    model = "def first():\n    return 1\n\ndef second():\n    return 2"
    cases = "\n".join(
        f"@case('{name}')\ndef {name}_case():\n    look({name}())" for name in ("first", "second")
    )
    folder = write_assignment(tmp_path, {"first": 1, "second": 1}, model, cases)
    # It waits on the CPU's clock, so that it takes half a second on any machine.
    waiting = "end = os.times().user + 0.5\n    while os.times().user < end: sum(range(9999))"
    upload = model.replace("return 1", f"a = []\n    {runaway}").replace(
        "return 2", f"{waiting}\n    return 2"
    )
    with Grader(load_assignment(folder), locating=False) as grader:
        assert lost(grader.grade(submission(f"import os\n{upload}"))) == {"first"}


@with_kernel_limits
@pytest.mark.slow
def test_runaways_that_are_too_many_to_confirm_earn_nothing_and_are_held(tmp_path):
    names = [f"f{number}" for number in range(10)]
    model = "\n".join(f"def {name}():\n    return 1" for name in names)
    cases = "\n".join(f"@case('{name}')\ndef {name}_case():\n    look({name}())" for name in names)
    folder = write_assignment(tmp_path, dict.fromkeys(names, 1), model, cases)
    with Grader(load_assignment(folder)) as grader:
        result = grader.grade(submission(model.replace("return 1", "return sum(range(10**12))")))
    assert (result.score, result.flags) == (0, ("unsettled",))
    assert "was stopped before its time was up" in text_of(result)


@with_kernel_limits
@pytest.mark.slow
def test_what_an_endless_case_piled_up_is_freed_for_the_next(tmp_path):
    upload = (
        "def count(n):\n    held = [bytes(250_000_000)]\n    held.append(held)\n"
        "    while not n:\n        pass\n    return n"
    )
    assert marks_by_aspect(tmp_path, upload, [0, 1]) == ([0, 1], {"never ends"})


@with_kernel_limits
@pytest.mark.slow
def test_what_was_never_tried_is_not_charged(tmp_path, monkeypatch):
    monkeypatch.setattr("harness.sandbox.runner.MAX_DEATHS", 4)
    names = ("first", "second", "third")
    model = "\n".join(f"def {name}():\n    return 1" for name in names)
    cases = "\n".join(f"@case('{name}')\ndef {name}_case():\n    look({name}())" for name in names)
    folder = write_assignment(tmp_path, dict.fromkeys(names, 1), model, cases)
    with Grader(load_assignment(folder)) as grader:
        result = grader.grade(submission(model.replace("return 1", "sum(range(10**12))", 2)))
    assert (lost(result), result.criterion("first").likeliest) == (set(), 0)
    assert (result.criterion("third").score, result.criterion("third").likeliest) == (0, 1)


@pytest.mark.slow
def test_the_endless_loop_is_named_and_not_the_one_around_it(grade):
    (finding,) = grade(ENDLESS_SORT).criterion("CardList.sort").findings
    assert finding.code == "lower.getPrevious()"
    shown_at = ENDLESS_SORT.lib.split("\n")[int(finding.happened.split()[-1][:-1]) - 1]
    assert shown_at.strip() == "while lower is not None and card < lower:"


@pytest.mark.slow
def test_the_endless_loop_is_named_and_not_the_one_inside_it(grade):
    (finding,) = (
        grade(REFERENCE.in_lib("card = following", "pass")).criterion("CardList.sort").findings
    )
    assert finding.code == "while card is not None:"


@pytest.mark.parametrize(
    ("program", "criteria"),
    [
        (
            REFERENCE.with_body("Table.displayTable", "while True:\n    print('Board:')"),
            {"Table.displayTable"},
        ),
        (
            REFERENCE.in_main('print("WINNER!")', 'while True: print("WINNER!")'),
            {"main.play", "main.transcript"},
        ),
        (
            REFERENCE.with_body(
                "CardList.__str__", "text = ''\nwhile True:\n    text = text + '[ AS ] '"
            ),
            {"CardList.__str__"},
        ),
    ],
)
@pytest.mark.slow
def test_endless_text_keeps_the_report_short(grade, program, criteria):
    result = grade(program)
    assert lost(result) == criteria
    assert len(result.to_json()) < 20_000


@pytest.mark.slow
def test_the_same_upload_gives_the_same_bytes(grade):
    noisy = "raise ValueError(self, {'a', 'b', 'c'}, __import__('random').random(), __file__)"
    program = REFERENCE.with_body("CardStack.isEmpty", "while True: pass").with_body(PEAK, noisy)
    first = grade(program).to_json()
    with Grader(load_assignment()) as another:
        assert another.grade(program.submission()).to_json() == first
    assert "ValueError" in first and "0x" not in first and "solgrade-" not in first


@pytest.mark.slow
def test_spawned_workers_give_the_verdicts_of_forked_ones(grade, grader):
    with Grader(grader.assignment, forking=False) as spawning:
        assert spawning.grade(WRONG_LT.submission()) == grade(WRONG_LT)


def test_our_own_bug_earns_nothing_and_is_unsettled(grade, monkeypatch):
    monkeypatch.setitem(CHECKS, "style.names", lambda _: 1 / 0)
    result = grade(REFERENCE)
    assert (result.score, result.flags) == (98, ("error",))
    assert having(result, Status.ERROR) == {"style.names"}
    assert result.criterion("style.names").likeliest == 2
    assert "Unsettled: 2 marks" in text_of(result) and "Nothing to fix" not in text_of(result)


TAGS = st.sampled_from(["linked", "object", "tuple", "dict", "set", "chain", "change", "other"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 2) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TAGS, inner, max_size=1),
    max_leaves=8,
)


@given(st.integers(1, 16), JSON, JSON)
def test_any_reply_is_well_formed_or_no_answer(position, part, snapshot):
    message = ["CaseRun", [["value", 1, 1, snapshot]], [], {}, [], 0, False, [], 0, [], False, ""]
    message += [False, False, [], 0, []]

    def line():
        return f"{json.dumps(message)}\t{json.dumps([message[1], message[9]])}".encode()

    assert decode_reply(line()).observations[0].snapshot == snapshot
    show(thaw(snapshot))
    message[position] = part
    try:
        run = decode_reply(line())
    except NoAnswerError:
        return
    assert all(type(text) is str for text in (*run.touched, *run.doubted))
    assert all(type(record.line) is int for record in (*run.observations, *run.faults))
    assert (type(run.guesses), type(run.steps), type(run.excused)) == (int, int, bool)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a killed worker leaves no stack there")
def test_a_killed_case_names_its_call(tmp_path):
    cases = '@case("f")\ndef called():\n    look(f(1))'
    lab = write_assignment(tmp_path, {"f": 1}, "def f(n):\n    return n", cases)
    with Grader(load_assignment(lab), locating=False) as grader:
        result = grader.grade(submission("def f(n):\n    return sum(range(10**12))"))
    assert result.criterion("f").findings[0].message.startswith("`f(1)` never ends")
