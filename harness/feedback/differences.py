"""The finding for a failed case: what was tried, what was expected, and what came back."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from harness.feedback.diffs import line_diff
from harness.feedback.faults import fault_finding
from harness.feedback.pictures import chain_in, link_mistake, link_picture
from harness.feedback.scripts import LOOKED_AT, Paste
from harness.feedback.side_by_side import side_by_side
from harness.model.cases import Case, CaseRun, Difference, Fault, ProgramRun, Seen
from harness.model.messages import clipped, first_different
from harness.model.outline import Outline
from harness.model.result import Finding
from harness.source.scripts import CasesFile
from harness.values.display import show
from harness.values.divergence import Divergence, Path, first_divergence, path_text, value_at
from harness.values.equality import same
from harness.values.kinds.chains import Chain, chain_text
from harness.values.kinds.descriptions import NOTHING, Other
from harness.values.kinds.objects import Attribute, Instance, unmangled

MAX_SHOWN_WHOLE = 66
NO_RETURN_HINTS = (
    "None is not False. Some path ends without a `return`.",
    "A function that ends without a `return` gives None.",
)
_TYPE_NAMES = {str: "a string", int: "a number", float: "a number", frozenset: "a set"}


class _Linked(NamedTuple):
    path: Path
    expected: Chain
    got: Chain


def program_calls(programs: Collection[ProgramRun]) -> tuple[str, ...]:
    def keys(typed: tuple[str, ...]) -> str:
        lines = (clipped(line, 60) if line.strip() else "just Enter" for line in typed)
        return f" and type: {', then '.join(lines)}" if typed else ""

    return tuple(f"# Run {program.file}{keys(program.typed)}" for program in programs)


@dataclass(frozen=True)
class Explainer:
    file: CasesFile
    outline: Outline
    tolerance: float
    unavailable: Collection[str]  # Modules that a student does not have.
    is_described: bool  # By a hook, which may have reordered what an attribute holds.

    def explain(
        self, difference: Difference, case: Case, expected: CaseRun, got: CaseRun
    ) -> Finding:
        index, kind, subject = difference.index, difference.kind, difference.subject
        due = (*expected.observations[index:], *got.observations[index:])
        where: Any = got.faults[0] if kind == "fault" else due[0]
        # A killed worker takes its looks with it, so no one turn of a loop is known to fail.
        is_killed = kind == "fault" and where.kind == "killed"
        seen = expected.observations if is_killed else got.observations[:index]
        paste = Paste(self.file, case, where.line, where.case_line, seen)
        text = paste.expression(kind)
        what = f"`{clipped(text, 120)}`" if text else "Setting up"
        what = what if where.line else "This check"
        reveal, call = LOOKED_AT, paste.last_call_of(subject.rpartition(".")[2])
        is_text = type(difference.expected) is type(difference.got) is str
        if kind == "fault" and not where.frames and where.message.startswith("FileNotFoundError"):
            message = "A file that should have been written is not there."
            finding = Finding(message, kind="a file is not written", got=where.message)
        elif kind == "fault":
            is_program = (expected if is_killed else got).programs and re.match(
                r"(\w+\.)?run\(", text
            )
            innocent = self.outline.members.keys() - {subject}
            # What cannot be read was left so by the call before the look.
            what = f"`{clipped(call, 120)}`" if call and where.kind == "unreadable" else what
            finding = fault_finding(where, "The program" if is_program else what, innocent)
            finding = self._awaiting(finding, expected, index, got.faults[0])
        elif kind == Seen.RAISED and difference.got is not True:
            message = f"{what} should raise an exception, and does not."
            finding = Finding(message, kind="no exception is raised", expected=self._raising(where))
        elif kind in (Seen.PRINTED, Seen.TRANSCRIPT) and is_text:
            finding = _printing(difference, what)
        else:
            finding, reveal = self._values(difference, text, call, got)
        calls = program_calls(expected.programs) or paste.lines(reveal, self.unavailable)
        return replace(finding, calls=calls)

    def _raising(self, where: Any) -> str:
        line = self.file.text.split("\n")[where.line - 1]
        named = re.search(r"raises\(((?:[^()]|\([^()]*\))+)\)", line)
        return f"it raises {named[1]}" if named else "it raises an exception"

    def _awaiting(self, finding: Finding, expected: CaseRun, index: int, fault: Fault) -> Finding:
        """A crash, with the answer or the kind of exception that was wanted instead."""
        for due in expected.observations[index:][:1]:
            is_inside = due.kind == Seen.RAISED and due.case_line <= fault.case_line
            if is_inside and fault.kind == "crash":
                message = finding.message.replace(" crashes", " raises the wrong exception", 1)
                kind, wanted = "the wrong exception is raised", self._raising(due)
                return replace(finding, message=message, kind=kind, expected=wanted, hint="")
            is_its_answer = due.kind == Seen.VALUE and due.line == fault.line
            if is_its_answer and fault.kind == "crash" and due.value is not None:
                return replace(finding, expected=clipped(show(due.value), 2 * MAX_SHOWN_WHOLE))
        return finding

    def _values(
        self, difference: Difference, text: str, call: str, run: CaseRun
    ) -> tuple[Finding, str]:
        """Also the expression that shows the difference, in terms of `LOOKED_AT`."""
        expected, got = difference.expected, difference.got
        found = first_divergence(expected, got, self.tolerance)
        ends = [n for n, step in enumerate(found.path, 1) if isinstance(step, Attribute)]
        if self.is_described and ends and found.path[ends[-1] - 1] in self.outline.fixed:
            path = found.path[: ends[-1]]
            found = Divergence(path, value_at(expected, path), value_at(got, path))
        is_variable = bool(re.fullmatch(r"[\w.]+", text))
        root = text if is_variable else "result"
        after = f"After `{clipped(call, 80)}`" if call else "After these lines"
        if not is_variable:
            after = f"In what `{clipped(text, 80)}` gives"
        reveal = self._reveal(found, expected)
        if linked := _linked(found, expected, got):
            return _list_finding(after, root, *self._cause_of(linked, difference)), reveal
        place = unmangled(path_text(root, found.path))
        is_short = max(len(show(expected)), len(show(got))) <= MAX_SHOWN_WHOLE
        is_inside = any(isinstance(step, Attribute) for step in found.path)
        is_whole = is_short and (not is_inside or (not is_variable and show(expected) != show(got)))
        ours, theirs = side_by_side(*(expected, got) if is_whole else found[1:])
        kind, hint = _mistake(found, run.observations[difference.index :][:1])
        is_read = re.search(rf"\.{re.escape(difference.subject.rpartition('.')[2])}$", text)
        if is_read and isinstance(got, Other) and got.text.endswith("not called"):
            kind, hint = "it is not a property", "It is read without (), so it needs `@property`."
        if difference.kind == Seen.CHANGED:
            message = f"{after}, `{root if is_whole else place}` has changed, and should not have."
            kind, hint = "it changes what it should leave alone", ""
        elif found.path and not is_whole:
            message = f"{after}, `{place}` is not what it should be."
        else:
            message = f"{after}, `{text}` is not what it should be."
            message = message if is_variable else f"`{clipped(text, 120)}` gives the wrong answer."
            if found.path and (not is_inside or reveal != LOOKED_AT):
                message += f" The first difference is at `{place}`."
        if ours == theirs:
            hint = "They look alike, but are different objects: one is shared, and one is a copy."
        if "\n" in str(found.expected) and type(found.expected) is type(found.got) is str:
            diff = line_diff(found.expected.split("\n"), found.got.split("\n"))
            return Finding(message, kind=kind, diff=diff, hint=hint), reveal
        finding = Finding(message, kind=kind, expected=ours, got=theirs, hint=hint)
        is_printable = is_whole and found.path and not is_inside and not _holds_objects(got)
        return finding, LOOKED_AT if is_printable else reveal

    def _cause_of(self, linked: _Linked, difference: Difference) -> _Linked:
        """A view may have hidden the broken link that makes a list look wrong."""
        if linked.got.broken:
            return linked
        looks = difference.comparison.expected, difference.comparison.got
        ours, theirs = (value_at(side, (difference.index,)) for side in looks)
        cause = _linked(first_divergence(ours, theirs, self.tolerance), ours, theirs)
        return cause if cause and cause.got.broken else linked

    def _reveal(self, found: Divergence, root: Any) -> str:
        if isinstance(root, Instance) and root.kind == "iterator":
            return f"list({LOOKED_AT})"
        steps = [step for step in found.path if isinstance(step, Attribute)]
        if not self.outline.fixed.issuperset(steps):
            # A hook has described it, in names that the real object does not have.
            return LOOKED_AT
        if NOTHING in (found.expected, found.got):
            holder = path_text(LOOKED_AT, found.path[:-1])
            return f"len({holder})" if _holds_objects([*found[1:]]) and found.path else holder
        place = path_text(LOOKED_AT, found.path)
        if isinstance(found.expected, Instance) and isinstance(found.got, Instance):
            for length in range(len(found.path)):
                if value_at(root, found.path[:length]) is found.expected:
                    return f"{place} is {path_text(LOOKED_AT, found.path[:length])}"
            for name, held in found.expected.attributes.items():
                other = found.got.attributes.get(name)
                if name in self.outline.fixed and not same(held, other, self.tolerance):
                    return f"{place}.{name}"
        if isinstance(found.expected, Instance) or isinstance(found.got, Instance):
            # Printed as it is, an object shows only its address.
            return f"type({place}).__name__"
        return f"repr({place})" if type(found.expected) is str else place


def _holds_objects(value: Any) -> bool:
    parts = value.values() if type(value) is dict else value
    is_holder = type(value) in (dict, list, tuple, frozenset)
    return any(map(_holds_objects, parts)) if is_holder else isinstance(value, Instance)


def _linked(found: Divergence, expected: Any, got: Any) -> _Linked | None:
    """The innermost linked list on the path that shows the difference, with the path to it."""
    for length in range(len(found.path), -1, -1):
        path = found.path[:length]
        ours, theirs = chain_in(value_at(expected, path)), chain_in(value_at(got, path))
        if ours and theirs and ours != theirs and not ours.broken:
            holder = value_at(expected, path[:-1])
            is_only_part = isinstance(holder, Instance) and len(holder.attributes) == 1
            return _Linked(path[:-1] if is_only_part else path, ours, theirs)
    return None


def _list_finding(after: str, root: str, path: Path, expected: Chain, got: Chain) -> Finding:
    place = unmangled(path_text(root, path))
    if got.broken:
        kind, hint = link_mistake(got, expected)
        return Finding(
            f"{after}, the links of `{place}` do not agree.",
            kind=kind,
            expected=chain_text(expected, got.position),
            picture=link_picture(got, expected),
            hint=hint,
        )
    ours, theirs = side_by_side(expected, got)
    message = f"{after}, `{place}` does not hold what it should."
    kind, hint = _sequence_mistake(expected.items, got.items)
    return Finding(message, kind=kind, expected=ours, got=theirs, hint=hint)


def _printing(difference: Difference, what: str) -> Finding:
    is_program = difference.kind == Seen.TRANSCRIPT
    what = "The program" if is_program else what
    if not difference.got:
        first = clipped(difference.expected.strip().partition("\n")[0], 120)
        return Finding(f"{what} prints nothing.", kind="prints nothing", expected=first)
    expected, got = difference.expected.split("\n"), difference.got.split("\n")
    number = first_different(expected, got)
    printers = difference.comparison.printers if is_program else ()
    frames = printers[min(number, len(printers) - 1)] if printers else ()
    wanted = clipped(expected[number], 40) if number < len(expected) else ""
    return Finding(
        f"{what} does not print what it should.",
        frames[-1].file if frames else None,
        frames[-1].line if frames else None,
        f'misprints "{wanted}"' if wanted else "prints too much",
        diff=(f"@ at line {number + 1} of the output", *line_diff(expected, got)),
    )


def _mistake(found: Divergence, observed: Any) -> tuple[str, str]:
    """A phrase for the class report, and a hint if the two values give grounds for one."""
    expected, got = found.expected, found.got
    if got is None and not found.path:
        snapshot = observed[0].snapshot if observed else None
        printed = str(snapshot.get("none after printing")) if isinstance(snapshot, dict) else ""
        if printed.strip() and (expected if type(expected) is str else show(expected)) in printed:
            return "prints instead of returning", "The answer is printed, but it must be returned."
        if expected is False:
            return "None for False", NO_RETURN_HINTS[0]
        return "nothing is returned", NO_RETURN_HINTS[1]
    if isinstance(got, Other) and got.text.endswith("not called"):
        return "a method is named but not called", "The () after its name is missing."
    if got is NOTHING or expected is NOTHING:
        return "too few items" if got is NOTHING else "too many items", ""
    if type(expected) is type(got) is bool:
        return f"{got} instead of {expected}", ""
    is_text = type(expected) is type(got) is str and expected.strip()
    if is_text and "".join(expected.split()) == "".join(got.split()):
        return "the spacing differs", "Only the spaces differ. Count them in both."
    ours, theirs = _type_name(expected), _type_name(got)
    if ours != theirs and None not in (expected, got) and not isinstance(got, Other):
        return f"{theirs} instead of {ours}", f"It has {theirs} where {ours} is expected."
    return "a wrong value", ""


def _sequence_mistake(expected: list[str], got: list[str]) -> tuple[str, str]:
    if len(expected) > 3 and got == expected[::-1]:
        return "the order is reversed", "The right items are there, back to front."
    if sorted(got) == sorted(expected):
        return "the order is wrong", ""
    if len(got) != len(expected):
        return "too few items" if len(got) < len(expected) else "too many items", ""
    return "the wrong items", ""


def _type_name(value: Any) -> str:
    if isinstance(value, Instance):
        return f"{'an' if value.kind[:1].lower() in 'aeiou' else 'a'} {value.kind}"
    if isinstance(value, Other):
        return "another kind of value"
    return _TYPE_NAMES.get(type(value), f"a {type(value).__name__}")
