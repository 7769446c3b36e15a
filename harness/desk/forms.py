"""What an item's form shows, and what it decides: all of it, or none."""

from typing import Any

from harness.desk.queue import Item
from harness.model.flags import DECIDABLE, Flag
from harness.model.messages import InputError
from harness.model.roster import ACCEPTED, COPY, TOTAL, WAIVED, ZERO, Slot, Value
from harness.runs.gradebook import Gradebook
from harness.runs.journal import REMARKS, Event, scaled
from harness.runs.rows import BadRowError
from harness.runs.undo import new_id

Changes = dict[Slot, Value | None]
_FOR_LATENESS = {"waive": WAIVED, "zero": ZERO}
Form = Any  # A request's fields, which may repeat.


def shown_fields(item: Item, book: Gradebook) -> dict[str, str]:
    """What the form holds before anyone types."""
    value = book.decisions.journal.value(item.slot) or Value(None)
    score = (value.start if value.remarks else value.score) if item.is_manual else item.offer
    has_days = item.name == Flag.LATE and isinstance(value.score, int | float)
    return {
        "score": "" if score is None else str(score),
        "comment": value.own_comment if value.remarks else value.comment,
        "days": str(value.score) if has_days else "",
        "copy": str(value.score) if str(value.score).startswith(COPY) else "",
        "text": "",
        "deduction": "",
    }


def ticked(item: Item, book: Gradebook) -> list[str]:
    journal = book.decisions.journal
    value = journal.value(item.slot)
    return journal.kept(item.name, value.remarks if value else ())


def rivals_of(item: Item, book: Gradebook) -> list[Event]:
    """Those of the decision, and then those of its reusable comments."""
    slots = [item.slot, *((REMARKS + item.name, key) for key in ticked(item, book))]
    return [rival for slot in slots for rival in book.decisions.journal.rivals.get(slot, ())]


def changes_in(form: Form, items: list[Item], book: Gradebook) -> Changes:
    """The first item is the one that was on the page."""
    first, action = items[0], form.get("action") or "save"
    is_edited = _is_edited(form, first, book)
    if is_edited and (action == "clear" or action.startswith("rival ")):
        choice = "Remove the decision" if action == "clear" else "Take this one"
        raise InputError(f'"{choice}" would drop what you typed. Untick it, or delete your edits.')
    if action == "clear":
        return {item.slot: None for item in items if item is first or item.decision}
    if action.startswith("rival "):
        return _taking_a_rival(first, action.removeprefix("rival "), book)
    if action == "save" and not is_edited and any(map(_is_a_held_zero, items)):
        raise InputError(
            "This would release a held grade of 0. Type a mark, or choose what is to happen."
        )
    if first.is_manual:
        return _marked_by_hand(form, first, book)
    decide = _at_a_flag if first.name in DECIDABLE else _at_a_mark
    return {slot: new for item in items for slot, new in decide(form, item, first, book).items()}


def typed(form: Form, name: str) -> str:
    return str(form.get(name, "")).strip().replace("\r\n", "\n")


def _is_edited(form: Form, item: Item, book: Gradebook) -> bool:
    shown = shown_fields(item, book)
    ticks = book.decisions.journal.remarks(item.name).keys() & ticked(item, book)
    return (
        any(typed(form, name) != text.strip() for name, text in shown.items() if name in form)
        or set(form.getlist("remark")) != ticks
        or bool(form.get("retyped") and typed(form, "score"))
    )


def _is_a_held_zero(item: Item) -> bool:
    gain = (item.offer or 0) - (item.score or 0)
    return item.is_holding and not item.is_manual and (item.mark.score or 0) + gain <= 0


def _value(book: Gradebook, criterion: str, score: str, comment: str) -> Value:
    try:
        return book.decisions.view.reader.value(criterion, score, comment)
    except BadRowError as error:
        raise InputError(str(error)[:1].upper() + str(error)[1:]) from None


def _at_a_mark(form: Form, item: Item, first: Item, book: Gradebook) -> Changes:
    is_accepted = form.get("action") == "accept"
    score, comment = typed(form, "score"), typed(form, "comment")
    # The form comes filled in with the mark that is on offer.
    is_untouched = score == str(first.offer) and not form.get("retyped")
    if not score or (is_untouched and (is_accepted or comment)):
        if comment and not is_accepted and item.criterion and not _is_being_settled(item):
            score = ""
        elif item.offer is not None:
            score = str(item.offer)
        elif not comment:
            raise InputError("Type a number, or a comment.")
    return {item.slot: _value(book, item.name, score, comment)}


