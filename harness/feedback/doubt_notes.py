"""Words for a failure whose cause lies, or may lie, in another member."""

from collections.abc import Sequence
from dataclasses import replace

from harness.feedback.faults import NOT_TRIED
from harness.model.causes import Cause
from harness.model.doubts import Doubt, Reason
from harness.model.messages import are_fixed, clipped, listed
from harness.model.result import Finding

_WHY = {
    Reason.WAITS: "fails a check that also uses {others}, which must be fixed first",
    Reason.TANGLED: (
        "fails a check that also uses {others}, and running it cannot tell which is at fault"
    ),
    Reason.LOST_STATE: (
        "relies on an attribute that {others} should keep up, so running it settles nothing"
    ),
    Reason.UNTRIED: NOT_TRIED,
    Reason.CUT_SHORT: (
        "was stopped before its time was up, because so much else here never ends, so it may "
        "only be slow"
    ),
    Reason.REFUSED: "fails here, where the grader does not let a program {refused}",
    Reason.RENAMED: "cannot be checked, because the starter's attributes have other names here",
    Reason.BROKEN_CLASS: "cannot be checked until the slip in a class that it uses is fixed",
}


def doubt_note(
    criterion: str, doubt: Doubt, others: Sequence[str], refused: str, is_whole: bool
) -> Finding:
    names = listed(_quoted(others), most=4) or "other code of yours"
    why = _WHY[doubt.reason].format(others=names, refused=clipped(refused, 80))
    what = f"`{criterion}`" if is_whole else f"Another part of `{criterion}`"
    return Finding(f"{what} {why}.", kind=Cause.UNSETTLED, referral="A person decides those marks.")


def waiting_note(criterion: str, members: Sequence[str], is_right: bool) -> Finding:
    how = "is right once" if is_right else "cannot be judged until"
    return Finding(f"`{criterion}` {how} {are_fixed(_quoted(members))}.", kind=Cause.WAITING)


def tangled_note(criterion: str, members: Sequence[str], first: str) -> Finding:
    others = listed(_quoted(members)) or "other code of yours"
    message = f"`{criterion}` fails a check that also uses {others}, so the fault may be there."
    return Finding(f"{message} Start with `{first}`.", kind=Cause.WAITING)


def borrowed_note(member: str, finding: Finding) -> Finding:
    cause = f"The cause is in `{member}`: this passes when that alone is put right."
    return replace(finding, message=f"{finding.message} {cause}")


def _quoted(members: Sequence[str]) -> list[str]:
    return [f"`{member}`" for member in members]
