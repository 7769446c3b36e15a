"""Whole programs: how they are run, what is free in their output, and what a student is told."""

import pytest

from harness.model.messages import InputError
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import text_of, unsettled

FUEL = """
while True:
    try:
        x, y = map(int, input("Fraction: ").split("/"))
        share = round(100 * x / y)
    except (ValueError, ZeroDivisionError):
        continue
    print("Empty" if share < 2 else f"{share}%")
    break
"""
FUEL_CASES = """
@case("main", each=["3/4", "1/3"])
def share(line):
    "The share is printed."
    look(run("task.py", typed=[line]))
@case("main")
def empty():
    "An empty tank is named."
    look(run("task.py", typed=["0/4"]))
@case("main", weight=2, each=["1/0", "cat"])
def again(line):
    "A bad fraction is asked for again."
    look(run("task.py", typed=[line], then="wait"))
"""
EXITS = """\
        print(f"{share}%")
        exit()
    except:
        continue
    try:
        pass
"""
FREE = '[cases]\nprompts = "free"\n'


@pytest.fixture(scope="module")
def fuel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuel")
    with grader_of(folder, {"main": 100}, FUEL, FUEL_CASES, toml=FREE, locating=False) as grader:
        yield lambda *changes: grader.grade(submission(edited(FUEL, *changes)))


@pytest.fixture
def graded(tmp_path):
    """Grades each upload against a model answer, with one look."""

    def grade(model, looking, *uploads, toml="", **options):
        cases = f'@case("main")\ndef only():\n    {looking}'
        with grader_of(
            tmp_path, {"main": 100}, model, cases, toml=toml, locating=False, **options
        ) as grader:
            return [grader.grade(submission(upload)) for upload in uploads]

    return grade


def scores(results):
    return [result.score for result in results]


def finding_of(result):
    return result.criterion("main").findings[0]


@pytest.mark.parametrize(
    "change",
    [
        ('"Fraction: "', '"Tank (such as 1/2)? "'),
        ('"Fraction: "', ""),
        ("        x, y", '        print("Type a fraction")\n        x, y'),
        ("        continue", '        print("That is no fraction.")\n        continue'),
        ('input("Fraction: ")', '__import__("sys").stdin.readline()'),
        ('input("Fraction: ")', '__import__("sys").stdin.buffer.readline().decode()'),
        ("    break", "    raise SystemExit"),
    ],
)
def test_how_it_asks_is_free(fuel, change):
    assert fuel(change).score == 100


def test_an_answer_before_asking_again_is_not_part_of_the_prompt(fuel):
    assert fuel(("        continue", '        print("0%")\n        continue')).score == 50


@pytest.mark.parametrize(
    "change",
    [
        ("{share}%", "{share} %"),
        ("{share}%", "It is {share}% full."),
        ('"Empty"', '"EMPTY!"'),
        ("    break", '    print("Goodbye")\n    break'),
    ],
)
def test_a_difference_of_form_is_one_small_charge_and_fails_no_sentence(fuel, change):
    criterion = fuel(change).criterion("main")
    assert criterion.score == 95 and len(criterion.findings) == 1
    assert [aspect.status for aspect in criterion.aspects] == ["pass"] * 3 + ["fail"]


@pytest.mark.parametrize(
    ("model", "upload"),
    [
        ("print(input().lower())", "print(input())"),
        ('print(input().replace(" ", "..."))', "print(input())"),
        ('input()\nprint("  #\\n ##")', 'input()\nprint("#\\n##")'),
        ('input()\nprint("Valid")', 'input()\nprint("Not valid")'),
        ("input()\nprint(-5)", "input()\nprint(5)"),
    ],
)
def test_where_the_form_is_the_task_it_is_no_small_charge(graded, model, upload):
    assert scores(graded(model, 'look(run("task.py", typed=["Be Kind"]))', upload)) == [0]


@pytest.mark.parametrize(
    ("changes", "kind", "line"),
    [
        ([("    break\n", "")], "asks again when it has finished", 3),
        (
            [("map(int, ", "list("), ("(ValueError, ZeroDivisionError)", "Exception")],
            "an error is hidden by an except",
            4,
        ),
        (
            [
                (
                    "    except (",
                    EXITS + "    except (",
                )
            ],
            "an exit is caught by a bare except",
            6,
        ),
        (
            [("    print(", "    if share > 0: continue\n    print(")],
            "a good answer is asked for again",
            3,
        ),
    ],
)
def test_each_reason_for_asking_again_has_its_own_words(fuel, changes, kind, line):
    finding = finding_of(fuel(*changes))
    assert (finding.kind, finding.line) == (kind, line)
    assert "  Fraction: 3/4" in finding.diff


