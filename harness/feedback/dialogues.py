"""The words for a program's run that went wrong, with the dialogue as a terminal would show it."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace

from harness.feedback.diffs import MAX_DIFF_LINES, MAX_DIFF_WIDTH, diff_of
from harness.feedback.tables_and_plots import difference_inside
from harness.model.cases import ProgramRun, Seen
from harness.model.dialogue import Dialogue, Ending, Role
from harness.model.messages import clipped, counted, listed
from harness.model.mismatch import Mismatch, Misprint, WrongLine, WrongRun
from harness.model.result import Finding
from harness.values.display import show

MAX_ROWS, MAX_TYPED = 30, 50
FORM_TITLE = "The output has exactly the form that is asked for."
_PARTS: dict[str, tuple[str, str]] = {
    Seen.LAST_LINE: ("The last line that the program prints is", "the last line is wrong"),
    Seen.NUMBERS: ("The numbers that the program prints are", "the numbers are wrong"),
    Seen.MATCHES: ("The part of the output that is checked is", "a part of the output is wrong"),
}
_DOES: dict[str, str] = {
    Ending.NORMAL: "ends",
    Ending.FAILING_EXIT: "exits with an error",
    Ending.WAITING: "is still asking",
    Ending.EOF_ERROR: "crashes",
    Ending.RAISED: "raises an exception",
    Ending.ABNORMAL: "goes wrong",
}
_SHOULD: dict[str, str] = {
    Ending.NORMAL: "end normally",
    Ending.FAILING_EXIT: "exit with an error",
    Ending.WAITING: "ask for more input",
}
_HINTS: dict[tuple[str, str], str] = {
    (Ending.NORMAL, Ending.FAILING_EXIT): (
        '`sys.exit("a message")` and `sys.exit(1)` report an error. `sys.exit()` does not.'
    ),
    (Ending.FAILING_EXIT, Ending.NORMAL): (
        '`sys.exit("a message")` reports an error. To show an answer, `print` it.'
    ),
}


def program_calls(programs: Iterable[ProgramRun]) -> tuple[str, ...]:
    runs = dict.fromkeys(tuple(_steps(program)) for program in programs)
    return tuple(step for steps in runs for step in steps)


def _steps(program: ProgramRun) -> list[str]:
    told = program.dialogue or Dialogue(("",), (), Ending.NORMAL)
    command = f"`{_command(program.file, told)}`" if told.args else program.file
    keys = [clipped(line, 60) if line.strip() else "just Enter" for line in program.typed]
    step = f"# Run {command}" + (f" and type: {', then '.join(keys)}" if keys else "")
    if told.has_asked_past_end or (told.has_met_end and keys):
        return [step, "# Then press Ctrl-D (on Windows, Ctrl-Z and Enter)."]
    return [step]


def run_finding(mismatch: Mismatch, wrong: WrongRun, usual: Finding) -> Finding:
    """`usual` has the words for any value or fault."""
    fault, line = mismatch.fault, wrong.wrong_line
    if fault and wrong.got.ending == Ending.ABNORMAL:
        return replace(usual, diff=_framed(wrong, _rows("  ", wrong.got.rows()), "it stops here"))
    if wrong.ends_wrongly and not (line and line.got and line.got.role is not Role.LAST_WORDS):
        return _wrong_ending(wrong)
    if line:
        return _wrong_line(mismatch, wrong, line)
    if mismatch.kind == Seen.FILE:
        return _wrong_file(mismatch)
    is_of_output = not (fault and (fault.frames or fault.error == "FileNotFoundError"))
    return _wrong_part(mismatch, wrong, usual) if is_of_output and not usual.diff else usual


def _wrong_line(mismatch: Mismatch, wrong: WrongRun, line: WrongLine) -> Finding:
    rows, printer = wrong.got.rows(), mismatch.printer
    at = line.got.row if line.got else len(rows)
    marked = diff_of(
        Misprint(0, "", line.due[:1] if line.got else line.due, (*(line.got or ())[:1],))
    )
    if line.got and rows[at : at + 1] != [line.got.text]:  # It has what was typed, too.
        marked = (*(row for row in marked if row[0] == "-"), *_rows("+ ", rows[at : at + 1]))
    rest = _rows("  ", rows[at + 1 :], from_end=False)
    shown = [
        *_rows("  ", rows[:at]),
        *marked,
        *["@ the rest of yours, not compared"] * bool(rest),
        *rest,
    ]
    wanted = clipped("".join(line.due[:1]), 40)
    message = "The program does not print what it should."
    kind = f'misprints "{wanted}"' if wanted else "prints too much"
    if wrong.is_only_form:
        message = "The program has the right values, but their wording or spacing is not right."
        kind = "the form of the output differs"
    elif not any(own.text and own.role.is_output for own in wrong.got.lines()):
        message, kind = "The program prints no answer.", "prints nothing"
    file, number = (printer.file, printer.line) if printer else (None, None)
    return Finding(message, file, number, kind, diff=_framed(wrong, shown))


def _wrong_ending(wrong: WrongRun) -> Finding:
    expected, got, line = wrong.expected, wrong.got, wrong.wrong_line
    due = line.due if line else ()
    should = _SHOULD.get(expected.ending, f"raise {expected.error}")
    should = f'print "{clipped(due[0], 60)}"' if due and due[0] else should
    kind, hint, place = f"{_DOES[got.ending]} where it should not", "", got.line
    message = f"{_when(got)} program {_DOES[got.ending]}. It should {should}."
    if got.ending == Ending.WAITING:
        kind, hint, place = _why_it_asks(wrong, bool(due))
    elif got.ending == Ending.EOF_ERROR:
        kind = "Ctrl-D is not handled"
        hint = "After Ctrl-D, `input` raises EOFError. Catch that with `except EOFError:`."
    elif not due:
        hint = _HINTS.get((got.ending, expected.ending), "")
    last_words = [got.last_words] if got.last_words and got.ending != Ending.WAITING else []
    rows = [
        *_rows("  ", [*got.rows(), *last_words]),
        *_rows("- ", due[:MAX_DIFF_LINES]),
        f"- (it {_DOES[expected.ending]})",
        f"+ (it {_DOES[got.ending]})",
    ]
    file = wrong.file if place else None
    return Finding(message, file, place or None, kind, diff=_framed(wrong, rows), hint=hint)


def _why_it_asks(wrong: WrongRun, is_answer_due: bool) -> tuple[str, str, int]:
    """A phrase for the class report, a hint, and the line."""
    got, (error, message, caught_at) = wrong.got, wrong.got.caught
    if error == "SystemExit":
        hint = (
            f"Line {caught_at} tries to exit, but an `except:` with no name catches that too. "
            "Name what you mean to catch, as in `except ValueError:`."
        )
        return "an exit is caught by a bare except", hint, caught_at
    if got.has_met_end:
        hint = "Ctrl-D raises EOFError. Your code catches it, and must then leave the loop."
        return "asks again after Ctrl-D", hint, got.line
    if error and is_answer_due:
        hint = f"Line {caught_at} raised {message}. An `except` caught that, and so hid it."
        return "an error is hidden by an except", hint, caught_at
    if is_answer_due:
        hint = "It has turned down something that it should take, or it asks too many questions."
        return "a good answer is asked for again", hint, got.line
    hint = "Nothing is left to ask for. If this is a loop, leave it with `break` or `return`."
    return "asks again when it has finished", hint, got.line


def _when(told: Dialogue) -> str:
    if not told.typed:
        return "The"
    if (last := told.typed[-1]) is None:
        return "When Ctrl-D is pressed, the"
    return f'After "{clipped(last, MAX_TYPED)}" is typed, the' if last else "After just Enter, the"


def _wrong_file(mismatch: Mismatch) -> Finding:
    (name, expected), got = mismatch.expected, mismatch.got
    text = got[1] if type(got) is list and len(got) == 2 else None
    if inner := difference_inside(expected, text, mismatch.tolerance):
        return replace(inner, message=f"The picture in {name} is not right. {inner.message}")
    if text is not None and type(expected) is not type(text) and expected is not None:
        return Finding(f"{name} is not the right kind of file.", kind="a file is wrong")
    if text is None:
        return Finding(f"The program does not write {name}.", kind="a file is not written")
    if expected is None:
        return Finding(f"The program writes {name}, and should not.", kind="a file is written")
    misprint = Misprint.between(expected.split("\n"), text.split("\n"))
    place = f"@ at line {misprint.number if misprint else 1} of {name}"
    message = f"What the program writes to {name} is not what it should be."
    return Finding(message, kind="a file is wrong", diff=(place, *diff_of(misprint)))


def _wrong_part(mismatch: Mismatch, wrong: WrongRun, usual: Finding) -> Finding:
    """Some of the output is free, so no one line can be marked."""
    rows = [
        "@ a right answer shows",
        *_rows("- ", wrong.expected.rows() or ["(nothing)"]),
        "@ yours shows",
        *_rows("+ ", wrong.got.rows() or ["(nothing)"]),
    ]
    finding = Finding("", kind="the output is wrong", diff=_framed(wrong, rows))
    if mismatch.kind in _PARTS:
        subject, kind = _PARTS[mismatch.kind]
        how = "right, but not in the right form" if wrong.is_only_form else "not right"
        expected, got = (_part(value) for value in (mismatch.expected, mismatch.got))
        return replace(finding, message=f"{subject} {how}.", kind=kind, expected=expected, got=got)
    if mismatch.fault:
        return replace(finding, message="The program does not print what this check looks for.")
    message = "The program does not print what it should."
    if type(mismatch.expected) is bool:
        return replace(finding, message=message)
    return replace(finding, message=message, expected=usual.expected, got=usual.got)


def _part(value: object) -> str:
    parts = value if type(value) is list else [value] if value else []
    return listed([clipped(show(part), MAX_DIFF_WIDTH) for part in parts], 12) or "nothing"


def _command(file: str, told: Dialogue) -> str:
    return clipped(shlex.join(["python", file, *told.args]), MAX_DIFF_WIDTH)


def _framed(wrong: WrongRun, rows: Sequence[str], note: str = "") -> tuple[str, ...]:
    draws = [str(number) for number in wrong.got.draws]
    chosen = [f"@ in this run, `random` is made to give {listed(draws)}"] if draws else []
    last = [f"@ {note}"] if note else []
    return (f"  $ {_command(wrong.file, wrong.expected)}", *rows, *last, *chosen)


def _rows(sign: str, rows: Sequence[str], from_end: bool = True) -> list[str]:
    """The nearest to what went wrong."""
    kept = rows[-MAX_ROWS:] if from_end else rows[:MAX_DIFF_LINES]
    shown = [f"{sign}{clipped(row, MAX_DIFF_WIDTH)}" for row in kept]
    more = [f"@ {counted(len(rows) - len(kept), 'more line')}"] if len(rows) > len(kept) else []
    return [*more, *shown] if from_end else [*shown, *more]
