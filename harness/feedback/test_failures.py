"""The words for a test that failed: its own lines, what it expected, and what it got."""

import builtins
import re
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from harness.feedback.diffs import diff_of
from harness.feedback.faults import fault_finding
from harness.feedback.mismatches import mismatch_finding
from harness.feedback.tables_and_plots import difference_inside
from harness.model.messages import clipped, listed
from harness.model.mismatch import Mismatch
from harness.model.result import Finding
from harness.model.source import Source
from harness.model.tests import Failed, Why
from harness.values.display import show
from harness.values.divergence import path_text

MAX_LINES, MAX_WIDTH, MAX_VALUE = 12, 160, 200
_WANTED = {
    **{"!=": "anything but {}", "is": "{}", "is not": "anything but {}", "none": "None"},
    **{"<": "less than {}", "<=": "at most {}", ">": "more than {}", ">=": "at least {}"},
    **{"reversed <": "more than {}", "reversed <=": "at least {}", "not none": "anything but None"},
    **{"reversed >": "less than {}", "reversed >=": "at most {}", "in": "something in {}"},
    **{"reversed in": "something that holds {}", "reversed not in": "something without {}"},
    **{"not in": "something that is not in {}", "same items": "the items of {}, in any order"},
    **{"true": "something true", "false": "something false"},
}
CLAIMS = (*_WANTED, "about")  # The words by which a worker names a comparison.
_FOULS: dict[str, str] = {
    Why.EQUALS_ALL: "is given an object that says it equals anything. That is not an answer.",
    Why.TAMPERED: "does not count, because your code changes the tools that the tests use.",
    Why.SKIPPED: "is skipped with your code, and only a pass earns its marks.",
    Why.UNCOLLECTED: "cannot be set up with your code.",
}
_NOT_AN_INPUT = re.compile(r"(?i)expect|want|message|msg")


class TestText(NamedTuple):
    lines: Sequence[str]  # Up to the end of the statement at which it stopped.
    stopped_at: int  # The index of that statement's first line.
    inputs: Collection[str]  # Its parameters, and the variables of the loops that it was in.
    awaited: str  # The exception that it was waiting for, if any.


def failure_finding(
    name: str,
    failed: Failed,
    mismatch: Mismatch,
    text: TestText | None,
    innocent: Collection[str],
    sources: Mapping[str, Source],
) -> Finding:
    is_example = bool(failed.examples) and not text
    test = f"The test `{name.partition('[')[0].rpartition('::')[2]}`"
    test = f"The example `{clipped(mismatch.tried.expression, 80)}`" if is_example else test
    if mismatch.fault:
        finding = _fault(test, mismatch, text, innocent, sources)
    elif failed.why in _FOULS:
        finding = Finding(f"{test} {_FOULS[failed.why]}", kind=f"a test is {failed.why}")
    elif failed.why == Why.EXAMPLE:
        finding = _wrong_example(test, mismatch)
    elif failed.why:
        finding = _wrong_claim(test, failed, mismatch, innocent, sources)
    elif text and text.awaited:
        message, expected = f"{test} expects an exception.", f"it raises {text.awaited}"
        got = failed.message if "not match" in failed.message else "it raises nothing"
        finding = Finding(message, kind="no exception is raised", expected=expected, got=got)
    else:
        finding = Finding(
            f"{test} fails.", kind="a test fails", hint=failed.message.replace("\\n", " ")
        )
    return replace(finding, test=_lines(text, failed) if text else _examples(failed.examples))


def hidden_finding(title: str, mismatch: Mismatch | None, usual: Finding) -> Finding:
    """It says nothing that was made from the case's inputs or answers."""
    fault = mismatch and mismatch.fault
    how = "It gives a wrong answer."
    if fault:
        is_usual = fault.error in vars(builtins)
        words = fault_finding(fault._replace(frames=(), module=""), "Your code").message
        how = f"Your code crashes with {fault.error}." if is_usual else words
        how = "Your code crashes." if fault.kind in ("crash", "draw") and not is_usual else how
    return Finding(
        f'A hidden check finds that this is not true: "{title}" {how} Its inputs are not shown.',
        usual.file,
        usual.line,
        "a hidden check fails",
        is_hidden=True,
    )


