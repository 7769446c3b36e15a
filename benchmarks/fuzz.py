"""Damaged input for every parser: each must answer, or refuse with an InputError, and soon.

python -m benchmarks.fuzz [--seconds 10] [--seed 1] [--keep DIR] [target ...]
"""

import argparse
import contextlib
import io
import json
import random
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.programs import CORRECT, REFERENCE, ROOT
from harness.intake.items import Item
from harness.intake.lms_names import GRADESCOPE_METADATA, READERS
from harness.intake.sheets import read_sheet
from harness.judge.behaviour import Scorer
from harness.judge.blame import Inquiry
from harness.judge.grader import Grader
from harness.judge.presence import find_members
from harness.judge.prying import find_prying
from harness.model.case import Case, CaseRun, Comparison, Fault, Frame, Observation
from harness.model.errors import InputError
from harness.model.inspection import Evidence
from harness.model.result import CriterionResult
from harness.model.rubric import parse_rubric
from harness.model.source import Source
from harness.model.submission import SubmittedFile
from harness.run.replies import NoAnswerError, Replies, parse_case_run
from harness.run.runner import SURVEY, Grafts
from harness.solitaire.cases.program import GAME
from harness.solitaire.course import TITLE, default_rubric
from harness.solitaire.decks import fixture_bytes, parse_deck
from harness.solitaire.handout import CARDS, GAPS, LIBRARY, PROGRAM
from harness.source.decode import decode_text
from harness.source.read import read_source
from harness.store.adjustments import read_adjustments
from harness.wiring.settings import load_settings

SLOW_SECONDS = 2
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
PROBE_WORDS = (" !next 0 AD", " !previous 9 ?", " !tail", " !size 0 ?", " <= ", "the node ", "ad")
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


@cache
def _grader() -> Grader:
    with load_settings().grader() as grader:
        grader.answers()
    return grader


class _StoredRuns:
    """Stands in for a runner: the reference's runs, with some of them changed."""

    def __init__(self, changed: dict[Case, CaseRun]) -> None:
        self._runs = {**_grader().answers(), **changed}

    def run(self, groups: Any, _grafts: Grafts, runs: dict[Case, CaseRun]) -> None:
        runs.update({c: self._runs.get(c, self._runs[GAME]) for group in groups for c in group})


def _score(sources: dict[str, Source], changed: dict[Case, CaseRun]) -> dict[str, CriterionResult]:
    grader = _grader()
    runner: Any = _StoredRuns(changed)
    survey = changed.get(SURVEY, grader.answers()[SURVEY]).observations
    presence = find_members(grader.assignment, sources, (survey and survey[0]) or {})
    inquiry = Inquiry(grader.assignment, grader.answers, runner, presence.absent)
    return Scorer(grader.assignment, sources, presence, inquiry, True).score_all(grader.rubric)


def transcript(rng: random.Random) -> Attempt:
    expected = _grader().answers()[GAME]
    seen = dict(expected.observations[0] or {})
    seen["printed"] = damaged(rng, seen["printed"], GAME_WORDS)
    if rng.random() < 0.3:
        seen["moves"] = damaged(rng, seen["moves"], [f" {move} " for move in seen["moves"].split()])
    faults = (Fault(rng.choice(FAULT_KINDS)),) * (rng.random() < 0.1)
    comparisons = [Comparison(GAME, expected, CaseRun((seen,), faults))]
    judges = [a.judge for a in _grader().assignment.aspects if a.judge and a.runs_program]
    return Attempt([seen, faults], lambda: [judge(comparisons) for judge in judges])


def source(rng: random.Random) -> Attempt:
    program, name = rng.choice((REFERENCE, *CORRECT.values())), rng.choice((LIBRARY, PROGRAM))
    data = saved(rng, damaged(rng, program.files()[name].decode(), PYTHON_WORDS))
    submission = program.submission()
    submission = replace(submission, files={**submission.files, name: SubmittedFile(data, name)})
    starter = rng.choice((None, (ROOT / "fixtures/starter.py").read_bytes()))

    def run() -> None:
        grader = _grader()
        sources = {name: read_source(name, file.data) for name, file in submission.files.items()}
        evidence = Evidence(
            submission,
            sources,
            grader.rubric.thresholds,
            _score(sources, {}),
            _no_experiment,
            course_starter=read_source("starter", starter) if starter else None,
        )
        for inspect in grader.assignment.inspections.values():
            inspect(evidence)
        for one in sources.values():
            find_prying([one])
            one.try_blocks()

    return Attempt(data, run)


def _no_experiment(*_: Any, **__: Any) -> Observation:
    return {}


def deck(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, fixture_bytes("shuffled").decode(), ("10H", "A♠", "kc", "ß")))

    def run() -> None:
        assert sorted(parse_deck(data, "deck.txt")) == sorted(CARDS)

    return Attempt(data, run)


