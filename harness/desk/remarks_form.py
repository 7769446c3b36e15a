"""What the page of a criterion's reusable comments decides: every row of it, or none."""

from harness.desk.forms import Changes, Form, remark_from, typed
from harness.model.messages import InputError
from harness.model.roster import Value
from harness.runs.gradebook import Gradebook
from harness.runs.journal import REMARKS, Journal, scaled


def rows_of(journal: Journal, criterion: str) -> dict[str, Value | None]:
    """Those in use, and those that one marker removed while another changed them."""
    disputed = (key for owner, key in journal.rivals if owner == REMARKS + criterion)
    return dict.fromkeys(disputed) | journal.remarks(criterion)


def remark_changes(form: Form, criterion: str, book: Gradebook) -> Changes:
    journal, changes = book.decisions.journal, Changes()
    rows = rows_of(journal, criterion)
    for number, (key, was) in enumerate(rows.items(), 1):
        slot = REMARKS + criterion, key
        fate, _, other = typed(form, f"fate-{key}").partition(" ")
        rivals = {str(n): event for n, event in enumerate(journal.rivals.get(slot, ()), 1)}
        try:
            edit = _edit_of(form, key, was, criterion, book)
            if edit and fate not in ("", "keep"):
                raise InputError("Its edit would be dropped. Keep the comment, or undo the edit.")
            if fate == "into" and was:
                if other == key or not rows.get(other) or not _stays(form, other):
                    raise InputError("Combine it with a comment that stays.")
                changes[slot] = was._replace(same_as=other)
            elif fate == "rival" and (rival := rivals.get(other)):
                changes[slot] = rival.new and scaled(rival, book.rubric.worth(criterion))
            elif fate == "delete":
                changes[slot] = None
            elif edit or fate == "keep":
                changes[slot] = edit or journal.value(slot)
        except InputError as error:
            raise InputError(f"Comment {number}: {error}") from None
    if not changes:
        raise InputError("No comment has been changed.")
    return changes


def _stays(form: Form, key: str) -> bool:
    return not typed(form, f"fate-{key}").startswith(("into", "delete"))


def _edit_of(
    form: Form, key: str, was: Value | None, criterion: str, book: Gradebook
) -> Value | None:
    if not was or f"text-{key}" not in form:
        return None
    now = remark_from(typed(form, f"text-{key}"), typed(form, f"deduction-{key}"), criterion, book)
    return None if (now.score, now.comment) == (was.score, was.comment) else now
