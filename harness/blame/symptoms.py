"""What a failure says of its cause."""

import re

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.linked_lists import chain_in
from harness.cases.looks import viewed
from harness.edits.symptom import Symptom
from harness.model.cases import AbnormalEnd, Seen
from harness.model.mismatch import Mismatch
from harness.model.required_interface import bare_name
from harness.values.divergence import first_divergence
from harness.values.kinds.objects import Attribute

MAX_LINES, MAX_WIDTH = 4, 120  # Of a misprint. Edits are proposed from each of its words.


def symptom_of(run: AspectRun, failure: Failure) -> Symptom:
    is_about_text = re.search(r"'[^',]*[A-Z]|' \w|\w ',", repr(failure.case.arguments))
    answer = run.answers[failure.case]
    should_raise = any(
        seen.kind == Seen.RAISED for seen in answer.observations[failure.position :][:1]
    )
    due = answer.touched.items()
    uncalled = {name for name, first in due if first <= failure.position} - {*failure.run.touched}
    return _symptom_of(run, failure)._replace(
        is_about_text=bool(is_about_text),
        unraised=("ValueError", "KeyError", "IndexError") * should_raise,
        uncalled={name.rpartition(".")[2] for name in uncalled},
    )


def sharpened(symptom: Symptom, mismatch: Mismatch | None) -> Symptom:
    """With the very lines, or the very link, that are wrong. Finding those takes longer."""
    if mismatch and (misprint := mismatch.misprint):
        before = [misprint.before] if misprint.before else []
        expected, got = (
            "\n".join(line[:MAX_WIDTH] for line in (*before, *lines[:MAX_LINES]))
            for lines in (misprint.expected, misprint.got)
        )
        symptom = symptom._replace(texts=((expected, got), *symptom.texts))
    if mismatch and mismatch.wrong_list and chain_in(mismatch.parts[1]):
        symptom = symptom._replace(attribute=mismatch.wrong_list.culprit or symptom.attribute)
    return symptom


def _symptom_of_fault(fault: AbnormalEnd) -> Symptom:
    return Symptom(
        gave_none="NoneType" in fault.message,
        endless=fault.kind == "endless",
        is_bottomless=fault.kind == "recursion",
        undefined=fault.name if fault.error in ("NameError", "UnboundLocalError") else "",
        lacking=fault.name if fault.error in ("KeyError", "ValueError") else "",
        is_mistyped=fault.error in ("TypeError", "AttributeError"),
    )


def _symptom_of(run: AspectRun, failure: Failure) -> Symptom:
    got, (ours, theirs) = failure.run, run.kind.looks_at(run, failure)
    if not ours or not theirs:
        return _symptom_of_fault(got.faults[0]) if got.faults else Symptom()
    texts = []
    if type(ours.value) is type(theirs.value) is str:
        texts.append((ours.value, theirs.value))
    values = viewed(run.aspect, ours, theirs)
    path, expected, value = first_divergence(*values, run.leeway.tolerance)
    names = [bare_name(step) for step in path if isinstance(step, Attribute)]
    if chain := chain_in(value):
        names = [chain.broken]
    texts += [(expected, value)] if type(expected) is type(value) is str and path else []
    is_mistyped = type(expected) is not type(value) and None not in (expected, value)
    gave_none = value is None and not path
    return Symptom(tuple(texts), names[-1] if names else "", gave_none, is_mistyped=is_mistyped)
