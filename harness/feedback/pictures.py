"""Pictures of linked lists whose links do not agree."""

from harness.model.messages import counted
from harness.model.mismatch import WrongList

MAX_NODES_DRAWN = 4
_MISTAKES = {
    "tail": ("the tail is stale", "When the last node changes, the list's tail must change too."),
    "size": ("the size is wrong", "The size must change by one for each node that comes or goes."),
    "previous": (
        "a previous link is stale",
        "Each link has two ends: when a node's next changes, so does some node's previous.",
    ),
    "next": (
        "the links form a loop",
        "A node keeps an old link when it moves. The last node's next must be None.",
    ),
}


def link_mistake(wrong: WrongList) -> tuple[str, str]:
    """A phrase for the class report, and a hint."""
    _, expected, got = wrong
    if wrong.culprit == "head":
        return "the head is stale", "When the last node goes, both ends of the list change."
    if wrong.is_still_linked:
        hint = "The node before it must stop pointing at the node that has gone."
        return "a removed node is still linked", hint
    if wrong.has_right_end:
        hint = f"The {got.broken} is right, so look at the links."
        return "the links reach the wrong nodes", hint
    kind, hint = _MISTAKES.get(got.broken, _MISTAKES["size"])
    # With the wrong nodes in it, what does not agree may be the one part that is right.
    return kind, hint if got.items == expected.items or got.broken == "next" else ""


def link_picture(wrong: WrongList) -> tuple[str, ...]:
    """
    head -> 2C <=> 5H <!> 9D -> None
                      ^^^ 9D's previous is 2C, not 5H
    """
    got = wrong.got
    names, index = got.items, min(got.position, len(got.items) - 1)
    claim = wrong.bad_link()[0]
    if wrong.is_still_linked:
        return _still_linked(names, claim)
    start = 0 if got.broken == "size" else max(0, min(index - 1, len(names) - MAX_NODES_DRAWN))
    line, mark = "head -> ... " if start else "head -> ", 0
    for position, name in enumerate(names[start : start + MAX_NODES_DRAWN], start):
        broken_here = got.broken == "previous" and position == index
        if broken_here:
            mark = len(line) + 1 if position > start else len(line)
        if position > start:
            line += " <!> " if broken_here else " <=> " if got.broken == "previous" else " -> "
        line += name
    if names and got.broken == "next":
        note = f"{claim} {got.found}, so the list never ends"
        return f"{line} -!> {got.found}", " " * (len(line) + 1) + "^^^", note
    line += " ..." if start + MAX_NODES_DRAWN < len(names) else " -> None" if names else "None"
    if names and got.broken == "previous":
        wanted = names[index - 1] if index else "None"
        return line, " " * mark + f"^^^ {claim} {got.found}, not {wanted}"
    if got.broken == "tail":
        wanted = f"the links end at {names[-1]}" if names else "the head is None"
        return line, f"{claim} {got.found}   <-- but {wanted}"
    return line, f"{claim} {got.found}   <-- but the links reach {counted(len(names), 'node')}"


def _still_linked(names: list[str], claim: str) -> tuple[str, ...]:
    *kept, gone = names
    shown = ["..."] if len(kept) >= MAX_NODES_DRAWN else []
    line = " -> ".join(["head", *shown, *kept[1 - MAX_NODES_DRAWN :]])
    return f"{line} -!> {gone}", " " * (len(line) + 1) + f"^^^ {claim} {gone}, not None"
