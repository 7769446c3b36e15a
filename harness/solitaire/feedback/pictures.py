"""Lists of cards as a student should see them, and pictures of broken links."""

from dataclasses import dataclass

from harness.model.phrases import counted
from harness.solitaire.probes.layout import BREAK

MAX_CARDS_SHOWN = 7
MAX_CARDS_DRAWN = 4


@dataclass(frozen=True)
class Cards:
    """A probe's description of a list."""

    names: list[str]
    broken: str = ""  # "next", "previous", "tail" or "size".
    index: int = 0
    found: str = ""  # What the broken link or size holds.

    @classmethod
    def read(cls, text: str) -> "Cards":
        names, _, fault = text.partition(BREAK)
        broken, index, found = [*fault.split(), "", "", ""][:3]
        cards = names.split()
        position = int(index) if index.isdecimal() and len(index) < 4 else 0
        return cls(cards, broken, min(position, max(0, len(cards) - 1)), found.upper())

    @property
    def upper(self) -> list[str]:
        return [name.upper() for name in self.names]

    def shown(self, around: int = 0) -> str:
        start = max(0, min(around - 2, len(self.names) - MAX_CARDS_SHOWN))
        window = self.names[start : start + MAX_CARDS_SHOWN]
        parts = [name if name.isupper() else f"({name.upper()})" for name in window]
        text = " ".join(["..."] * (start > 0) + parts) or "no cards"
        if start + MAX_CARDS_SHOWN < len(self.names):
            text += " ..."
        return text + f" [{len(self.names)} cards]" * (len(window) < len(self.names))


def link_picture(cards: Cards, expected: Cards) -> tuple[str, ...]:
    """
    head -> 2C <=> 5H <!> 9D -> None
                      ^^^ 9D's previous is 2C, not 5H
    """
    names, index = cards.upper, cards.index
    found = "None" if cards.found == "NONE" else cards.found
    if names and names[:-1] == expected.upper and cards.broken != "size":
        return _still_linked(names)
    start = max(0, min(index - 1, len(names) - MAX_CARDS_DRAWN))
    if cards.broken == "size":
        start = 0
    line, mark = "head -> " + "... " * (start > 0), 0
    for position, name in enumerate(names[start : start + MAX_CARDS_DRAWN], start):
        broken_here = cards.broken == "previous" and position == index
        if broken_here:
            mark = len(line) + (position > start)
        if position > start:
            line += " <!> " if broken_here else " <=> "
        line += name
    ends_here = start + MAX_CARDS_DRAWN >= len(names)
    if cards.broken == "next":
        note = f"{names[-1] if names else 'it'}'s next goes back to {found}, so the list never ends"
        return f"{line} -!> {found}", " " * (len(line) + 1) + "^^^", note
    line += (" -> None" if names else "None") if ends_here else " ..."
    if cards.broken == "previous":
        wanted = names[index - 1] if index else "None"
        note = f"{names[index] if names else 'it'}'s previous is {found}, not {wanted}"
        return line, " " * mark + f"^^^ {note}"
    if cards.broken == "tail":
        wanted = f"the links end at {names[-1]}" if names else "the head is None"
        return line, f"tail -> {found}   <-- but {wanted}"
    return line, f"size =  {found}   <-- but the links reach {counted(len(names), 'card')}"


def _still_linked(names: list[str]) -> tuple[str, ...]:
    """The last card has been taken away, but something still points at it."""
    *kept, gone = names
    shown = kept[1 - MAX_CARDS_DRAWN :]
    line = "head" + " -> " * bool(kept) + "... " * (len(shown) < len(kept)) + " <=> ".join(shown)
    owner = f"{kept[-1]}'s next" if kept else "the head"
    return f"{line} -!> {gone}", " " * (len(line) + 1) + f"^^^ {owner} should be None"