def test_a_missing_break_costs_once(fuel):
    assert fuel(("    break\n", "")).score == 75


def test_a_program_that_only_asks_earns_nothing(fuel):
    assert fuel((FUEL, "while True:\n    input()\n")).score == 0


def test_the_first_wrong_line_is_marked_in_the_dialogue(fuel):
    finding = finding_of(fuel(("100 * x", "10 * x")))
    assert finding.diff == ("  $ python task.py", "  Fraction: 3/4", "- 75%", "+ 8%")
    assert (finding.calls, finding.line) == (("# Run task.py and type: 3/4",), 7)


def test_ctrl_d_is_named_and_reading_stdin_is_as_good(graded):
    loop = "while True:\n        n += int(input('? '))"
    model = f"n = 0\ntry:\n    {loop}\nexcept EOFError:\n    print(n)"
    whole, unhandled = graded(
        model,
        'look(run("task.py", typed=[1, 2]))',
        "import sys\nprint(sum(map(int, sys.stdin)))",
        edited(model, ("EOFError", "KeyboardInterrupt")),
        toml=FREE,
    )
    assert whole.score == 100 and finding_of(unhandled).kind == "Ctrl-D is not handled"
    assert "press Ctrl-D" in finding_of(unhandled).calls[1]


def test_exact_prompts_leave_only_the_spacing_round_them_free(graded):
    uploads = (
        f"print(int(input({prompt})) * 2)" for prompt in ('"\\nN:"', '"N:\\n"', '"Number: "')
    )
    looking = 'look(run("task.py", typed=[4]))'
    assert scores(graded('print(int(input("N: ")) * 2)', looking, *uploads)) == [100, 100, 95]


@pytest.mark.parametrize("part", ["", ".numbers", ".last_line"])
def test_how_it_ends_is_compared_but_not_the_status_or_the_words(graded, part):
    results = graded(
        "import sys\nsys.exit(f'Cannot use {sys.argv[1]}')",
        f'look(run("task.py", args=["-x"]){part})',
        "import sys\nprint('No', file=sys.stderr)\nsys.exit(3)",
        "import os\nprint('Usage: task.py 1-9')\nos._exit(2)",
        "import argparse\nargparse.ArgumentParser().parse_args()",
        "import sys\nsys.exit()",
        "1 / 0",
        toml=FREE,
    )
    assert scores(results) == [100, 100, 100, 0, 0]
    assert finding_of(results[3]).calls == ("# Run `python task.py -x`",)


def test_an_exception_that_the_model_raises_on_purpose_is_an_ending(graded):
    uploads = "int('x')", "undefined", "pass"
    assert scores(graded("raise ValueError", 'look(run("task.py"))', *uploads)) == [100, 0, 0]


@pytest.mark.parametrize(
    ("ignored", "printed", "score"),
    [
        ("case", "TOTAL: -1.5 kg", 100),
        ("spacing", "Total :  -1.5kg", 100),
        ("blank_lines", "\\n\\nTotal: -1.5 kg", 100),
        ("punctuation", "Total - -1.5 kg.", 100),
        ("punctuation", "Total: 1.5 kg", 0),
        ("punctuation", "Total: -15 kg", 0),
        ("labels", "You have -1.5 of it.", 100),
        ("labels", "You have -2.5 of it.", 0),
        ("case", "Total:  -1.5 kg", 95),
    ],
)
def test_what_is_ignored(graded, ignored, printed, score):
    toml, upload = f'[cases]\nignore = ["{ignored}"]', f'print("{printed}")'
    results = graded('print("Total:", -1.5, "kg")', 'look(run("task.py"))', upload, toml=toml)
    assert scores(results) == [score]


@pytest.mark.parametrize(
    ("model", "upload", "is_right"),
    [
        ("0.1 + 0.2", "0.3", True),
        ("0.3", "0.1 + 0.2", True),
        ("round(0.1 + 0.2, 2)", "0.1 + 0.2", False),
        ("1 / 3", "0.33", False),
        ("0.1 + 0.2 - 0.3", "0.3 - 0.2 - 0.1", False),
    ],
)
def test_an_unrounded_float_is_free_in_its_last_digits(graded, model, upload, is_right):
    [result] = graded(f"print({model})", 'look(run("task.py"))', f"print({upload})")
    assert (result.score == 100) is is_right


