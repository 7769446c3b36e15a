"""Values of no other kind, by their content: their buffer, or else what `copy` would copy.

Never by their `repr`, which may leave out anything. One that offers neither cannot be compared.
"""

import copyreg
from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any

from harness.values.kind import MAX_VALUES, Kind, Matching, Snapshot, Taker, Thawer
from harness.values.kinds.descriptions import Other
from harness.values.kinds.objects import Instance

INCOMPARABLE = "incomparable"
_PICKLE_PROTOCOL = 4


class Incomparable(Other):
    """It is the same as nothing, not even itself. A reference that gives one is refused."""


class Unknown(Kind):
    types = (Incomparable,)
    tags = (INCOMPARABLE,)

    def claims(self, value: Any) -> bool:
        return True

    def take(self, value: Any, taker: Taker) -> Snapshot:
        name = type(value).__name__
        if (items := _buffered(value, taker)) is not None:
            return taker.take(Instance(name, {"items": items}))
        try:
            attributes = _copied(value)
        except Exception:
            return {INCOMPARABLE: name}
        # One that is hashed by its content cannot change, so sharing it is the same as copying it.
        if isinstance(value, Hashable) and type(value).__hash__ is not object.__hash__:
            return taker.take(Instance(name, attributes))
        return taker.link(value, name, attributes)

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Incomparable:
        return Incomparable(f"a {body}")

    def same(self, expected: Any, got: Any, matching: Matching) -> bool:
        return False

    def show(self, value: Incomparable, show_part: Callable[[Any], str], depth: int) -> str:
        return value.text


def _buffered(value: Any, taker: Taker) -> Any:
    try:
        view = memoryview(value)
    except (TypeError, ValueError, BufferError):
        return None
    with view:
        if "O" in view.format:  # Addresses of objects, and not their content.
            return None
        if view.nbytes > MAX_VALUES * view.itemsize:
            taker.spend(view.nbytes)
        try:
            return view.tolist()
        except NotImplementedError:  # A format that Python cannot unpack.
            return [view.format, view.shape, view.tobytes()]


def _copied(value: Any) -> dict[str, Any]:
    """The parts from which Python would make it again, named as attributes."""
    reducer: Any = copyreg.dispatch_table.get(type(value))
    recipe = reducer(value) if reducer else value.__reduce_ex__(_PICKLE_PROTOCOL)
    if isinstance(recipe, str):  # There is only one, as of `Ellipsis`.
        return {"name": recipe}
    padded: list[Any] = [*recipe, None, None, None]
    _, arguments, state, items, pairs = padded[:5]
    parts = {
        "arguments": [argument for argument in arguments if argument is not type(value)],
        "items": list(islice(items or (), MAX_VALUES)),
        "pairs": list(islice(pairs or (), MAX_VALUES)),
    }
    attributes: dict[str, Any] = {name: part for name, part in parts.items() if part}
    named = _named_state(state)
    if named is None or named.keys() & attributes.keys():
        return attributes | {"state": state}
    return attributes | dict(sorted(named.items()))


def _named_state(state: Any) -> dict[str, Any] | None:
    """The usual state is the object's dictionary, or that and one of its slots."""
    halves = state if type(state) is tuple and len(state) == 2 else (state,)
    if not all(half is None or type(half) is dict for half in halves):
        return None
    named = {name: held for half in halves for name, held in (half or {}).items()}
    is_whole = len(named) == sum(len(half or ()) for half in halves)
    return named if is_whole and all(type(name) is str for name in named) else None