def rubric(rng: random.Random) -> Attempt:
    words = ("[marks]", "[[late]]", '"off"', "false", "{a=1}", "[1]", "inf", "2020-12-07", "0.001")
    lines = [line for line in default_rubric().split("\n") if rng.random() < 0.5 or "[" in line]
    data = saved(rng, damaged(rng, "\n".join(lines), words))

    def run() -> None:
        edited = parse_rubric(default_rubric(), decode_text(data))
        assert parse_rubric(default_rubric(), edited.to_toml(_grader().rubric)) == edited

    return Attempt(data, run)


class _Recording:
    """Stands in for a worker's process."""

    pid = 0

    def __init__(self, data: bytes) -> None:
        self._output = io.BytesIO(data)

    def send(self, data: bytes) -> None:
        pass

    def read(self, timeout: float) -> bytes:
        return self._output.read(4096)

    def end(self) -> None:
        pass


def replies(rng: random.Random) -> Attempt:
    case, right = rng.choice(list(_grader().answers().items()))
    wrong = _misobserved(rng, right)
    faults = [
        asdict(fault) | {"frames": [list(asdict(one).values()) for one in fault.frames]}
        for fault in wrong.faults
    ]
    touched = sorted(wrong.touched)
    text = json.dumps(
        {"observations": wrong.observations, "faults": faults, "touched": touched, "remarks": []}
    )
    if rng.random() < 0.3:
        text = damaged(rng, text, ("null", "true", "[]", "{}", "1.5", "\\ud800"))
    data = text.encode(errors="replace") + b"\n"

    def run() -> None:
        try:
            got = parse_case_run(Replies(_Recording(data)).next())
        except NoAnswerError:
            return
        _score({name: read_source(name, x) for name, x in REFERENCE.files().items()}, {case: got})

    return Attempt(data, run)


def _misobserved(rng: random.Random, run: CaseRun) -> CaseRun:
    """A well-formed run that says something else."""
    observations = list(run.observations)
    index = rng.choice([i for i, seen in enumerate(observations) if seen is not None] or [0])
    seen = dict(observations[index] or {})
    for key in rng.choices([*seen, *seen, "answer", "list", "claim", "suit table", "deck"], k=2):
        if rng.random() < 0.15:
            seen.pop(key, None)
        else:
            seen[key] = damaged(rng, seen.get(key, ""), PROBE_WORDS)
    observations[index] = seen if rng.random() < 0.95 else None
    if rng.random() < 0.2:
        observations = (observations * 2)[: rng.randint(0, len(observations) + 1)]
    members = _grader().assignment.members
    frame = Frame(rng.choice((LIBRARY, PROGRAM, "")), rng.randint(-1, 999), rng.choice(members))
    message = damaged(rng, "AttributeError: 'NoneType' object has no attribute 'getNext'")
    fault = Fault(rng.choice(FAULT_KINDS), message, (frame,) * rng.randrange(3), rng.randrange(3))
    touched = frozenset(rng.sample(members, rng.randrange(4)))
    return CaseRun(tuple(observations), (fault,) * (rng.random() < 0.25), touched)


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


def adjustments(rng: random.Random) -> Attempt:
    data = saved(rng, damaged(rng, ADJUSTMENTS, ("total", "accepted", "'=1", "Participant 0501")))

    def run() -> None:
        found = read_adjustments(data, _grader().rubric, ("501", "502"))
        found.with_changes(found.valid)
        found.with_changes(dict.fromkeys(found.valid))

    return Attempt(data, run)


TARGETS: dict[str, Callable[[random.Random], Attempt]] = {
    target.__name__: target
    for target in (transcript, source, deck, rubric, replies, names, sheet, adjustments)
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
        return f"{type(error).__name__} at {Path(place.filename).relative_to(ROOT)}:{place.lineno}"
    seconds = time.process_time() - start
    return f"slow: {seconds:.0f} s" if seconds > SLOW_SECONDS else ""


def fuzz(target: str, seconds: float, seed: int, keep: Path | None) -> int:
    problems: set[str] = set()
    deadline = time.monotonic() + seconds
    for tried, attempt in enumerate(attempts(target, seed), 1):
        if (problem := problem_in(attempt)) and problem not in problems:
            problems.add(problem)
            print(f"  {target}, input {tried}: {problem}", flush=True)
            if keep:
                given = attempt.given
                keep.mkdir(parents=True, exist_ok=True)
                data = given if isinstance(given, bytes) else ascii(given).encode()
                (keep / f"{target}-{tried}").write_bytes(data)
        if time.monotonic() > deadline:
            break
    print(f"{target}: {tried:,} inputs, {len(problems)} distinct problems", flush=True)
    return len(problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="target", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=10, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the inputs that fail")
    options = parser.parse_args()
    if unknown := [name for name in options.targets if name not in TARGETS]:
        parser.error(f"{unknown[0]} is not one of the targets: {', '.join(TARGETS)}")
    chosen = options.targets or TARGETS
    found = [fuzz(name, options.seconds, options.seed, options.keep) for name in chosen]
    sys.exit(any(found))


if __name__ == "__main__":
    main()
