"""Reading a CSV file, however a spreadsheet or an editor saved it, and writing one."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from harness.model.messages import InputError, clipped
from harness.source.decode import decode
from harness.uploads.workbooks import workbook_text

_SEPARATORS = (",", ";", "\t", "|", ":")
_MAX_ROWS_ABOVE_HEADER = 20
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?", re.ASCII)
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[-=+@]|[\t\r]")
_NUMBER_OR_DASH = re.compile(r"-|[-+]?\d+(?:[.,]\d+)?")


@dataclass
class Row:
    line: int
    cells: list[str]  # At least as many as the header has.

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.cells[column].strip()


@dataclass
class Table:
    header: list[str]
    rows: list[Row]  # Without the empty ones.
    separator: str = ","
    above: list[Row] = field(default_factory=list)  # A title, or rows sorted above the header.
    warnings: list[str] = field(default_factory=list)

    def column(self, name: str) -> int | None:
        labels = [label(cell) for cell in self.header]
        return labels.index(label(name)) if label(name) in labels else None


def label(text: str) -> str:
    """A heading without the differences that retyping or re-saving makes."""
    return re.sub(r"[\W_]+", "", text.casefold())


def read_table(data: bytes, origin: str, is_header: Callable[[list[str]], bool]) -> Table | None:
    """None if no row near the top is a header. `is_header` is given the row's labels."""
    text, encoding = _text_of(data, origin)
    text = text.replace("\0", "")
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    lines = [f"{line}\n" for line in text.split("\n")]
    for separator in _SEPARATORS:
        top = islice(_rows(lines, separator), _MAX_ROWS_ABOVE_HEADER)
        if header := next((row for row in top if is_header(_labels(row))), None):
            table = _table(header, list(_rows(lines, separator, origin)), separator)
            if not encoding.startswith("utf"):
                table.warnings.append(_guessed(origin, encoding, [*table.rows, header]))
            return table
    return None


def _text_of(data: bytes, origin: str) -> tuple[str, str]:
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data, origin), "utf-8"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f'{origin} is an old spreadsheet. Save it again as "CSV UTF-8".')
    return decode(data)


def _guessed(origin: str, encoding: str, rows: list[Row]) -> str:
    """Only Unicode can be told for sure: the same bytes are Peña in Spain and Peńa in Poland."""
    sample = next((cell for row in rows for cell in row.cells if not cell.isascii()), "")
    return (
        f"{origin} does not say how its letters are encoded. It was read as {encoding}, which "
        f'gives "{clipped(guarded(sample.strip()), 40)}". If that is wrong, save your own copy as '
        '"CSV UTF-8", and give it again.'
    )


def _rows(lines: list[str], separator: str, checked_as: str = "") -> Iterator[Row]:
    reader, done = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for cells in reader:
        own = lines[done : reader.line_num]
        if checked_as and "".join(own[1:]).strip() and not _is_well_quoted(own, separator):
            raise InputError(
                f'{checked_as}, line {done + 1}, opens a quote (") and does not close it, which '
                "hides the rows below. Close that quote, or remove it."
            )
        if any(cell.strip() for cell in cells):
            yield Row(done + 1, cells)
        done = reader.line_num


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _table(header: Row, rows: list[Row], separator: str) -> Table:
    # Files that were joined end to end repeat their header.
    labels = _labels(header)
    rows = [row for row in rows if label(row[0]) != labels[0] or _labels(row) != labels]
    # A column that has notes but no heading is kept; one that has neither is dropped.
    used = max(len(_trimmed(row.cells, 0)) for row in (header, *rows))
    headings = [cell.strip() for cell in header.cells[:used]]
    rows = [Row(row.line, _trimmed(row.cells, len(headings))) for row in rows]
    above = [row for row in rows if row.line < header.line]
    return Table(headings, rows[len(above) :], separator, above)


def _labels(row: Row) -> list[str]:
    return [label(cell) for cell in _trimmed(row.cells, 0)]


def _trimmed(cells: Sequence[str], width: int) -> list[str]:
    kept = [*cells, *[""] * (width - len(cells))]
    while len(kept) > width and not kept[-1].strip():
        kept.pop()
    return kept


def read_number(text: str) -> float | None:
    """With either decimal mark, and with or without a spreadsheet's guarding apostrophe."""
    text = text.strip().removeprefix("'").replace("−", "-").replace("–", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_amount(text: str) -> float | None:
    """A number as an LMS writes it, with its thousands grouped: "1,000.00" or "1.000,00"."""
    grouped = re.fullmatch(r"\d{1,3}(?:([,. '\xa0\u202f])\d{3})+(?!\1)(?:[.,]\d\d?)?", text.strip())
    is_decimal = grouped and re.fullmatch(r"\d+\.\d{3}", grouped[0])
    return read_number(grouped[0].replace(grouped[1], "") if grouped and not is_decimal else text)


def read_id(text: str) -> str:
    """An id as it was before a spreadsheet took it for a number or a formula."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", re.sub(r'^="(.*)"$', r"\1", text.strip()))


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def guarded(cell: object) -> str:
    text = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], "" if cell is None else str(cell))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER_OR_DASH.fullmatch(text) else text


def to_csv(rows: Iterable[Iterable[object]], separator: str = ",", mark: bool | None = None) -> str:
    """Excel needs a byte order mark to read accents, so by default only they get one."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    writer.writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    written = text.getvalue()
    has_mark = not written.isascii() if mark is None else mark
    return f"\ufeff{written}" if has_mark else written
