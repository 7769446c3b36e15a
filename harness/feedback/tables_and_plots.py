"""The words for two arrays, frames, figures or images that differ."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from harness.model.messages import clipped, counted, listed
from harness.model.result import Finding
from harness.values.display import show
from harness.values.equality import same
from harness.values.kinds.pictures import IMAGE, Figures, Plot, unmatched
from harness.values.kinds.tables import ARRAY, Table
from harness.values.plotted import LABELS, NAME, comparable

ROWS_ROUND, COLUMNS_SHOWN, CELL_WIDTH = 1, 4, 14


def difference_inside(expected: object, got: object, tolerance: float) -> Finding | None:
    """Its message follows the sentence that says what was wrong. None for other kinds of value."""
    if isinstance(expected, Table) and isinstance(got, Table):
        return _table_difference(expected, got, tolerance)
    if isinstance(expected, Plot) and isinstance(got, Plot):
        return _plot_difference(expected, got, tolerance)
    if isinstance(expected, Figures) and isinstance(got, Figures):
        return _figures_difference(expected, got, tolerance)
    return None


def _table_difference(expected: Table, got: Table, tolerance: float) -> Finding:
    if expected.kind != got.kind:
        message = f"It is {_a(got.kind)}, and should be {_a(expected.kind)}."
        return Finding(message, kind=f"{_a(got.kind)} instead of {_a(expected.kind)}")
    if (at := _first(expected.columns, got.columns, tolerance)) is not None:
        return _wrong_labels("columns", expected.columns, got.columns, at)
    if expected.shape != got.shape:
        shapes = [_shape(table) for table in (expected, got)]
        tables = _both(expected, got, _first_row(expected, got, tolerance), 0)
        return Finding(
            "It has the wrong shape.",
            kind="a wrong shape",
            expected=shapes[0],
            got=shapes[1],
            diff=tables,
        )
    if (at := _first(expected.rows, got.rows, tolerance)) is not None:
        found = _wrong_labels("row labels", expected.rows, got.rows, at)
        return Finding(
            found.message, kind=found.kind, diff=_both(expected, got, at, 0), hint=found.hint
        )
    row, column = divmod(_first(expected.cells, got.cells, tolerance) or 0, expected.width or 1)
    word = "row" if expected.shape[1:] or expected.rows else "index"
    place = f"{word} {show(expected.row_labels()[row])}"
    place += f", column {show(expected.column_labels()[column])}" if expected.shape[1:] else ""
    ours, theirs = (_text(table.cells[row * table.width + column]) for table in (expected, got))
    return Finding(
        f"The first difference is at {place}.",
        kind="a wrong value in a table",
        expected=ours,
        got=theirs,
        diff=_both(expected, got, row, column),
    )


def _a(kind: str) -> str:
    return f"{'an' if kind == ARRAY else 'a'} {kind}"


def _shape(table: Table) -> str:
    if table.kind == ARRAY:
        return f"shape {table.shape}"
    return " and ".join(map(counted, table.shape, ("row", "column")))


def _first(ours: Sequence[Any], theirs: Sequence[Any], tolerance: float) -> int | None:
    pairs = enumerate(zip(ours, theirs, strict=False))
    wrong = (at for at, (due, given) in pairs if not same(due, given, tolerance))
    return next(wrong, None if len(ours) == len(theirs) else min(len(ours), len(theirs)))


def _first_row(expected: Table, got: Table, tolerance: float) -> int:
    return (_first(expected.cells, got.cells, tolerance) or 0) // (expected.width or 1)


def _wrong_labels(what: str, ours: list[Any], theirs: list[Any], at: int) -> Finding:
    is_shuffled = sorted(map(show, ours)) == sorted(map(show, theirs))
    message = f"Its {what} are {'in the wrong order' if is_shuffled else 'not the right ones'}."
    start = max(0, at - 3)
    expected, got = (
        "..., " * bool(start) + listed(list(map(show, own[start:]))) for own in (ours, theirs)
    )
    return Finding(message, kind=f"wrong {what}", expected=expected or "none", got=got or "none")


def _text(cell: Any) -> str:
    return "NaN" if cell is None else show(cell)


def _both(expected: Table, got: Table, row: int, column: int) -> tuple[str, ...]:
    """The rows and columns round a place, as lines of a diff."""
    first, left = max(0, row - ROWS_ROUND), max(0, column - COLUMNS_SHOWN + 1)
    rows: list[tuple[str, list[str]]] = []
    for sign, table in (("-", expected), ("+", got)):
        width, labels = table.width, table.row_labels()
        places = range(left, min(width, left + COLUMNS_SHOWN))
        if table.shape[1:]:
            rows.append(("@", ["", *(str(table.column_labels()[at]) for at in places)]))
        for at in range(first, min(len(labels), row + ROWS_ROUND + 1)):
            cells = (table.cells[at * width + own] for own in places)
            texts = [f"{cell:.10g}" if isinstance(cell, float) else _text(cell) for cell in cells]
            rows.append((sign, [show(labels[at]).strip("'"), *texts]))
    texts_by_row = [[clipped(text, CELL_WIDTH) for text in texts] for _, texts in rows]
    widths = [
        max((len(own[at]) for own in texts_by_row if own[at:]), default=0)
        for at in range(COLUMNS_SHOWN + 1)
    ]
    return tuple(
        f"{sign} {'  '.join(map(str.rjust, texts, widths))}"
        for (sign, _), texts in zip(rows, texts_by_row, strict=True)
    )


def _figures_difference(expected: Figures, got: Figures, tolerance: float) -> Finding:
    missing, spare = unmatched(expected, got, lambda ours, theirs: same(ours, theirs, tolerance))
    if not missing or not spare:
        message = "The number of figures differs."
        return Finding(message, kind="a figure is missing", expected=show(expected), got=show(got))
    nearest = max(reversed(spare), key=lambda figure: len(_traits(figure) & _traits(missing[0])))
    found = _plot_difference(missing[0], nearest, tolerance)
    number = next(at for at, figure in enumerate(got, 1) if figure is nearest)
    lead = f"The nearest to it is figure {number} of your {len(got)}. " if got[1:] else ""
    return replace(found, message=lead + found.message)


def _traits(figure: Plot) -> set[str]:
    series = [own for part in figure.parts for own in part.get("series", ())]
    labels = [f"{key} {part.get(key)}" for part in figure.parts for key in LABELS]
    return {*labels, *(str(trait) for own in series for trait in own[:3])}


def _plot_difference(expected: Plot, got: Plot, tolerance: float) -> Finding:
    message, ours, theirs = _what_differs(expected, got, tolerance)
    images = (expected.picture, got.picture) if expected.picture and got.picture else ()
    return Finding(
        message, kind=f"a wrong {expected.kind}", expected=ours, got=theirs, images=images
    )


def _what_differs(expected: Plot, got: Plot, tolerance: float) -> tuple[str, str, str]:
    if expected.kind != got.kind:
        return "It is the wrong kind of picture.", show(expected), show(got)
    if expected.kind == IMAGE:
        sizes = [" by ".join(map(str, own.parts[0]["size"])) + " pixels" for own in (expected, got)]
        if sizes[0] == sizes[1]:
            return "The image has the right size, but its pixels differ.", "", ""
        return "The image has the wrong size.", sizes[0], sizes[1]
    if len(expected.parts) != len(got.parts):
        return "It has the wrong number of plots.", str(len(expected.parts)), str(len(got.parts))
    for number, (ours, theirs) in enumerate(zip(expected.parts, got.parts, strict=True), 1):
        whose = f"Plot {number}'s" if expected.parts[1:] else "Its"
        if wrong := _wrong_series(whose, ours["series"], theirs["series"], tolerance):
            return wrong
        for label in (label for label in LABELS if ours[label] and ours[label] != theirs[label]):
            return (
                f"{whose} {label} is not right.",
                show(ours[label]),
                show(theirs[label]) if theirs[label] else "none",
            )
    return "", "", ""


def _wrong_series(
    whose: str, ours: list[Any], theirs: list[Any], tolerance: float
) -> tuple[str, str, str] | None:
    summaries = [
        listed([f"{kind} ({len(y)} values)" for kind, _, y, _ in own]) or "nothing"
        for own in (ours, theirs)
    ]
    if summaries[0] != summaries[1] or len(ours) != len(theirs):
        return f"{whose} series are not the right ones.", summaries[0], summaries[1]
    for due, given in map(comparable, ours, theirs):
        points = [list(zip(x, y, strict=False)) if x else y for _, x, y, _ in (due, given)]
        if (at := _first(points[0], points[1], tolerance)) is not None:
            expected, got = (show(own[at]) if own[at:] else "nothing" for own in points)
            place = "" if due[0] == "points" else f", first at value {at + 1} of the {due[0]}"
            return f"{whose} data differs{place}.", expected, got
        for key in (key for key in due[3] if not same(due[3][key], given[3][key], tolerance)):
            message = f"{whose} {due[0]} have the wrong {key}."
            message = f"{whose} legend gives a series the wrong name." if key == NAME else message
            return message, show(due[3][key]), show(given[3][key]) if given[3][key] else "none"
    return None
