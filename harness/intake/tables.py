"""Reading a CSV file, however a spreadsheet or an editor saved it."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness.model.errors import InputError
from harness.source.decode import decode_text

_SEPARATORS = (",", ";", "\t", "|", ":")
_MAX_ROWS_ABOVE_HEADER = 20
_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)", re.ASCII)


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

    def column(self, *names: str) -> int | None:
        labels = [label(cell) for cell in self.header]
        return next((labels.index(label(name)) for name in names if label(name) in labels), None)


def label(text: str) -> str:
    """A heading without the differences that retyping or re-saving makes."""
    return re.sub(r"[\W_]+", "", text.casefold())


def read_table(data: bytes, origin: str, is_header: Callable[[list[str]], bool]) -> Table | None:
    """None if no row near the top is a header. `is_header` is given the row's labels."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f'{origin} is a spreadsheet, not CSV. Save it again as "CSV UTF-8".')
    text = decode_text(data).replace("\0", "")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for _, cells in zip(range(_MAX_ROWS_ABOVE_HEADER), reader, strict=False):
            if is_header([label(cell) for cell in cells]):
                header = _trimmed([cell.strip() for cell in cells], 0)
                rows, line = [], reader.line_num + 1
                for cells in reader:
                    if any(cell.strip() for cell in cells):
                        rows.append(Row(line, _trimmed(cells, len(header))))
                    line = reader.line_num + 1
                return Table(header, rows, separator)
    return None


def _trimmed(cells: Sequence[str], width: int) -> list[str]:
    kept = [*cells, *[""] * (width - len(cells))]
    while len(kept) > width and not kept[-1].strip():
        kept.pop()
    return kept


def read_number(text: str) -> float | None:
    """With either decimal mark, and with or without a spreadsheet's guarding apostrophe."""
    text = text.strip().removeprefix("'").replace("−", "-").replace("–", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_id(text: str) -> str:
    """An id as it was before a spreadsheet took it for a number or a formula."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", re.sub(r'^="(.*)"$', r"\1", text.strip()))
