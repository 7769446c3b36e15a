"""Damaged input for every parser: each must answer, or refuse with an InputError, and soon.

python -m benchmarks.fuzz [--seconds 10] [--seed 1] [--keep DIR] [target ...]
"""

import argparse
import ast
import contextlib
import csv
import faulthandler
import io
import json
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl

from harness.assignment.folder import Folder, read_folder
from harness.assignment.hiding import files_without_hidden
from harness.assignment.loader import assignment_in
from harness.cases.wording import Wording
from harness.cli.play import parse_deck
from harness.drafting.suite_files import suite_files
from harness.grading.grader import Grader
from harness.model.cases import CASES_FILE, AbnormalEnd, Case, CaseRun, Frame
from harness.model.dialogue import Dialogue, Ending
from harness.model.leeway import EXACT, IGNORABLE
from harness.model.messages import InputError
from harness.model.printed_text import numbers_in, same_text
from harness.model.result import Status, Student
from harness.model.roster import Value
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.rubric_reader import parse_rubric
from harness.model.submission import Submission, SubmittedFile
from harness.runs.adjustments import read_adjustments
from harness.runs.journal import REMARKS, Event, Journal
from harness.runs.merge import merged_events
from harness.sandbox.protocol import NoAnswerError, decode_reply, encode_reply
from harness.solitaire.game import CARDS, GAPS, LIBRARY, PROGRAM
from harness.source.decode import decode_text
from harness.source.notebooks import notebook_code
from harness.source.read import read_source
from harness.uploads.classroom import join_clones, read_members
from harness.uploads.documents import unwrap
from harness.uploads.items import Item, UnreadableError
from harness.uploads.limits import MAX_SOURCE_BYTES, TooLargeError
from harness.uploads.lms_names import GRADESCOPE_METADATA, READERS
from harness.uploads.sheets import read_sheet
from harness.values.kinds.text import MAX_TEXT
from tests.support.programs import CORRECT, REFERENCE, ROOT, SOLITAIRE, TITLE

