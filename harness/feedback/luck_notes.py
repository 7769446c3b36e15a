"""Words for a member that earns nothing where it is right, because that is only luck."""

from harness.model.flags import Flag
from harness.model.result import Finding

A_TABLE = "It has the visible checks' own inputs written into it, so passing those earns nothing."
DOES_NOTHING = "It changes nothing in any case, and that earns nothing even where it is right."
SAME_EVERY_TIME = "It does the same in every run, and that earns nothing even where it is right."


def fixed_answer_note(answer: str) -> str:
    what = answer if answer in ("True", "False", "None") else "the same thing"
    return (
        f"It gives {what} in every case, and one fixed answer earns nothing even where it is right."
    )


def spelled_out(criterion: str, file: str, line: int) -> Finding:
    message = (
        f"The code of `{criterion}` has the checks' own inputs and answers written into it. It "
        "must work the answers out, for any input."
    )
    referral = "A person will decide what it earns."
    return Finding(message, file, line, Flag.SPELLED_OUT, referral=referral)
