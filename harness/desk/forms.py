"""What a submitted form decides."""

from typing import Any

from harness.desk.queue import Item
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import InputError
from harness.model.roster import ACCEPTED, TOTAL, WAIVED, ZERO, Slot, Value
from harness.store.files import digest
from harness.store.gradebook import Gradebook
from harness.store.journal import REMARKS, scaled
from harness.store.rows import BadRowError, RowReader

Changes = dict[Slot, Value | None]
_FOR_LATENESS = {"waive": WAIVED, "zero": ZERO}
Form = Any  # A request's fields, which may repeat.


def changes_in(form: Form, items: list[Item], book: Gradebook) -> Changes:
    """The first item is the one that was on the page."""
    first, action = items[0], form.get("action", "")
    if action == "clear":
        return {first.slot: None}
    if action.startswith("rival "):
        return _taking_a_rival(first, action.removeprefix("rival "), book)
    if first.criterion and first.criterion.is_manual:
        return _marked_by_hand(form, first, book)
    reader = book.decisions.view.reader
    changes: Changes = dict(_change(form, one, first, reader) for one in items)
    late = changes.get((first.mark.student.id, Flag.LATE))
    if late and late.score == ACCEPTED and not book.rubric.late.policy:
        raise InputError("There is no late policy to accept. Waive the lateness, or give 0.")
    return changes


def _typed(form: Form, name: str) -> str:
    return str(form.get(name, "")).strip().replace("\r\n", "\n")


def _value(reader: RowReader, criterion: str, score: str, comment: str) -> Value:
    try:
        return reader.value(criterion, score, comment)
    except BadRowError as error:
        raise InputError(str(error)[:1].upper() + str(error)[1:]) from None


def _change(form: Form, item: Item, first: Item, reader: RowReader) -> tuple[Slot, Value]:
    action, slot = form.get("action"), item.slot
    score, comment = _typed(form, "score"), _typed(form, "comment")
    # The form comes filled in with the mark that is on offer.
    is_untouched = score == str(first.offer) and not form.get("retyped")
    is_untouched = is_untouched and (action == "accept" or bool(comment))
    is_only_words = action == "save" and bool(comment)
    if action in _FOR_LATENESS and item.name == Flag.LATE:
        score = _FOR_LATENESS[action]
    elif score and not is_untouched:  # A typed mark counts, whichever key sends it.
        slot = (slot[0], TOTAL) if item.name in DECIDABLE else slot
    elif word := _typed(form, "days") or _typed(form, "copy"):
        score = word
    elif first.decision and first.decision.score is not None and item.name in DECIDABLE:
        score = str(first.decision.score)
    elif item.name in DECIDABLE:
        # Words alone must not release a grade.
        score = "" if is_only_words and item.is_holding else ACCEPTED
    elif is_only_words and item.criterion and not _is_being_settled(item):
        score = ""
    elif item.offer is not None:
        score = str(item.offer)
    elif not comment:
        raise InputError("Type a number, or a comment.")
    return slot, _value(reader, slot[1], score, comment)


def _is_being_settled(item: Item) -> bool:
    """Words on a doubt, or on a mark that a person has set, confirm that mark."""
    is_doubt = item.name in item.mark.open_items and not item.is_holding
    return is_doubt or item.name in item.mark.decided


def _taking_a_rival(item: Item, number: str, book: Gradebook) -> Changes:
    rivals = dict(enumerate(book.decisions.journal.rivals.get(item.slot, ()), 1))
    rival = rivals.get(int(number) if number.isdecimal() else 0)
    if rival is None:
        raise InputError("That is about a reusable comment. Settle it by editing the comment.")
    return {item.slot: rival.new and scaled(rival, book.rubric.worth(item.name))}


def _marked_by_hand(form: Form, item: Item, book: Gradebook) -> Changes:
    """Ticked comments take their marks off the typed mark, or else off the full one."""
    name, reader = item.name, book.decisions.view.reader
    known = book.decisions.journal.remarks(name)
    remarks = [one for one in known if one in form.getlist("remark")]
    changes: Changes = {}
    if text := _typed(form, "text"):
        remark = remark_in(form, name, reader)
        remarks.append(digest(ascii((text, remark.score)))[:8])
        changes[REMARKS + name, remarks[-1]] = remark
    score, comment = _typed(form, "score"), _typed(form, "comment")
    if remarks:
        start = _value(reader, name, score, "").score if score else None
        assert not isinstance(start, str)
        return changes | {item.slot: Value(None, "", tuple(dict.fromkeys(remarks)), start, comment)}
    if not score and form.get("action") == "accept":
        if item.decision and item.decision.rivals:  # What stands is that there is no mark.
            return {item.slot: Value(None, comment) if comment else None}
        score = str(book.rubric.marks[name])
    if not score and not comment:
        raise InputError("Type a mark, tick a comment, or press `a` for full marks.")
    return {item.slot: _value(reader, name, score, comment)}


def remark_in(form: Form, criterion: str, reader: RowReader) -> Value:
    if not (text := _typed(form, "text")):
        raise InputError("A reusable comment needs some words.")
    return _value(reader, criterion, _typed(form, "deduction").lstrip("-−") or "0", text)
