"""What a failure says of its cause."""

import re

from harness.cases.comparison import AspectRun, Failure, viewed
from harness.edits.symptom import Symptom
from harness.feedback.diffs import BLANK_LINE
from harness.feedback.pictures import chain_in
from harness.model.cases import Seen
from harness.model.outline import bare_name
from harness.model.result import Finding
from harness.values.divergence import first_divergence
from harness.values.kinds.objects import Attribute


def symptom_of(run: AspectRun, failure: Failure, finding: Finding | None = None) -> Symptom:
    """The finding, once there is one, adds what its words and its diff say."""
    finding = finding or Finding("", got="".join(fault.message for fault in failure.run.faults))
    is_about_text = re.search(r"'[^',]*[A-Z]|' \w|\w ',", repr(failure.case.arguments))
    answer = run.answers[failure.case]
    should_raise = any(
        seen.kind == Seen.RAISED for seen in answer.observations[failure.position :][:1]
    )
    due = answer.touched.items()
    uncalled = {name for name, first in due if first <= failure.position} - {*failure.run.touched}
    return _symptom_of(run, failure, finding)._replace(
        is_about_text=bool(is_about_text),
        unraised=("ValueError", "KeyError", "IndexError") * should_raise,
        uncalled={name.rpartition(".")[2] for name in uncalled},
    )


def _symptom_of(run: AspectRun, failure: Failure, finding: Finding) -> Symptom:
    case, got, index = failure
    endless = any(fault.kind == "endless" for fault in got.faults)
    ours, theirs = (
        next(iter(side.observations[index:]), None) for side in (run.answers[case], got)
    )
    sides = (
        [line[2:].replace("·", " ") for line in finding.diff if line[0] in " " + sign]
        for sign in "-+"
    )
    expected, printed = ("\n".join(lines).replace(BLANK_LINE, "") for lines in sides)
    texts = [(expected, printed)]
    if run.aspect.compare or not ours or not theirs:
        unset = re.match(r"(?:Name|UnboundLocal)Error.*?'(\w+)'", finding.got)
        key = re.match(r"(?:KeyError|ValueError): '(.+)'(?: is not in list)?$", finding.got)
        gave_none = "NoneType" in finding.got
        undefined, lacking = unset[1] if unset else "", key[1] if key else ""
        is_mistyped = finding.got.startswith(("TypeError", "AttributeError"))
        return Symptom(tuple(texts), "", gave_none, endless, undefined, lacking, is_mistyped)
    if type(ours.value) is type(theirs.value) is str:
        texts.append((ours.value, theirs.value))
    values = viewed(run.aspect, ours, theirs)
    path, expected, value = first_divergence(*values, run.tolerance)
    names = [bare_name(step) for step in path if isinstance(step, Attribute)]
    if chain := chain_in(value):
        names = ["head" if "head" in finding.kind else chain.broken]
        names = ["next"] if "linked" in finding.kind or "reach" in finding.kind else names
    texts += [(expected, value)] if type(expected) is type(value) is str and path else []
    is_mistyped = type(expected) is not type(value) and None not in (expected, value)
    gave_none = value is None and not path
    return Symptom(tuple(texts), names[-1] if names else "", gave_none, is_mistyped=is_mistyped)