SLOW_SECONDS, SECONDS_PER_BYTE, STUCK_SECONDS = 2, 1e-6, 120
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
FAULT_KINDS = ("crash", "endless", "recursion", "memory", "exit", "input", "killed", "unreadable")
ODDITIES = (
    *"\0\t\n\r\f\x1a\x85\xa0\u2028\ufeff\ud800é²٣“”\\\"'#,;:=-_.|()[]{} ",
    *("", "\r\n", "0", "-1", "1e999", "nan", "9" * 5000, "None", "True", '"""', "'''"),
)
PYTHON_WORDS = (
    *("def ", "class ", "self", "lambda ", "return ", "else:", "@", "    ", "async ", "yield "),
    *('f"{"', "type X = ", "import ", "global x", "# coding: utf-7\n", "# coding: idna\n", "break"),
)
AUTHOR_WORDS = ("look(", "each=[", "weight=", "view=", "@case(", "raises()", "run(", "[marks]", "*")
CELL_WORDS = ("XFD1048576", "A999999", "1E400", ' t="e"', ' t="d"', ' s="9"', "<f>1</f>", "&#0;")
JSON_WORDS = ("null", "true", "[]", "{}", "1.5", '"7H"', '{"object":0}', '"tail"', "\\ud800")
GAME_WORDS = (*GAPS, "[ AD ]", "[ ]", "--", "Column 3:", "Moving ", "WINNER!", "Board:", "-" * 25)
MOODLE_SHEET = """\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 501,"O'Neil, Zoë",Submitted for grading - 2 hours late,A,,100.00,-,
Participant 502,Ada Quill,No submission,B,"7,5",100.00,-,Good
"""
CANVAS_SHEET = """\
Student,ID,SIS User ID,Section,Rigged Solitaire (77),Quiz (78)
    Points Possible,,,,100,10
"Quill, Ada",501,a1,A,EX,3
"Student, Test",502,,A,,
"""
ADJUSTMENTS = """\
student_id,criterion,score,comment
501,CardList.pop,4.5,"Close, but stale"
502,late,waived,Ill
502,total,80,
501,rules.imports,-2,Unused
"""
WRAPPED = (
    '{"nbformat": 4, "cells": [{"cell_type": "code", "source": ["%time\\n", "def f():\\n"]}]}',
    "<!DOCTYPE html><html><body><pre>def f():<br>&nbsp;return 1 &lt; 2</pre></body></html>",
    r"{\rtf1\ansi\ansicpg1252 def f():\par \tab return \'e9\u233?\par}",
)
CLASSROOM_ROSTER = """\
"identifier","github_username","github_id","name","group_name"
"O'Neil, Zoë","zoe-o","11","Zoë","Team One"
"502","ada-q","12","Ada Quill","Team One"
"""
WITH_DOCTESTS = '''\
import math
def root(n):
    """Prose.

    >>> root(4)
    2.0
    """
    return math.sqrt(n)
class Box:
    """>>> Box().size"""
def test_root():
    assert root(9) == 3
'''
PRINTED = "Name: Ada\n\nTotal: $1,250.50 (3 items)\n-----\n0.30000000000000004 < 1e-3, 75%"
CELL_STARTS = ("%", "%%", "!", "?", "%time ", "%%time\n", "%%bash\n", "= !", ">>> ", "\\\n", "pip ")
CELLS = (
    "%matplotlib inline\nimport pandas as pd\n!pip install x\nnames = !ls",
    "%%time\nfor x in range(3):\n    %time y = f(x)\n    print(y % 2)\nlen?",
    'text = """\n%d\n""" % 3\ndef f(a):\n    return a != 1',
)
HIDING = {
    CASES_FILE: "# @case('f', hidden=[1])\n",
    "tests.toml": '["test_a.py"]\ntest_a = "f"\n"T::test_b" = { criterion = "f", hidden = true }\n'
    'test_c = { criterion = "f", hidden = true, weight = 2 }',
    "tests/conftest.py": "ROWS = [1]\n@pytest.fixture\ndef big():\n    return ROWS\n",
    "tests/test_a.py": "A = 1; B = 2\ndef test_a():\n    assert A\n# Why.\nclass T:\n"
    "    def test_b(self, big):\n        open(f'a{B}.csv')\n@mark(\n  1)\ndef test_c(): pass\n",
}
LMS_NAMES = (
    "Ada Quill_501_assignsubmission_file_riggedSolitaire.py",
    "quillada_LATE_501_9001_assignment3-2.py",
    "501-77 - Ada Quill - Dec 7, 2020 1155 PM - assignment3.py",
    "Rigged_aquill_attempt_2020-12-07-23-55-00.txt",
    "submission_9001",
)
GRADESCOPE_LISTING = """\
submission_9001:
  :submitters:
  - :name: Ada Quill
    :sid: '501'
  :created_at: 2020-12-07 23:55:00 Z
"""


class Attempt(NamedTuple):
    given: Any  # The input, to keep if it fails.
    run: Callable[[], object]


def damaged(rng: random.Random, text: str, words: Sequence[str] = ()) -> str:
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        edit = rng.choice((_edit_characters, _edit_words, _edit_lines))
        text = edit(rng, text, rng.choice(words if words and rng.random() < 0.5 else ODDITIES))
    return text


def _edit_characters(rng: random.Random, text: str, new: str) -> str:
    start = rng.randint(0, len(text))
    end = start + rng.choice((0, 0, 1, 1, 5, 40, rng.randint(0, len(text))))
    repeats = 3000 // (len(new) + 1) if rng.random() < 0.03 else 1
    return text[:start] + new * repeats + text[end:]


def _edit_words(rng: random.Random, text: str, new: str) -> str:
    words = re.findall(r"\w+|\W", text) or [""]
    return text.replace(rng.choice(words), rng.choice((new, *words[:3])), rng.choice((1, -1)))


