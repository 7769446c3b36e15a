"""A script's last line is what the page gives as the student's own answer."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from textwrap import dedent, indent

import pytest

from benchmarks.locating import WRITTEN, written_slips
from benchmarks.marks import RECORD, write_upload
from harness.assignment.loader import load_assignment
from harness.batch.pool import in_pool
from harness.feedback.short_scripts import shortened
from harness.grading.grader import Grader, checked
from harness.reports.feedback_text import finding_lines
from harness.reports.terminal import plain
from tests.support.assignments import edited, grader_of, submission
from tests.support.programs import CORRECT, REFERENCE, SOLITAIRE


def last_line(finding, folder):
    code = "\n".join(["import sys; sys.path.insert(0, '')", *finding.calls])
    run = subprocess.run(
        [sys.executable, "-ISBuc", code],
        cwd=folder,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return run.stdout.rstrip("\n").rpartition("\n")[2]


def is_repeated(finding, folder):
    last = last_line(finding, folder)
    if finding.picture:
        return bool(last) and last in finding.picture[-1]
    if re.search("crashes|wrong exception", finding.message):  # Python adds to its own message.
        last = re.sub(r"^\w+\.(?=\w+(?::|$))|\. Did you mean: .*", "", last)
    if len(finding.got) > 150:  # The page cuts a long value.
        return finding.got.strip(".") in last
    return last == finding.got


def scripted(result):
    return [
        finding
        for criterion in result.criteria
        for finding in criterion.findings
        if finding.calls and finding.calls[0][0] != "#" and not finding.needs
        if finding.got or finding.picture
    ]


def unrepeated(assignment, folders):
    """With how many scripts were run, and how many of those are over ten lines."""

    def grading(folder):
        return submission({path.name: path.read_text("utf-8") for path in folder.glob("*.py")})

    class Work(Grader):
        def __enter__(self):
            return lambda folder: (folder, scripted(self.grade(grading(folder))))

    graded = in_pool(lambda: Work(assignment, locating=False), folders, 2, lambda _: None)
    pairs = [(finding, folder) for folder, findings in graded for finding in findings]
    with ThreadPoolExecutor(2) as pool:
        verdicts = pool.map(lambda pair: is_repeated(*pair), pairs)
    wrong = [
        (folder.name, finding.got or finding.picture, last_line(finding, folder), finding.calls)
        for (finding, folder), is_right in zip(pairs, verdicts, strict=True)
        if not is_right
    ]
    return wrong, [sum(map(bool, finding.calls)) for finding, _ in pairs]


@pytest.mark.slow
def test_every_script_of_every_recorded_upload_prints_what_its_page_says(tmp_path):
    for number, row in enumerate(RECORD.read_text("utf-8").splitlines()):
        write_upload(json.loads(row), tmp_path / f"s{number}")
    wrong, lengths = unrepeated(checked(SOLITAIRE), sorted(tmp_path.iterdir()))
    assert not wrong
    assert len(lengths) > 400
    assert sum(length > 10 for length in lengths) < len(lengths) / 3, sorted(lengths)


@pytest.mark.slow
@pytest.mark.parametrize("home", sorted(WRITTEN.iterdir()), ids=lambda home: home.name)
def test_so_do_those_of_other_assignments(home, tmp_path):
    for number, slip in enumerate(written_slips(home)):
        (tmp_path / str(number)).mkdir()
        for name, text in slip.files.items():
            (tmp_path / str(number) / name).write_text(text, "utf-8")
        for path in home.glob("files/*"):
            if path.name in "".join(slip.files.values()):  # A student has what their code names.
                shutil.copy(path, tmp_path / str(number))
    wrong, lengths = unrepeated(checked(load_assignment(home)), sorted(tmp_path.iterdir()))
    assert lengths and not wrong


HEAD_ON_TOP = CORRECT["swap_sort_tops_at_head_tabs"]


def test_a_pile_whose_top_is_its_head_is_printed_as_the_page_lists_it(mark, tmp_path):
    drawing = HEAD_ON_TOP.with_body(
        "Table.drawThree", "for _ in range(3):\n    self.__playingPile.add(self.__deck.pop())"
    )
    finding = mark(drawing).criterion("Table.drawThree").findings[0]
    assert finding.got == "(6C), (6H), (6S)" == last_line(finding, drawing.write(tmp_path / "a"))


def test_a_script_still_runs_as_a_terminal_folds_it(mark, tmp_path):
    dealing = REFERENCE.in_lib("if index == row:", "if index != row:")
    finding = mark(dealing).criterion("Table.dealGame").findings[0]
    rows = plain(finding_lines(finding)).rstrip().split("\n")
    folded = rows[rows.index(finding.calls[0]) :]
    assert max(map(len, folded)) <= 80 < max(map(len, finding.calls))
    assert sum(map(bool, finding.calls)) <= 10
    assert last_line(replace(finding, calls=folded), dealing.write(tmp_path / "a")) == finding.got


PLAY = """def play(game, moves):
    for move in moves:
        if move == 'd':
            game.draw()
        else:
            game.take(int(move))"""
MADE = """def made(names):
    pile = Pile()
    for name in names.split():
        pile.add(name)
    return pile"""


@pytest.mark.parametrize(
    ("script", "short"),
    [
        ([PLAY, "play(g, 'ddd2')"], ["for _ in range(3):\n    g.draw()", "g.take(2)"]),
        ([MADE, "own = made('a')"], ["own = Pile()", "own.add('a')"]),
        (
            [MADE, "name = 1", "own = made('a b c d')", "own.top = name"],
            [
                *("name = 1", "own = Pile()"),
                *("for name_ in 'a b c d'.split():\n    own.add(name_)", "own.top = name"),
            ],
        ),
        # One list is given twice, so it may not be written out twice.
        (["for row in [[1]]:\n    grow(row)\n    print(row)"], None),
        (["for n in [1]:\n    grow(n)", "print(n)"], None),
        (["def twice(f):\n    return f + f", "print(twice(draw()))"], None),
    ],
)
def test_a_script_is_shortened_only_where_it_does_the_same(script, short):
    assert shortened(script) == (short or script)


TASK = """
    def size(name):
        return f"{name}: {len(open(name).read())}"
    def digits(n):
        return len(str(n))
    def evens(n):
        yield from range(0, n, 2)
    class Pile:
        def __init__(self):
            self.items = []
        def push(self, item):
            self.items.append(item)
        def top(self):
            return self.items[-1]
