"""A save in words: what was decided, and what became of the final marks."""

from collections.abc import Mapping, Sequence

from harness.model.messages import counted, listed
from harness.model.roster import TOTAL, FinalMark, Slot, Value
from harness.runs.gradebook import Gradebook

MAX_NAMED = 3


def decisions_in_words(decided: Mapping[Slot, Value | None], book: Gradebook) -> str:
    told: dict[str, list[str]] = {}
    for (who, name), value in decided.items():
        if who in book.marks:
            score = value and value.score
            what = f"set to {score}" if isinstance(score, int | float) else score or "commented on"
            if value and value.remarks and score is None:
                what = "marked"
            told.setdefault(f"{name} {what if value else 'cleared'}", []).append(who)
    said = (
        f"{what}, for {listed([book.marks[who].label for who in students], MAX_NAMED)}"
        for what, students in told.items()
    )
    return "; ".join(said) or f"{counted(len(decided), 'reusable comment')} changed"


def marks_in_words(slots: Sequence[Slot], before: Mapping[str, FinalMark], book: Gradebook) -> str:
    decided = {who for who, _ in slots}
    totals = {who for who, name in slots if name == TOTAL}
    touched = [
        (before[who], now, _why_unmoved(now, who in totals))
        for who, now in book.marks.items()
        if who in decided or now is not before[who]
    ]
    held = [now for _, now, _ in touched if now.holding]
    if len(touched) == 1:
        was, now, why = touched[0]
        # The decision has named its own students. An edited comment has not.
        its_mark = "The final mark" + ("" if now.student.id in decided else f" of {now.label}")
        if now.score is None:
            said = "There is no final mark: there is no upload, and no total is set."
        elif now.score == was.score:
            said = f"{its_mark} stays {now.score}{f': {why}' if why else ''}."
        else:
            said = f"{its_mark} is now {now.score}"
            said += "." if was.score is None else f" (was {was.score})."
        return said + (f" It is held for {listed(now.holding, MAX_NAMED)}." if held else "")
    moved = [now for was, now, _ in touched if now.score != was.score]
    parts = [f"{counted(len(moved), 'final mark')} moved"]
    if scores := sorted({mark.score for mark in moved if mark.score is not None}):
        lowest, highest = scores[0], scores[-1]
        parts[0] += f", to {lowest}" if lowest == highest else f", to {lowest}–{highest}"
    if 0 < len(moved) <= MAX_NAMED and any(mark.student.id not in decided for mark in moved):
        parts[0] += f", for {listed([mark.label for mark in moved])}"
    reasons = [why for was, now, why in touched if now.score == was.score]
    parts += [
        f"{reasons.count(why)} did not{f' ({why})' if why else ''}" for why in sorted(set(reasons))
    ]
    return "; ".join([*parts, *[f"{len(held)} held"] * bool(held)]) + "."


def _why_unmoved(mark: FinalMark, is_about_the_total: bool) -> str:
    if TOTAL in mark.decided:
        return "" if is_about_the_total else "a total is set"
    if mark.result is None:
        return "there is no upload"
    return "lateness takes it all" if mark.late_penalty and mark.late_penalty == mark.earned else ""
