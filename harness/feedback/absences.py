"""Words for a member or a file that is missing, unwritten, or not as the handout has it."""

from harness.model.causes import Cause
from harness.model.flags import Flag
from harness.model.result import Finding
from harness.model.source import Source
from harness.sandbox.worker.members import HIDDEN, NOT_METHOD, NOT_PROPERTY

# What is wrong, the kind of finding, and the hint.
WRONG_FORMS = {
    NOT_PROPERTY: (
        "is a method here, but the handout reads it without brackets, as `thing.{}`",
        "@property is missing",
        "Put `@property` on the line above its `def`, and leave out the () wherever you use it.",
    ),
    NOT_METHOD: (
        "is not a method here, but the handout calls it, as `thing.{}()`",
        "it is not a method",
        "Write it as a plain `def {0}(self):`, with no `@property`, and no attribute `{0}`.",
    ),
    HIDDEN: (
        "cannot be called, because the attribute `self.{}` has the same name and hides it",
        "an attribute hides the method",
        "Give the attribute another name, such as `self._{}`.",
    ),
}


def wrong_form(member: str, state: str, file: str, line: int | None) -> Finding:
    what, kind, hint = (part.format(member.rpartition(".")[2]) for part in WRONG_FORMS[state])
    return Finding(f"`{member}` {what}.", file, line, kind, hint=hint)


def misspelled(member: str, own_name: str, file: str, line: int | None) -> Finding:
    wanted, own = member.rpartition(".")[2], own_name.rpartition(".")[2]
    message = f"`{member}` is missing: you have `{own}`, and the handout spells it `{wanted}`."
    hint = f"Rename it to `{wanted}`, here and wherever you call it."
    return Finding(message, file, line, "the name is misspelled", hint=hint)


def unwritten(member: str, file: str, line: int) -> Finding:
    return Finding(f"`{member}` is not written yet.", file, line, Cause.TO_DO)


def unread(member: str, source: Source, line: int) -> Finding:
    message = f"`{member}` could not be run, because Python cannot read {source.place(line)}."
    return Finding(message, source.name, line, Cause.UNREAD)


def unrun(member: str, file: str, line: int) -> Finding:
    message = f"`{member}` could not be run, because its definition fails on import."
    return Finding(message, file, line, Cause.UNRUN)


def misplaced(member: str, file: str, line: int) -> Finding:
    owner, _, name = member.rpartition(".")
    place = f"a method of `{owner}`" if owner else "a function of the file"
    message = f"The `{name}` on line {line} is not {place}, because of where it stands."
    hint = "be indented exactly like the other methods" if owner else "not be indented"
    return Finding(message, file, line, Cause.MISSING, hint=f"This `def` must {hint}.")


def missing(member: str, file: str) -> Finding:
    owner, _, name = member.rpartition(".")
    home = f"The class `{owner}`" if owner else file
    return Finding(f"{home} has no `{name}`.", file, kind=Cause.MISSING)


def missing_class(name: str, file: str) -> Finding:
    return Finding(f"{file} has no class `{name}`.", file, kind=Cause.NO_CLASS)


def missing_file(file: str) -> Finding:
    return Finding(f"There is no {file}.", file, kind=Cause.NO_FILE)


def unread_file(file: str | None) -> Finding:
    return Finding(f"{file} could not be read.", file, kind=Cause.UNREAD)


def empty_file(file: str) -> Finding:
    return Finding(f"{file} has no code yet.", file, kind=Cause.TO_DO)


def mostly_unread(file: str) -> Finding:
    return _held(file, "could not be read or run")


def mostly_unfound(file: str) -> Finding:
    return _held(file, "could not be found under the handout's names")


def _held(file: str, why: str) -> Finding:
    message = f"Most of the code in {file} {why}."
    return Finding(message, file, kind=Flag.UNREADABLE, referral="A person will look at it.")


NO_CODE = Finding("There was no code to grade.", kind="no code")
NOT_MARKED_YET = Finding("A person marks this. It counts as 0 until then.", kind=Cause.MANUAL)


def grader_failed(cause: str) -> Finding:
    message = "The grader failed here, so this was not checked. It is not your fault: tell a TA."
    return Finding(message, kind="the grader failed", got=cause)