"""
HELPERS = """
    def pad(pile):
        n = len(pile.items)
        pile.push(n + 100)
    def nested(pile):
        n = 1
        pad(pile)
        pile.push(n)
    def backwards(pile, items):
        items.reverse()
        for item in items:
            pile.push(item)
    def last_twice(pile, word):
        for letter in word:
            pile.push(letter)
        pile.push(letter)
    def greeting(name):
        return f"hello {name}"
"""
TOP = ("Pile.top", "items[-1]", "items[-1] * 2")
AWKWARD = {
    "locals of one name": (*TOP, "nested(pile)\npad(pile)\nnested(pile)\nlook(pile.top())"),
    "a list that is changed": (*TOP, "own = [1, 2]\nbackwards(pile, own)\nlook(pile.top())"),
    "a variable after its loop": (*TOP, "last_twice(pile, 'b')\nlook(pile.top())"),
    "an f-string": (*TOP, "pile.push(greeting('a\\tb'))\nlook(pile.top())"),
    "a file that is named": ("size", "read())", "read()) + 1", "look(size('a.txt'))"),
    "a loop over a literal": (
        *("digits", "str(n))", "str(n)) - (n > 9)"),
        "for n in (5, 12, 34567):\n    look(digits(n))",
    ),
    "a generator": ("evens", "range(0", "range(1", "look(evens(80))"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_case_has_a_true_script(name, tmp_path):
    subject, old, new, body = AWKWARD[name]
    cases = f"{dedent(HELPERS)}@case({subject!r})\ndef tried():\n    pile = Pile()\n"
    cases += indent(body, "    ")
    starter, faulty = TASK.partition("        def top")[0], edited(dedent(TASK), (old, new))
    options = {"files": {"files/a.txt": "abc"}, "locating": False}
    starter = starter[starter.index("    class") :]
    with grader_of(tmp_path / "a", {subject: 1}, TASK, cases, starter, **options) as grader:
        (finding,) = scripted(grader.grade(submission(faulty)))
    (tmp_path / "task.py").write_text(faulty)
    assert last_line(finding, tmp_path) == finding.got
