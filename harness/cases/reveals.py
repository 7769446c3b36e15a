"""What a script prints, so that its last line is the student's value just as the page shows it.

It is nothing where a hook has described an object in names that the real one does not have.
"""

from collections.abc import Collection
from typing import Any

from harness.cases.linked_lists import list_code
from harness.model.mismatch import LOOKED_AT, WrongList
from harness.values.display import show
from harness.values.divergence import Path, path_text, value_at
from harness.values.kinds.descriptions import NOTHING, Other
from harness.values.kinds.objects import UNFIXED, Attribute, Instance, is_series, shown_attributes


def reveal_of(root: Any, path: Path, value: Any, fixed: Collection[str]) -> str:
    """`value` is what is shown of the part at `path`."""
    start = LOOKED_AT
    if is_series(root) and path:
        root, start, path = root.items, f"list({LOOKED_AT})", path[1:]
    if not _is_real(path, fixed):
        return ""
    place = path_text(start, path)
    if value is NOTHING and path:
        holder, step, absent = path_text(start, path[:-1]), path[-1], repr(show(NOTHING))
        if isinstance(step, Attribute):
            return f"getattr({holder}, {str(step)!r}, {absent})"
        if isinstance(value_at(root, path[:-1]), dict):
            return f"{holder}.get({show(step)}, {absent})"
        return f"*{holder}[{step}:][:1] or [{absent}]"
    if isinstance(value, Instance):
        return _of_object(place, value, fixed)
    if isinstance(value, Other) and value.uncalled:
        words = show(value).replace(value.uncalled, "%s", 1)
        return f"seen = {place}\n{words!r} % seen.__name__ if callable(seen) else seen"
    # The page puts sets and dictionaries in order.
    if isinstance(value, frozenset) and len(value) > 1:
        return f"'{{' + ', '.join(sorted(map(repr, {place}))) + '}}'"
    if isinstance(value, dict) and len(value) > 1:
        return f"dict(sorted({place}.items(), key=lambda item: repr(item[0])))"
    return f"repr({place})" if type(value) is str else place


def prints_whole(value: Any) -> bool:
    """Whether Python prints each of its parts as the page does."""
    parts = value.values() if isinstance(value, dict) else value
    return not isinstance(value, dict | list | tuple | frozenset) or all(
        prints_whole(part)
        and not isinstance(part, Instance | Other)
        and not (isinstance(part, dict | frozenset) and len(part) > 1)
        for part in parts
    )


def list_reveal(wrong: WrongList, expected: Any, got: Any, fixed: Collection[str]) -> str:
    ours, theirs = (value_at(side, wrong.path) for side in (expected, got))
    if not isinstance(theirs, Instance) or not isinstance(ours, Instance):
        return ""
    is_real = _is_real((*wrong.path, *map(Attribute, theirs.attributes)), fixed)
    return wrong.reveal(list_code(path_text(LOOKED_AT, wrong.path), ours, theirs)) * is_real


def _of_object(place: str, value: Instance, fixed: Collection[str]) -> str:
    """Printed as it is, an object shows only its address."""
    if UNFIXED in value.attributes:
        return f"'a', type({place}).__name__"
    if is_series(value):
        return f"seen = {place}\nf'{value.kind}(items={{list(seen)}})'"
    names = shown_attributes(value)
    parts = ", ".join(f"{word}={{seen.{name}!r}}" for word, name in names.items())
    is_real = all(name in fixed for name in names.values())
    return f"seen = {place}\nf'{value.kind}({parts})'" * is_real


def _is_real(path: Path, fixed: Collection[str]) -> bool:
    return all(step in fixed for step in path if isinstance(step, Attribute))
