"""The parts of a list, a table or a printed board that each aspect is about."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from harness.authoring import Chain, Instance

from .game import CARDS, FOUNDATIONS, RANKS

View = Callable[[Any], Any]
_HOMES = tuple(FOUNDATIONS.values())
_EMPTY_PILE = re.compile(r"(?<!-)- ?-(?!-) ?")
_AROUND_A_BOARD = re.compile(
    r"\s*(?:(?:- ?){3,}|(?:deal|draw|mov)(?:ing|ed|t)\b.*)?", re.IGNORECASE
)


def _places(change: Callable[[str, Chain], Chain | None]) -> View:
    """A view that changes each pile of an object, leaving out those that become None."""

    def changed(name: str, held: Any) -> Any:
        if isinstance(held, Chain):
            return change(name, held)
        return [change(name, column) for column in held] if name == "columns" else held

    def view(value: Any) -> Any:
        if not isinstance(value, Instance):
            return value
        return Instance(value.kind, {n: changed(n, held) for n, held in value.attributes.items()})

    return view


def _faceless(chain: Chain) -> Chain:
    return chain._replace(items=[card.strip("()") for card in chain.items])


def is_down(card: str) -> bool:
    return card.startswith("(")


def _holds(is_true: bool, sentence: str, chain: Chain) -> Chain:
    """Every pile of which the sentence is true looks alike, whatever else is wrong with it."""
    return Chain([sentence] if is_true else chain.items)


def _faces(name: str, chain: Chain) -> Chain:
    down = list(map(is_down, chain.items))
    if name == "columns":
        return _holds(all(down[:-1]) and not any(down[-1:]), "only the last card face up", chain)
    if name == "deck":
        return _holds(all(down), "every card face down", chain)
    return _holds(not any(down), "every card face up", chain)


def _only_places(view: View) -> View:
    def narrowed(value: Any) -> Any:
        if not isinstance(value, Instance):
            return None
        records = dict.fromkeys(["misplaced", "miscounted"] * (value.kind == "Table"), ())
        return Instance(value.kind, view(value).attributes | records)

    return narrowed


def piles_in(value: Any) -> list[Chain]:
    held = value.attributes.values() if isinstance(value, Instance) else ()
    parts = (
        part
        for attribute in held
        for part in (attribute if type(attribute) is list else [attribute])
    )
    return [part for part in parts if isinstance(part, Chain)]


order_only = _only_places(_places(lambda _, chain: Chain(_faceless(chain).items)))
ignoring_faces = _places(lambda _, chain: _faceless(chain))
ignoring_size = _places(lambda _, chain: Chain(chain.items) if chain.broken == "size" else chain)
every_face = _only_places(_places(_faces))
_column_faces = _only_places(_places(lambda n, chain: _faces(n, chain) if n == "columns" else None))
_links = _places(
    lambda n, chain: chain if chain.broken else _faces(n, chain) if n == "deck" else None
)
foundation_starts = _only_places(
    _places(
        lambda n, chain: _holds(_starts_well(chain), "an ace first", chain) if n in _HOMES else None
    )
)


def _starts_well(foundation: Chain) -> bool:
    cards = _faceless(foundation).items
    return not cards or RANKS[0] in (cards[0][0], cards[-1][0])


def unless_started_wrongly(value: Any) -> Any:
    homes = (getattr(value, name) for name in _HOMES if isinstance(value, Instance))
    return value if all(map(_starts_well, homes)) else ...


def column_faces(table: Any) -> Any:
    return _column_faces(table) if any(column.items for column in table.columns) else ...


def soundness(table: Any) -> Any:
    cards = [card for pile in piles_in(table) for card in _faceless(pile).items]
    lost = Chain([card for card in CARDS if card not in cards])
    return Instance(table.kind, _links(table).attributes | {"lost": lost})


def links_only(value: Any) -> Any:
    """Links that lose cards, or leave them out of order, have cost the order's marks already."""
    chain = value.cards
    places = [CARDS.index(card) for card in _faceless(chain).items]
    if not chain.broken:
        return Instance(value.kind, {"cards": Chain(sorted(chain.items, key=_place_of))})
    is_cut = chain.broken == "size" and int(chain.found) > len(places)
    return ... if is_cut or places != sorted(places) else value


def _place_of(card: str) -> tuple[int, str]:
    return CARDS.index(card.strip("()")), card


def hidden_cards(value: Any) -> Any:
    """The blanks of a list's text. If cards are missing, that is not about their faces."""
    if not isinstance(value, str):
        return value
    return " ".join(re.findall(r"\[ ?\]", value)).replace("[]", "[ ]") if "[" in value else ...


def empty_pile(value: Any) -> Any:
    """The handout's typesetting spaces the two dashes (ruling 9)."""
    return "--" if isinstance(value, str) and _EMPTY_PILE.fullmatch(value) else value


@lru_cache(maxsize=128)  # Four aspects read each board, and a class prints few different ones.
def board_lines(printed: str) -> tuple[str, ...]:
    """Less the spacing and the messages that rulings 7 and 9 leave free."""
    lines = printed.split("\n")
    kept = [index for index, line in enumerate(lines) if not _AROUND_A_BOARD.fullmatch(line)]
    lines = lines[kept[0] : kept[-1] + 1] if kept else []
    return tuple(_EMPTY_PILE.sub("--", line).rstrip().replace("\t", "\\t") for line in lines)


def board_part(wanted: str) -> View:
    """The printed foundations, columns or pile; or the text around them, and the table itself."""

    def view(value: Any) -> Any:
        if not isinstance(value, str):
            return value if wanted == "frame" else None
        lines = board_lines(value)
        columns = [i for i, line in enumerate(lines) if "|" in line or "column" in line.lower()]
        first_column = columns[0] if columns else len(lines) // 2
        parts: dict[str, list[str]] = {"foundations": [], "columns": [], "pile": [], "frame": []}
        for index, line in enumerate(lines):
            part = "frame"
            if index in columns:
                part = "columns"
            elif "[" in line or "-" in line or "None" in line:
                part = "foundations" if index < first_column else "pile"
            parts[part].append(line)
            if part != "frame" and parts["frame"][-1:] != [part]:
                parts["frame"].append(part)
        is_whole = all(parts.values())
        return "\n".join(parts[wanted]) if is_whole or wanted != "frame" else ...

    return view