@pytest.mark.parametrize(
    "looking",
    [
        "look(RUN.last_line.split()[-1])",
        "look(RUN.numbers)",
        "look(RUN.numbers[-1])",
        r"look(RUN.matching(r'\d+$'))",
        "look(RUN.endswith('42'))",
    ],
)
def test_a_look_at_a_part_shows_the_whole_transcript(graded, looking):
    right, wrong = graded(
        "print('Twice that is', 2 * int(input('N (1-99): ')))",
        looking.replace("RUN", 'run("task.py", typed=[21])'),
        "n = int(input())\nprint('Here it is')\nprint(n + n)",
        "input('Well? ')\nprint('No idea')",
    )
    text = text_of(wrong)
    assert (right.score, wrong.score) == (100, 0)
    assert all(row in text for row in ("Well? 21", "No idea", "Twice that is 42"))
    assert not any(word in text for word in ("True", "False", "crash", "IndexError"))


def test_a_written_file_is_compared_as_a_diff(graded):
    model = "import sys\nwith open(sys.argv[1], 'w') as file:\n    file.write('a\\nb\\n')"
    right, wrong, absent = graded(
        model,
        'look(run("task.py", args=["out.txt"]).file("out.txt"))',
        "open('out.txt', 'wb').write(b'a\\r\\nb')",
        edited(model, ("nb", "nc")),
        "pass",
        files={"files/out.txt": "a\nb"},
    )
    assert right.score == 100 and finding_of(wrong).diff[-2:] == ("- b", "+ c")
    assert finding_of(absent).message == "The program does not write out.txt."


def test_draws_are_fixed_whichever_function_makes_them(graded):
    ways = (
        "randrange(1, 7)",
        "choice(range(1, 7))",
        "choices([1, 2, 3, 4, 5, 6])[0]",
        "sample(range(1, 7), 1)[0]",
        "Random().randint(1, 6)",
        "SystemRandom().randint(1, 6)",
        "uniform(1, 7).__int__()",
        "randrange(6) + 1",
        "randint(1, 7)",
        "randrange(1, 6)",
        "1 + int(random() * 6)",
    )
    model = "from random import *\nprint([randint(1, 6) for _ in range(3)])"
    uploads = (edited(model, ("randint(1, 6)", way)) for way in ways)
    *right, wide, short, unknown = graded(model, 'look(run("task.py", draws=[6, 1, 1]))', *uploads)
    assert set(scores(right)) == {100} and unsettled(unknown) == {"main"}
    assert "from 1 to 5, which leaves out 6" in finding_of(short).message
    assert "from 1 to 7" in finding_of(wide).message


def test_the_clock_is_set_for_every_way_of_asking(graded):
    ways = (
        "datetime.date.today()",
        "datetime.datetime.today().date()",
        "time.strftime('%Y-%m-%d')",
        "datetime.date.fromtimestamp(time.time())",
    )
    uploads = (f"import datetime, time\nprint({way})" for way in ways)
    toml = "[cases]\nnow = 2020-03-01T12:00:00"
    results = graded("print('2020-03-01')", 'look(run("task.py"))', *uploads, toml=toml)
    assert set(scores(results)) == {100}


@pytest.mark.parametrize(
    ("looking", "toml", "words"),
    [
        ('look(run("task.py"))', "", 'or then="wait"'),
        ('look(run("task.py", then="stop"))', "", 'then="eof" or then="wait"'),
        ('look(run("task.py", typed=[1], draws=[9]))', "", "from 1 to 6, and not 9"),
        ('look(run("task.py", args="a b"))', "", "a list as args"),
        ("pass", '[cases]\nignore = ["colour"]', '"case", "spacing"'),
        ("pass", '[cases]\nnow = "noon"', "2020-03-01T12:00:00"),
        ("pass", "[cases]\nprompts = true", '"free" or "exact"'),
    ],
)
def test_an_authors_mistake_is_named(graded, looking, toml, words):
    with pytest.raises(InputError, match=words):
        graded("import random\ninput()\nprint(random.randint(1, 6))", looking, toml=toml)
