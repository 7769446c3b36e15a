"""The facts of one failure. Whatever reasons about a failure reads these, never a sentence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any, NamedTuple, Protocol

from harness.model.cases import AbnormalEnd, Comparison, Frame
from harness.model.dialogue import Dialogue, Line
from harness.model.messages import first_different
from harness.model.result import Finding
from harness.values.kinds.chains import EMPTY_CHAIN, Chain, window_of
from harness.values.kinds.objects import UNFIXED, Instance

FAULT = "fault"  # The kind of a mismatch where a call did not return. The others are `Seen`.
LOOKED_AT = "\0"  # Stands for the argument of `look` in an expression. No literal can hold it.
NOT_RAISED = "no exception"
MAX_LINES_MATCHED = 200
MAX_LABEL = 34  # A longer expression for a node's name gets a function of its own.


class Misprint(NamedTuple):
    """The first stretch of lines in which two texts differ."""

    number: int  # Of the first line that differs, from 1.
    before: str  # The line above the stretch, which both have.
    expected: tuple[str, ...]
    got: tuple[str, ...]

    @classmethod
    def between(cls, expected: Sequence[str], got: Sequence[str]) -> "Misprint | None":
        first = first_different(expected, got)
        # Matching takes quadratic time, so it starts where they part and looks only so far.
        skipped = max(0, first - 1)
        ours, theirs = (lines[skipped : skipped + MAX_LINES_MATCHED] for lines in (expected, got))
        opcodes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
        for tag, start, end, got_start, got_end in opcodes:
            if tag != "equal":
                before = ours[start - 1] if start else ""
                return cls(first + 1, before, (*ours[start:end],), (*theirs[got_start:got_end],))
        return None


class WrongLine(NamedTuple):
    """Of a program's output."""

    got: Line | None  # None if it stops short.
    due: tuple[str, ...]  # What the reference prints from there on.


class WrongRun(NamedTuple):
    """A run of a program, as the reference made it and as the student's code did."""

    file: str
    expected: Dialogue
    got: Dialogue
    wrong_line: WrongLine | None = None
    is_only_form: bool = False

    @property
    def ends_wrongly(self) -> bool:
        return self.got.ending != self.expected.ending


class ListCode(NamedTuple):
    """How a script reads a linked list. The parts are as in `.head` or `.getNext()`."""

    owner: str
    label: str  # A node's name on the page, as an expression in `n`.
    head: str
    next: str
    tail: str = ""
    size: str = ""
    previous: str = ""
    is_backwards: bool = False  # The page lists it from its tail.


class WrongList(NamedTuple):
    """The innermost linked list that shows a difference."""

    path: tuple[Any, ...]
    expected: Chain
    got: Chain

    @property
    def is_still_linked(self) -> bool:
        """The last node has been taken away, but something still points at it."""
        got = self.got
        return bool(got.items) and got.items[:-1] == self.expected.items and got.broken != "size"

    @property
    def has_right_end(self) -> bool:
        """The size or tail that disagrees with the links is right, so the links are not."""
        got, wanted = self.got, self.expected.items
        if got.broken == "size":
            return got.found == str(len(wanted))
        return got.broken == "tail" and [got.found] == wanted[-1:]

    @property
    def culprit(self) -> str:
        """Which of head, next, previous, tail and size is wrong. Nothing if the links agree."""
        if self.got.broken and self.is_still_linked:
            return "next" if self.expected.items else "head"
        return "next" if self.has_right_end else self.got.broken

    def bad_link(self) -> tuple[str, tuple[str, ...]]:
        """The words for the part that disagrees, and the fields of a `ListCode` that reach it."""
        items, broken, index, _ = self.got
        if self.is_still_linked:
            words = f"{items[-2]}'s next is" if items[1:] else "the head is"
            return words, ("head", *["next"] * (len(items) - 1))
        if broken in ("next", "previous") and items:
            index = min(index, len(items) - 1)
            verb = "next goes back to" if broken == "next" else "previous is"
            return f"{items[index]}'s {verb}", ("head", *["next"] * index, broken)
        return ("tail ->", ("tail",)) if broken == "tail" else ("size = ", ("size",))

    def reveal(self, code: ListCode) -> str:
        """For `script`: it prints the list, or the part that disagrees, as the page has it."""
        naming = f"def nameOf(n):\n    return n and {code.label}\n"
        is_about_reach = self.has_right_end and self.got.items and not self.is_still_linked
        if self.got.broken and not is_about_reach:
            words, steps = self.bad_link()
            place = code.owner + "".join(getattr(code, step) for step in steps)
            is_size = steps == ("size",)
            return f"{words!r}, {place}" if is_size else f"{naming}{words!r}, nameOf({place})"
        naming, label = (naming, "nameOf(n)") if code.label[MAX_LABEL:] else ("", code.label)
        is_backwards = code.is_backwards and not self.got.broken
        parts = [label, f"*itemsFrom(n{code.next})"][:: -1 if is_backwards else 1]
        walking = f"{naming}def itemsFrom(n):\n    return [{', '.join(parts)}] if n else []\n"
        items, count = f"itemsFrom({code.owner}{code.head})", len(self.got.items)
        if self.got.broken == "size":
            return f"{walking}'the links reach', len({items})"
        if self.got.broken:
            return f"{walking}'the links end at', {items}[-1]"
        start, end = window_of(self.got, first_different(self.expected.items, self.got.items))
        if end - start == count:
            return f"{walking}', '.join({items})" + f" or {EMPTY_CHAIN!r}" * (not count)
        shown = ["'...'"] * bool(start) + [f"', '.join(items[{start}:{end}])"]
        shown += ["'...'"] * (end < count) + ["f'[{len(items)} in all]'"]
        return f"{walking}items = {items}\n{', '.join(shown)}"


