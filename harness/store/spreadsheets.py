"""Writing CSV in which nobody's text can become a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[-=+@]|[\t\r]")
_NUMBER_OR_DASH = re.compile(r"-|[-+]?\d+(?:[.,]\d+)?")


def guarded(cell: object) -> str:
    text = "" if cell is None else str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER_OR_DASH.fullmatch(text) else text


def to_csv(rows: Iterable[Iterable[object]], separator: str = ",", mark: bool = False) -> str:
    """Excel needs a byte order mark to read accents, and some programs trip on one."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    writer.writerows([guarded(x) if isinstance(x, str) else x for x in row] for row in rows)
    written = text.getvalue()
    return "\ufeff" * (mark or not written.isascii()) + written
