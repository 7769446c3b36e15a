"""The words for a `Mismatch`: what was tried, what was expected, and what came back."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from harness.feedback.dialogues import run_finding
from harness.feedback.diffs import diff_of
from harness.feedback.faults import fault_finding
from harness.feedback.pictures import link_mistake, link_picture
from harness.feedback.provided_code import as_changed
from harness.feedback.side_by_side import side_by_side
from harness.feedback.tables_and_plots import difference_inside
from harness.model.cases import AbnormalEnd, Aspect, Seen
from harness.model.messages import clipped
from harness.model.mismatch import NOT_RAISED, Mismatch, Tried, WrongList
from harness.model.result import Finding
from harness.model.source import Source
from harness.values.display import show
from harness.values.divergence import path_text
from harness.values.kinds.chains import USUAL_NAMES, chain_text
from harness.values.kinds.descriptions import NOTHING, Other
from harness.values.kinds.objects import Instance, is_series, unmangled
from harness.values.kinds.pictures import Plot
from harness.values.kinds.plain import Narrow
from harness.values.kinds.tables import Table

MAX_AWAITED = 132
_TYPE_NAMES = {
    str: "a string",
    int: "a number",
    float: "a number",
    Narrow: "a number",
    frozenset: "a set",
}


def mismatch_finding(
    mismatch: Mismatch, innocent: Collection[str], sources: Mapping[str, Source], what: str = ""
) -> Finding:
    """`innocent` are the members that are judged apart. `what` names what was tried."""
    what = what or _what(mismatch)
    is_text = type(mismatch.expected) is type(mismatch.got) is str
    if mismatch.fault:
        finding = _fault(mismatch, mismatch.fault, what, innocent, sources)
    elif mismatch.raises is not None:
        message = f"{what} should raise an exception, and does not."
        kind = "no exception is raised"
        finding = Finding(message, kind=kind, expected=_raising(mismatch), got=NOT_RAISED)
    elif mismatch.kind in (Seen.PRINTED, Seen.TRANSCRIPT) and is_text:
        finding = _printing(mismatch, what)
    elif mismatch.wrong_list:
        finding = _wrong_list(mismatch.tried, mismatch.wrong_list)
    else:
        finding = _wrong_value(mismatch, what)
    if mismatch.wrong_run:
        finding = run_finding(mismatch, mismatch.wrong_run, finding)
    if mismatch.is_provided:
        finding = as_changed(mismatch.subject, finding)
    return replace(finding, calls=mismatch.script() if mismatch.reveal else ())


def bare_finding(aspect: Aspect) -> Finding:
    """For a failure of which nothing more is known."""
    return Finding(f"This does not hold: {aspect.title}", kind=aspect.title)


def _what(mismatch: Mismatch) -> str:
    tried, fault = mismatch.tried, mismatch.fault
    if tried.is_program:
        return "The program"
    if fault and fault.kind == "unreadable" and tried.last_call:
        # What cannot be read was left so by the call before the look.
        return f"`{clipped(tried.last_call, 120)}`"
    if not tried.is_known:
        return "This check"
    return f"`{clipped(tried.expression, 120)}`" if tried.expression else "Setting up"


def _after(tried: Tried) -> str:
    if not tried.is_variable:
        return f"In what `{clipped(tried.expression, 80)}` gives"
    return f"After `{clipped(tried.last_call, 80)}`" if tried.last_call else "After these lines"


def _place(tried: Tried, path: tuple[Any, ...]) -> str:
    return unmangled(path_text(tried.expression if tried.is_variable else "result", path))


def _raising(mismatch: Mismatch) -> str:
    return f"it raises {', '.join(mismatch.raises or ()) or 'an exception'}"


def _fault(
    mismatch: Mismatch,
    fault: AbnormalEnd,
    what: str,
    innocent: Collection[str],
    sources: Mapping[str, Source],
) -> Finding:
    if fault.error == "FileNotFoundError" and not fault.frames:
        message = "A file that should have been written is not there."
        return Finding(message, kind="a file is not written", got=fault.message)
    should_raise = mismatch.raises is not None
    finding = fault_finding(fault, what, innocent, sources, should_raise)
    if should_raise:
        return replace(finding, kind="the wrong exception is raised", expected=_raising(mismatch))
    if mismatch.is_answer_due and mismatch.expected is not None:
        return replace(finding, expected=clipped(show(mismatch.expected), MAX_AWAITED))
    return finding


def _printing(mismatch: Mismatch, what: str) -> Finding:
    misprint, printer = mismatch.misprint, mismatch.printer
    if not mismatch.got or not misprint:
        first = clipped(mismatch.expected.strip().partition("\n")[0], 120)
        return Finding(f"{what} prints nothing.", kind="prints nothing", expected=first)
    wanted = clipped("".join(mismatch.expected.split("\n")[misprint.number - 1 :][:1]), 40)
    return Finding(
        f"{what} does not print what it should.",
        printer.file if printer else None,
        printer.line if printer else None,
        f'misprints "{wanted}"' if wanted else "prints too much",
        diff=(f"@ at line {misprint.number} of the output", *diff_of(misprint)),
    )


def _wrong_list(tried: Tried, wrong: WrongList) -> Finding:
    path, expected, got = wrong
    after, place = _after(tried), _place(tried, path)
    if got.broken:
        kind, hint = link_mistake(wrong)
        # A link may disagree only because another is wrong.
        part = "|".join(USUAL_NAMES.get(wrong.culprit, ()))
        return Finding(
            f"{after}, the links of `{place}` do not agree.",
            kind=kind,
            expected=chain_text(expected, got.position),
            picture=link_picture(wrong),
            hint=hint,
            hint_needs=part,
        )
    ours, theirs = side_by_side(expected, got)
    message = f"{after}, `{place}` does not hold what it should."
    kind, hint = _sequence_mistake(expected.items, got.items)
    return Finding(message, kind=kind, expected=ours, got=theirs, hint=hint)


def _wrong_value(mismatch: Mismatch, what: str) -> Finding:
    if inner := difference_inside(*mismatch.parts, mismatch.tolerance):
        message = _value_message(replace(mismatch, is_small=False), what)
        if mismatch.tried.expression.endswith(("figures()", "gcf()", "gca()")):
            message = "What is drawn is not right."
        return replace(inner, message=f"{message} {inner.message}")
    message = _value_message(mismatch, what)
    ours, theirs = side_by_side(*mismatch.shown)
    kind, hint = _mistake(mismatch)
    if ours == theirs:
        hint = "They look alike, but are different objects: one is shared, and one is a copy."
    if mismatch.misprint:
        return Finding(message, kind=kind, diff=diff_of(mismatch.misprint), hint=hint)
    # With a `return` of its own, it may have given None by that.
    needs = "return" * (
        mismatch.can_return and mismatch.got is None and not mismatch.printed_instead
    )
    return Finding(message, kind=kind, expected=ours, got=theirs, hint=hint, hint_needs=needs)


def _value_message(mismatch: Mismatch, what: str) -> str:
    tried, path = mismatch.tried, mismatch.path
    after, place = _after(tried), _place(tried, path)
    if is_series(mismatch.got) and path:
        place = path_text(f"list({_place(tried, ())})", path[1:])
    if mismatch.kind == Seen.CHANGED:
        changed = _place(tried, ()) if mismatch.is_small else place
        return f"{after}, `{changed}` has changed, and should not have."
    if path and not mismatch.is_small:
        return f"{after}, `{place}` is not what it should be."
    message = f"{what} gives the wrong answer."
    if tried.is_variable:
        message = f"{after}, `{tried.expression}` is not what it should be."
    # A path through attributes that a hook made up would mean nothing to the student.
    is_real = path and mismatch.reveal
    return f"{message} The first difference is at `{place}`." if is_real else message


def _mistake(mismatch: Mismatch) -> tuple[str, str]:
    """A phrase for the class report, and a hint if the two values give grounds for one."""
    expected, got = mismatch.parts
    if mismatch.kind == Seen.CHANGED:
        return "it changes what it should leave alone", ""
    if got is None and not mismatch.path:
        return _gave_none(mismatch)
    if isinstance(got, Other) and got.uncalled:
        if mismatch.tried.reads_subject and not mismatch.path:
            return "it is not a property", "It is read without (), so it needs `@property`."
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


def _gave_none(mismatch: Mismatch) -> tuple[str, str]:
    expected, printed = mismatch.expected, mismatch.printed_instead
    if printed.strip() and (expected if type(expected) is str else show(expected)) in printed:
        return "prints instead of returning", "The answer is printed, but it must be returned."
    kind, hint = "nothing is returned", "A function that ends without a `return` gives None."
    if expected is False:
        kind, hint = (
            "None instead of False",
            "None is not False. Some path ends without a `return`.",
        )
    return kind, hint if mismatch.may_lack_return else ""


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
    if isinstance(value, Table | Plot):
        return f"{'an' if value.kind[0] in 'ai' else 'a'} {value.kind}"
    if isinstance(value, Other):
        return "another kind of value"
    return _TYPE_NAMES.get(type(value), f"a {type(value).__name__}")
