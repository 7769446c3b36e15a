"""numpy's and pandas' values. Arrays, Series and DataFrames are their shape, labels and values.

They are known by their types' names, so that neither package is imported for this.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer

ARRAY, SERIES, FRAME = "array", "Series", "DataFrame"
CELLS_FOR_A_VALUE = 4  # So that a snapshot may hold four times as many cells as other values.
MAX_SHOWN = 12
_PLAIN = frozenset({int, str, type(None)})


@dataclass(frozen=True)
class Table:
    kind: str
    shape: tuple[int, ...]
    cells: list[Any]  # Row by row. Whatever is missing is None.
    rows: list[Any]  # The labels, of which an array has none.
    columns: list[Any]

    @property
    def width(self) -> int:
        return math.prod(self.shape[1:])

    def row_labels(self) -> list[Any]:
        return self.rows or list(range(self.shape[0]))

    def column_labels(self) -> list[Any]:
        places = product(*map(range, self.shape[1:]))
        return self.columns or [place[0] if len(place) == 1 else place for place in places]


class Tables(Kind):
    types = (Table,)
    tags = ("table",)
    abbreviates = True

    def claims(self, value: Any) -> bool:
        names = _names_of(value)
        is_missing = not names.isdisjoint(("pandas.NAType", "pandas.NaTType"))
        return is_missing or not names.isdisjoint(_CLAIMED)

    def take(self, value: Any, taker: Taker) -> Snapshot:
        names = _names_of(value)
        if names.isdisjoint(_TABLES) or not value.shape:
            return _scalar(value, taker)
        taker.spend(math.prod(value.shape) // CELLS_FOR_A_VALUE)
        kind = (
            FRAME if "pandas.DataFrame" in names else SERIES if "pandas.Series" in names else ARRAY
        )
        if kind == FRAME:
            columns = [_cells(value.iloc[:, at], taker) for at in range(value.shape[1])]
            cells = [cell for row in zip(*columns, strict=True) for cell in row]
        else:
            cells = _cells(value, taker)
        labels = [_cells(axis, taker) for axis in (value.axes if kind != ARRAY else ())]
        return {"table": [kind, list(value.shape), cells, *[*labels, [], []][:2]]}

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> Table:
        kind, shape, cells, rows, columns = body
        table = Table(
            str(kind),
            tuple(map(int, shape)),
            *(thawer.thaw(list(own)) for own in (cells, rows, columns)),
        )
        is_whole = shape and min(table.shape) >= 0 and math.prod(table.shape) == len(cells)
        is_labelled = len(rows) in (0, table.shape[0]) and len(columns) in (0, table.width)
        if not (
            is_whole and is_labelled and max(table.shape) < 10**6 and kind in (ARRAY, SERIES, FRAME)
        ):
            raise ValueError
        return table

    def same(self, expected: Table, got: Table, matching: Matching) -> bool:
        if (expected.kind, expected.shape) != (got.kind, got.shape):
            return False
        ours, theirs = ((*own.rows, *own.columns, *own.cells) for own in (expected, got))
        pairs = zip(ours, theirs, strict=False)
        matching.waiting += ((a, b) for a, b in pairs if type(a) is not type(b) or a != b)
        return len(ours) == len(theirs)

    def show(self, value: Table, show_part: Callable[[Any], str], depth: int) -> str:
        texts = ["NaN" if cell is None else show_part(cell) for cell in value.cells[:MAX_SHOWN]]
        if len(value.cells) > MAX_SHOWN or value.kind == FRAME or len(value.shape) > 2:
            return f"{'an' if value.kind == ARRAY else 'a'} {value.kind} of shape {value.shape}"
        if value.kind == SERIES:
            pairs = zip(map(show_part, value.rows), texts, strict=False)
            return f"Series({{{', '.join(f'{label}: {text}' for label, text in pairs)}}})"
        if value.shape[1:]:
            starts = range(0, len(texts), value.width or 1)
            texts = [f"[{', '.join(texts[at : at + value.width])}]" for at in starts]
        return f"array([{', '.join(texts)}])"


_TABLES = frozenset(
    {"numpy.ndarray", *(f"pandas.{name}" for name in (FRAME, SERIES, "Index", "ExtensionArray"))}
)
_CLAIMED = _TABLES | {
    *("numpy.generic", "pandas.Timestamp", "pandas.Timedelta", "pandas.Period", "pandas.Interval")
}


def _names_of(value: Any) -> set[str]:
    bases = type(value).__mro__
    return {f"{str(base.__module__).partition('.')[0]}.{base.__name__}" for base in bases}


def _cells(values: Any, taker: Taker) -> list[Snapshot]:
    dtype, is_numpys = str(values.dtype).lower(), "numpy.ndarray" in _names_of(values)
    flat = values.ravel().tolist() if is_numpys else values.tolist()
    if is_numpys and dtype.startswith(("datetime", "timedelta")):
        flat = list(values.ravel())
    elif is_numpys and flat and type(flat[0]) is list and "numpy.matrix" in _names_of(values):
        flat = flat[0]
    if dtype in ("float32", "float16"):
        return [
            {"narrow": _short(cell)} if type(cell) is float and cell == cell else None
            for cell in flat
        ]
    return [cell if type(cell) in _PLAIN else _cell(cell, taker) for cell in flat]


def _cell(value: Any, taker: Taker) -> Snapshot:
    if isinstance(value, float):
        return float(value) if value == value else None
    if type(value) is bool:
        return {"bool": value}
    snapshot = taker.take(value)
    return None if type(snapshot) is float and snapshot != snapshot else snapshot


def _short(number: float) -> float:
    return float(f"{number:.8g}")


def _scalar(value: Any, taker: Taker) -> Snapshot:
    names = _names_of(value)
    if not names.isdisjoint(("pandas.NAType", "pandas.NaTType")):
        return math.nan
    if "numpy.ndarray" in names:
        return taker.take(value[()]) if value.dtype.kind == "O" else _scalar(value[()], taker)
    if "numpy.datetime64" in names:
        return taker.take(value.astype("datetime64[us]").item())
    if "numpy.timedelta64" in names:
        return taker.take(value.astype("timedelta64[us]").item())
    if "numpy.generic" in names:
        plain = value.item()
        is_narrow = value.dtype.kind == "f" and value.dtype.itemsize < 8
        plain = float(plain) if value.dtype.kind == "f" else plain
        return {"narrow": _short(plain)} if is_narrow else taker.take(plain)
    if "pandas.Interval" in names:  # Whether its ends are whole numbers or floats is free.
        return {"other": re.sub(r"\.0\b", "", repr(value))}
    if "pandas.Timestamp" in names:
        return taker.take(value.to_pydatetime(warn=False))
    return (
        taker.take(value.to_pytimedelta())
        if "pandas.Timedelta" in names
        else {"other": repr(value)}
    )