def _is_being_settled(item: Item) -> bool:
    """Words on a doubt, or on a mark that a person has set, confirm that mark."""
    is_doubt = item.name in item.mark.open_items and not item.is_holding
    return is_doubt or item.name in item.mark.decided


def _at_a_flag(form: Form, item: Item, first: Item, book: Gradebook) -> Changes:
    total, comment = typed(form, "score"), typed(form, "comment")
    word = _word_for_a_flag(form, first, book)
    if not word and not total and not (comment and item.is_holding):  # Words release no grade.
        word = ACCEPTED
    if item.name == Flag.LATE and word == ACCEPTED:
        if Flag.LATE not in item.mark.flags and not item.decision:
            raise InputError("This work is not late. Type the days late, if it is.")
        if not book.rubric.late.policy:
            raise InputError("There is no late policy to accept. Waive the lateness, or give 0.")
    # The choice of a copy comes first, because the total is about that copy.
    changes: Changes = {}
    if word or not total or (item.decision and comment):
        changes[item.slot], comment = _value(book, item.name, word, comment), ""
    slot = item.mark.student.id, TOTAL
    # A total that is typed for a group spares those who have one.
    if total and (item is first or slot not in book.decisions.view.rows):
        was = book.decisions.journal.value(slot) or Value(None)
        changes[slot] = _value(book, TOTAL, total, comment or was.comment)
    return changes


def _word_for_a_flag(form: Form, item: Item, book: Gradebook) -> str:
    """What was chosen, or else what stands."""
    action, days = form.get("action"), typed(form, "days")
    if action in _FOR_LATENESS and item.name == Flag.LATE:
        if days and days != shown_fields(item, book)["days"]:
            raise InputError(
                "Days late count for nothing once lateness is waived or gets 0. Delete the days, "
                "or untick that choice."
            )
        return _FOR_LATENESS[action]
    if word := days or typed(form, "copy"):
        return word
    was = item.decision and item.decision.score
    return was if isinstance(was, str) else ACCEPTED if action == "accept" else ""


def _taking_a_rival(item: Item, number: str, book: Gradebook) -> Changes:
    rival = {str(n): event for n, event in enumerate(rivals_of(item, book), 1)}.get(number)
    if rival is None:
        raise InputError("That conflict has been settled. Reload this page.")
    return {rival.slot: rival.new and scaled(rival, book.rubric.worth(item.name))}


def _marked_by_hand(form: Form, item: Item, book: Gradebook) -> Changes:
    """Ticked comments take their marks off the typed mark, or else off the full one."""
    name, journal = item.name, book.decisions.journal
    remarks = [key for key in journal.remarks(name) if key in form.getlist("remark")]
    changes: Changes = {}
    if is_accepted := form.get("action") == "accept":
        disputed = (rival.slot for rival in rivals_of(item, book) if rival.slot != item.slot)
        changes = {slot: journal.value(slot) for slot in disputed}
        if changes and item.slot not in journal.rivals and not _is_edited(form, item, book):
            return changes
    if typed(form, "text") or typed(form, "deduction"):
        remark = remark_from(typed(form, "text"), typed(form, "deduction"), name, book)
        # The very same words are that comment, unless another deduction is typed.
        same = (
            key
            for key, existing in journal.remarks(name).items()
            if existing == remark
            or (existing.comment == remark.comment and not typed(form, "deduction"))
        )
        if not (key := next(same, "")):
            changes[REMARKS + name, key := new_id()] = remark
        remarks.append(key)
    score, comment = typed(form, "score"), typed(form, "comment")
    if remarks:
        start = _value(book, name, score, "").score if score else None
        assert not isinstance(start, str)
        return changes | {item.slot: Value(None, "", tuple(dict.fromkeys(remarks)), start, comment)}
    if not score and is_accepted:
        if item.decision and item.decision.rivals:  # What stands is that there is no mark.
            return changes | {item.slot: Value(None, comment) if comment else None}
        score = str(book.rubric.marks[name])
    if not score and not comment:
        raise InputError('Type a mark, tick a comment, or choose "Full marks".')
    return changes | {item.slot: _value(book, name, score, comment)}


def remark_from(text: str, deduction: str, criterion: str, book: Gradebook) -> Value:
    if not text:
        raise InputError("A reusable comment needs some words.")
    return _value(book, criterion, deduction.lstrip("-−") or "0", text)