def _edit_lines(rng: random.Random, text: str, new: str) -> str:
    lines = text.split("\n")
    start = rng.randrange(len(lines))
    end = start + rng.choice((1, 1, 2, 20))
    block = lines[start:end]
    lines[start:end] = rng.choice(
        (
            [],
            block * 2,
            block[::-1],
            [rng.choice(lines), *block],
            [line.lstrip() for line in block],
            [new + line for line in block],
        )
    )
    return "\n".join(lines)


def saved(rng: random.Random, text: str) -> bytes:
    data = bytearray(
        text.encode(rng.choice(ENCODINGS) if rng.random() < 0.2 else "utf-8", "replace")
    )
    if data and rng.random() < 0.05:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


class Replaying(Grader):
    """A grader whose workers answer as the reference's did, but for the runs in `changed`."""

    changed: dict[Case, CaseRun]
    guards, import_work = (), 0

    def runner_for(self, _: Submission, sources: Any, *__: Any) -> Any:
        self.lines = sum(len(source.lines) for source in sources.values())
        return contextlib.nullcontext(self)

    def run_one(self, case: Case, *_: Any, **__: Any) -> CaseRun:
        return self.changed.get(case) or self._answers.get(case, CaseRun())

    def probe(self, case: Case, _stand_ins: Any, _steps: int, probes: Any) -> list[CaseRun]:
        return [self.run_one(case)] * len(probes)

    def run(self, groups: Any, _stand_ins: Any, runs: dict[Case, CaseRun]) -> None:
        runs.update({case: self.run_one(case) for group in groups for case in group})

    def start_afresh(self) -> None:
        self.guards = ()

    def was_cut_short(self, *_: Any) -> bool:
        return False

    def confirm(self, _: Any) -> bool:
        return False

    def replay(self, submission: Submission, changed: dict[Case, CaseRun]) -> None:
        self.changed = changed
        for criterion in self.grade(submission, with_cases=True).criteria:
            assert criterion.status is not Status.ERROR, criterion.findings[0].got


@cache
def _grader() -> Replaying:
    with Replaying(SOLITAIRE) as grader:
        return grader


def _answers() -> list[tuple[Case, CaseRun]]:
    return list((_grader().assignment.answers or {}).items())


def _fault(rng: random.Random) -> AbnormalEnd:
    member = rng.choice(list(SOLITAIRE.interface.members))
    frame = Frame(rng.choice((LIBRARY, PROGRAM, "")), rng.randint(-1, 999), member)
    message = damaged(rng, "AttributeError: 'NoneType' object has no attribute 'getNext'")
    lines = rng.randrange(900), rng.randrange(900)
    return AbnormalEnd(rng.choice(FAULT_KINDS), message, (frame,) * rng.randrange(3), *lines)


def transcript(rng: random.Random) -> Attempt:
    case, right = [answer for answer in _answers() if answer[1].programs][-1]
    seen = dict(right.observations[0].snapshot["dict"])
    seen["printed"] = damaged(rng, seen["printed"], GAME_WORDS)[:MAX_TEXT]
    if rng.random() < 0.3:
        seen["moves"] = damaged(rng, seen["moves"], seen["moves"])[:MAX_TEXT]
    observation = right.observations[0]._replace(snapshot={"dict": list(map(list, seen.items()))})
    wrong = right._replace(observations=(observation,), faults=(_fault(rng),)[: rng.random() < 0.1])
    return Attempt(wrong, lambda: _grader().replay(REFERENCE.submission(), {case: wrong}))


def source(rng: random.Random) -> Attempt:
    program, name = rng.choice((REFERENCE, *CORRECT.values())), rng.choice((LIBRARY, PROGRAM))
    data = saved(rng, damaged(rng, program.files()[name].decode(), PYTHON_WORDS))
    data = data[:MAX_SOURCE_BYTES]  # A larger file is refused before it is parsed.
    submission = program.submission()
    submission = replace(submission, files={**submission.files, name: SubmittedFile(data, name)})
    return Attempt(data, lambda: _grader().replay(submission, {}))