class Script(Protocol):
    def __call__(self, reveal: str, texts: Mapping[str, str]) -> tuple[str, ...]:
        """Lines to paste. They print `reveal`, and have each of `texts` replaced by its value."""


class Tried(NamedTuple):
    """What the case was doing when it failed."""

    expression: str = ""  # What was looked at or run, with the arguments filled in.
    last_call: str = ""  # The latest call of the subject.
    is_variable: bool = False  # The expression calls nothing, as in `queue` or `queue.size`.
    reads_subject: bool = False  # It names the subject without calling it, as a property.
    uses_subject: bool = False  # It is the subject's answer, or what a call of the subject left.
    calls_run: bool = False
    is_program: bool = False  # What went wrong is a whole program's doing.
    is_known: bool = True  # A killed worker may not say which statement it was at.
    texts: tuple[str, ...] = ()  # The string literals in the script.
    script: Script = lambda reveal, texts: ()


@dataclass(frozen=True)
class Mismatch:
    """The first place in a case at which the student's code left the reference's."""

    subject: str  # The criterion, or the provided member, that the case is about.
    case: str  # The name of the case's function.
    comparison: Comparison
    index: int  # Into `comparison.expected`.
    kind: str  # One of `Seen`, or `FAULT`.
    expected: Any  # As the case's `view` leaves them.
    got: Any

    tried: Tried = field(default_factory=Tried)
    is_provided: bool = False  # The subject is the starter's, and should not have been touched.
    notes: tuple[str, ...] = ()  # What the hooks in the worker noted in this case.
    raises: tuple[str, ...] | None = None  # If an exception was due: its kinds, or none for any.

    # Where a call did not return.
    fault: AbnormalEnd | None = None
    is_answer_due: bool = False  # `expected` is what that very call should have given.

    # Where two values differ.
    path: tuple[Any, ...] = ()  # Attributes, keys and indexes, down to the first difference.
    parts: tuple[Any, Any] = (None, None)  # What was expected there, and what is there.
    tolerance: float = 0
    is_small: bool = False  # The two whole values say more than those parts.
    wrong_list: WrongList | None = None
    reveal: str = LOOKED_AT  # Lines of code. The last is what to print, to get what is shown.
    printed_instead: str = ""  # What a call that gave None had printed.
    may_lack_return: bool = False  # The value is the subject's, which can run off its end.
    can_return: bool = False  # The subject has a `return` with a value.

    # Where two texts of several lines differ.
    misprint: Misprint | None = None
    printer: Frame | None = None  # The student's line that printed the first wrong one.

    # Where `run` ran a program.
    wrong_run: WrongRun | None = None

    # For a hook: the usual finding, with the given words for what was tried.
    worded_as: Callable[[str], Finding] | None = None

    @property
    def shown(self) -> tuple[Any, Any]:
        """The expected value and the student's, or as much of each as is worth showing."""
        if self.wrong_list:
            return self.wrong_list.expected, self.wrong_list.got
        expected, got = (self.expected, self.got) if self.is_small else self.parts
        if isinstance(got, Instance) and isinstance(expected, str | int | float):
            return expected, Instance(got.kind, {UNFIXED: None})  # Its kind is what is wrong.
        return expected, got

    def script(self, reveal: str = "", texts: Mapping[str, str] | None = None) -> tuple[str, ...]:
        """The lines to paste. In `reveal`, `{}` stands for what was looked at."""
        printed = reveal.replace("{}", LOOKED_AT) or self.reveal
        return self.tried.script(printed or LOOKED_AT, texts or {})
