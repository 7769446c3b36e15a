"""The parts of a list, a table or a printed board that each aspect is about."""

import re
from collections.abc import Callable
from typing import Any

from harness.authoring import Chain, Instance

View = Callable[[Any], Any]
_EMPTY_PILE = re.compile(r"(?<!-)- ?-(?!-) ?")
_DASHED = re.compile(r"\s*(?:- ?){3,}")


def _places(change: Callable[[str, Chain], Chain | None]) -> View:
    """A view that changes each pile of an object, leaving out those that become None."""

    def changed(name: str, held: Any) -> Any:
        if isinstance(held, Chain):
            return change(name, held)
        return [change(name, one) for one in held] if name == "columns" else held

    def view(value: Any) -> Any:
        if not isinstance(value, Instance):
            return value
        return Instance(value.kind, {n: changed(n, held) for n, held in value.attributes.items()})

    return view


def _faceless(chain: Chain) -> Chain:
    return chain._replace(items=[card.strip("()") for card in chain.items])


def _faces(chain: Chain) -> Chain:
    return Chain(["down" if card.startswith("(") else "up" for card in chain.items])


def _only_places(view: View) -> View:
    def narrowed(value: Any) -> Any:
        if not isinstance(value, Instance):
            return None
        return Instance(value.kind, view(value).attributes | {"misplaced": []})

    return narrowed


order_only = _places(lambda _, chain: Chain(_faceless(chain).items))
ignoring_faces = _places(lambda _, chain: _faceless(chain))
ignoring_pile_faces = _places(lambda name, one: _faceless(one) if name == "playingPile" else one)
all_but_columns = _places(lambda name, chain: None if name == "columns" else chain)
column_cards = _only_places(_places(lambda n, one: _faceless(one) if n == "columns" else None))


def faces_in(*places: str) -> View:
    """With no places, in all of them."""
    return _only_places(_places(lambda n, one: _faces(one) if n in places or not places else None))


def empty_pile(value: Any) -> Any:
    """The handout's typesetting spaces the two dashes (ruling 9)."""
    return "--" if isinstance(value, str) and _EMPTY_PILE.fullmatch(value) else value


def board_lines(printed: str) -> list[str]:
    """Less the spacing that rulings 7 and 9 leave free."""
    lines = printed.split("\n")
    kept = [index for index, line in enumerate(lines) if line and not _DASHED.fullmatch(line)]
    lines = lines[kept[0] : kept[-1] + 1] if kept else []
    return [_EMPTY_PILE.sub("--", line).rstrip().replace("\t", "\\t") for line in lines]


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
        return "\n".join(parts[wanted])

    return view