def deck(rng: random.Random) -> Attempt:
    data = saved(
        rng,
        damaged(rng, (ROOT / "fixtures/decks/shuffled.txt").read_text(), ("10H", "A♠", "kc", "ß")),
    )

    def run() -> None:
        assert sorted(parse_deck(data, "deck.txt")) == sorted(CARDS)

    return Attempt(data, run)


def rubric(rng: random.Random) -> Attempt:
    words = ("[marks]", "[[late]]", '"off"', "false", "{a=1}", "[1]", "inf", "2020-12-07", "0.001")
    lines = [line for line in SOLITAIRE.toml.split("\n") if rng.random() < 0.5 or "[" in line]
    data = saved(rng, damaged(rng, "\n".join(lines), words))

    def run() -> None:
        edited = parse_rubric(SOLITAIRE.toml, decode_text(data))
        assert parse_rubric(SOLITAIRE.toml, edited.to_toml(SOLITAIRE.rubric)) == edited

    return Attempt(data, run)


def assignment(rng: random.Random) -> Attempt:
    """An example with one of its files damaged. If it loads, it must grade its own model answer."""
    folder = read_folder(rng.choice(sorted(ROOT.glob("examples/*/assignment.toml"))).parent)
    parts = [*folder.files, *[ASSIGNMENT_FILE, CASES_FILE] * 3]
    name = rng.choice([part for part in parts if part.endswith((".py", ".toml"))])
    data = saved(rng, damaged(rng, folder.text(name), (*PYTHON_WORDS, *AUTHOR_WORDS)))
    model = {
        file: SubmittedFile(text, file) for file, text in folder.python_in("reference").items()
    }

    def run() -> None:
        with Grader(assignment_in(replace(folder, files={**folder.files, name: data}))) as grader:
            for criterion in grader.grade(Submission(Student("a", "a"), model)).criteria:
                assert criterion.status is not Status.ERROR, criterion.findings[0].got

    return Attempt(data, run)


def replies(rng: random.Random) -> Attempt:
    case, right = rng.choice(_answers())
    kept = (right.observations * 2)[: rng.randint(0, len(right.observations) + 1)]
    wrong = right._replace(
        observations=kept if rng.random() < 0.2 else right.observations,
        faults=(_fault(rng),)[: rng.random() < 0.25],
    )
    # Whole tokens are changed, so that most replies are still JSON.
    tokens = re.findall(r'"(?:[^"\\]|\\.)*"|\w+|.', encode_reply(wrong))
    values = [index for index, token in enumerate(tokens) if token not in "[]{},:\t"]
    for index in rng.sample(values, rng.randint(1, 3)):
        tokens[index] = rng.choice((*JSON_WORDS, tokens[rng.choice(values)]))
    data = "".join(tokens).encode(errors="replace")

    def run() -> None:
        with contextlib.suppress(NoAnswerError):
            if isinstance(got := decode_reply(data), CaseRun):
                _grader().replay(REFERENCE.submission(), {case: got})

    return Attempt(data, run)


def names(rng: random.Random) -> Attempt:
    given = [damaged(rng, name)[:255] for name in rng.choices(LMS_NAMES, k=3)]
    data = saved(rng, damaged(rng, GRADESCOPE_LISTING, ("&a ", "*a", "- ", "!ruby/x ", "? ")))
    items = [
        Item(name, lister=list) if rng.random() < 0.4 else Item(name, 0, None, io.BytesIO)
        for name in (*given, "submission_9001")
    ]
    items += [Item(GRADESCOPE_METADATA, 0, None, partial(io.BytesIO, data))] * rng.randrange(2)
    return Attempt([given, data], lambda: [list(reader(items)) for reader in READERS])


