"""Words for a member that earns nothing where it is right, because that is only luck."""

DOES_NOTHING = "It changes nothing in any case, and that earns nothing even where it is right."
SAME_EVERY_TIME = "It does the same in every run, and that earns nothing even where it is right."


def fixed_answer_note(answer: str) -> str:
    what = answer if answer in ("True", "False", "None") else "the same thing"
    return (
        f"It gives {what} in every case, and one fixed answer earns nothing even where it is right."
    )