def _fault(
    test: str,
    mismatch: Mismatch,
    text: TestText | None,
    innocent: Collection[str],
    sources: Mapping[str, Source],
) -> Finding:
    fault, awaited = mismatch.fault, text.awaited if text else ""
    assert fault
    what = f"In {test[0].lower()}{test[1:]}, your code"
    if fault.kind == "crash" and not fault.frames and not fault.module:
        hint = "The test needs this name. Check that your file defines it." * bool(fault.name)
        hint = hint if fault.error in ("NameError", "AttributeError") else ""
        hint = "Something that your code gave is None." if "NoneType" in fault.message else hint
        message = f"{test} stops, because your code does not give it what it needs."
        return Finding(
            message, kind=f"a test stops with {fault.error}", got=fault.message, hint=hint
        )
    finding = fault_finding(fault, what, innocent, sources, bool(awaited))
    return replace(finding, expected=f"it raises {awaited}") if awaited else finding


def _wrong_claim(
    test: str,
    failed: Failed,
    mismatch: Mismatch,
    innocent: Collection[str],
    sources: Mapping[str, Source],
) -> Finding:
    answer = f"`{clipped(mismatch.tried.expression, 80)}`"
    message = f"{test} fails, because {answer} is not what it should be."
    wanted = _WANTED.get(failed.why) or _WANTED.get(failed.why.removeprefix("reversed "))
    if wanted:
        expected, got = (
            clipped(show(side), MAX_VALUE) for side in (mismatch.expected, mismatch.got)
        )
        finding = Finding("", kind="a wrong value", expected=wanted.format(expected), got=got)
    else:
        finding = mismatch_finding(mismatch, innocent, sources)
        if inner := difference_inside(*mismatch.parts, mismatch.tolerance):
            message += f" {inner.message}"
        elif mismatch.path and not mismatch.is_small:
            message += f" The first difference is at `{path_text('', mismatch.path)}`."
    hint = " ".join(
        filter(None, (finding.hint, failed.message and f"The test says: {failed.message}"))
    )
    return replace(finding, message=message, hint=hint)


def _wrong_example(test: str, mismatch: Mismatch) -> Finding:
    expected, got = (str(side).rstrip("\n") for side in (mismatch.expected, mismatch.got))
    finding = Finding(f"{test} does not show what it should.", kind="a wrong value")
    if expected.startswith("Traceback"):
        expected, got = (_last_words(text) for text in (expected, got))
    if "\n" in expected + got and mismatch.misprint:
        return replace(finding, diff=diff_of(mismatch.misprint))
    expected, got = (clipped(text, MAX_VALUE) or "nothing" for text in (expected, got))
    return replace(finding, expected=expected, got=got)


def _last_words(text: str) -> str:
    return f"it raises {text.splitlines()[-1].strip()}" if text.startswith("Traceback") else text


def _lines(text: TestText, failed: Failed) -> tuple[str, ...]:
    lines = textwrap.dedent("\n".join(text.lines)).split("\n")
    rows = [
        f"{' >'[index == text.stopped_at]} {clipped(line, MAX_WIDTH)}"
        for index, line in enumerate(lines[: text.stopped_at + MAX_LINES // 2])
        if line.strip()
    ]
    rows = rows if len(rows) <= MAX_LINES else [rows[0], "      ...", *rows[2 - MAX_LINES :]]
    given = [
        f"{name} = {value}"
        for name, value in dict(failed.variables).items()
        if name in text.inputs and not _NOT_AN_INPUT.search(name)
    ]
    return (*rows, *([f"  # with {listed(given)}"] if given else []))


def _examples(examples: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        f"{' >'[number == len(examples) and not index]} {'...' if index else '>>>'} {line}"
        for number, example in enumerate(examples, 1)
        for index, line in enumerate(example.splitlines())
    ) * (len(examples) > 1)