def sheet(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, rng.choice((MOODLE_SHEET, CANVAS_SHEET))))
    return Attempt(data, lambda: read_sheet(data, "sheet.csv", {}, TITLE))


def workbook(rng: random.Random) -> Attempt:
    book, whole, broken = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in csv.reader(rng.choice((MOODLE_SHEET, CANVAS_SHEET)).splitlines()):
        book.worksheets[0].append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(whole)
    with zipfile.ZipFile(whole) as parts, zipfile.ZipFile(broken, "w") as copy:
        chosen = rng.choice([*parts.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in parts.namelist():
            text = parts.read(name).decode()
            text = damaged(rng, text, CELL_WORDS) if name == chosen else text
            copy.writestr(name, text.encode(errors="replace"))
    data = broken.getvalue()
    return Attempt(data, lambda: read_sheet(data, "sheet.xlsx", {}, TITLE))


def adjustments(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, ADJUSTMENTS, ("total", "accepted", "'=1", "Participant 0501")))

    def run() -> None:
        found = read_adjustments(data, SOLITAIRE.rubric, ("501", "502"))
        found.with_changes(found.valid, 1)
        found.with_changes(dict.fromkeys(found.valid), 2)

    return Attempt(data, run)


def wrappers(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, rng.choice(WRAPPED), (*JSON_WORDS, "<pre>", "&#", "\\u", "\\'")))

    def run() -> None:
        with contextlib.suppress(UnreadableError, TooLargeError):
            unwrap(data)

    return Attempt(data, run)


def journal(rng: random.Random) -> Attempt:
    book = Journal(b"", "")
    book.record(Event(REMARKS + "CardList.pop", "1", Value(1, "Stale"), out_of=4))
    book.record(Event("501", "CardList.pop", Value(3, "Close", remarks=("1",), start=4), out_of=4))
    book.record(Event("501", "CardList.pop", Value(2), out_of=4, is_rival=True))
    tokens = re.findall(r'"[^"]*"|[\w.]+|\W', book.data.decode())
    values = [index for index, token in enumerate(tokens) if token not in "[]{},: \n"]
    for index in rng.sample(values, rng.randint(1, 2)):
        tokens[index] = rng.choice((*JSON_WORDS, "NaN", "0", tokens[rng.choice(values)]))
    data = "".join(tokens).encode()

    def run() -> None:
        read = Journal(data, "journal.jsonl")
        read.follow_through(SOLITAIRE.rubric)
        list(merged_events(book, read))

    return Attempt(data, run)


def notebook(rng: random.Random) -> Attempt:
    texts = [damaged(rng, cell, CELL_STARTS) for cell in rng.choices(CELLS, k=3)]
    data = json.dumps({"cells": [{"cell_type": "code", "source": text} for text in texts]})

    def run() -> None:
        code = notebook_code(data).encode(errors="replace")
        assert len(read_source("a.ipynb", code).lines) >= len(texts)

    return Attempt(data, run)


def hidden_tests(rng: random.Random) -> Attempt:
    """What is left for the kit must still be Python."""
    name = rng.choice(list(HIDING))
    files = {**HIDING, name: damaged(rng, HIDING[name], (*PYTHON_WORDS, *AUTHOR_WORDS))}
    data = {path: text.encode(errors="replace") for path, text in files.items()}

    def run() -> None:
        whole = Folder("", data)
        list(map(whole.tree, whole.test_files))
        kept = Folder("", files_without_hidden(data, []))
        try:
            list(map(kept.tree, kept.test_files))
        except InputError as error:
            raise AssertionError("what is left is not Python") from error

    return Attempt(data[name], run)


def classroom(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, CLASSROOM_ROSTER, ("zoe-o", "Team One", "502", "=1")))
    known = read_sheet(MOODLE_SHEET.encode(), "sheet.csv", {}, TITLE)
    return Attempt(data, lambda: join_clones([], read_members(data, "roster.csv"), known))


def doctests(rng: random.Random) -> Attempt:
    """What is taken out of a model answer must be Python."""
    data = damaged(rng, WITH_DOCTESTS, (*PYTHON_WORDS, ">>> ", "... ")).encode(errors="replace")

    def run() -> None:
        model = read_source("task.py", data)
        with tempfile.TemporaryDirectory() as home:
            Path(home, model.name).write_bytes(data)
            suite = suite_files([Path(home, model.name)], [], {model.name: model})
        with warnings.catch_warnings(action="ignore"):
            for text in suite.files.values() if not model.set_aside else ():
                ast.parse(text)

    return Attempt(data, run)


def printed(rng: random.Random) -> Attempt:
    """A program's output, against the reference's."""
    text = damaged(rng, PRINTED, (",", ".", "e", "$", "%", "-", "1_0", "inf"))
    leeway = EXACT._replace(ignored=frozenset(rng.sample(IGNORABLE, rng.randint(0, 3))))
    wording = Wording([Dialogue((PRINTED,), (), Ending.NORMAL, own_words=("total", "items"))])

    def run() -> None:
        same_text(PRINTED, text, leeway)
        for due, line in zip(PRINTED.split("\n"), text.split("\n"), strict=False):
            numbers_in(line)
            wording.is_alike(due, line, ("name",))

    return Attempt(text, run)


TARGETS: dict[str, Callable[[random.Random], Attempt]] = {
    target.__name__: target
    for target in (
        *(transcript, source, deck, rubric, assignment, replies),
        *(names, sheet, workbook, adjustments, wrappers, journal, notebook, hidden_tests),
        *(classroom, doctests, printed),
    )
}


def attempts(target: str, seed: int) -> Iterator[Attempt]:
    """Each is made from its own number, so any one can be made again."""
    return (TARGETS[target](random.Random(f"{seed}/{number}")) for number in count())


def problem_in(attempt: Attempt) -> str:
    """Where it crashed, or that it was slow; empty if all is well."""
    start = time.process_time()
    try:
        with contextlib.suppress(InputError):
            attempt.run()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        place = [frame for frame in frames if Path(frame.filename).is_relative_to(ROOT)][-1]
        said = f" ({error})" if isinstance(error, AssertionError) else ""
        file = Path(place.filename).relative_to(ROOT)
        return f"{type(error).__name__}{said} at {file}:{place.lineno}"
    seconds = time.process_time() - start
    allowed = SLOW_SECONDS + SECONDS_PER_BYTE * len(attempt.given)
    return f"slow: {seconds:.0f} s" if seconds > allowed else ""


def fuzz(target: str, seconds: float, most: int, seed: int, keep: Path | None) -> int:
    problems: set[str] = set()
    deadline = time.monotonic() + seconds
    for tried, attempt in enumerate(attempts(target, seed), 1):
        faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
        problem = problem_in(attempt)
        # A run of a fixed length is a test, and must not depend on the machine's load.
        if problem and not (most and problem.startswith("slow")) and problem not in problems:
            problems.add(problem)
            print(f"  {target}, input {tried}: {problem}", flush=True)
            if keep:
                given = attempt.given
                keep.mkdir(parents=True, exist_ok=True)
                data = given if isinstance(given, bytes) else ascii(given).encode()
                (keep / f"{target}-{tried}").write_bytes(data)
        if time.monotonic() > deadline or tried == most:
            break
    print(f"{target}: {tried:,} inputs, {len(problems)} distinct problems", flush=True)
    return len(problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="target", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="for each target")
    parser.add_argument("--inputs", type=int, default=0, help="stop sooner, after so many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the inputs that fail")
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in TARGETS]:
        parser.error(f"{unknown[0]} is not one of the targets: {', '.join(TARGETS)}")
    chosen = options.targets or TARGETS
    found = [
        fuzz(name, options.seconds, options.inputs, options.seed, options.keep) for name in chosen
    ]
    sys.exit(any(found))


if __name__ == "__main__":
    main()
