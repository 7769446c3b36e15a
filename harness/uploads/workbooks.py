"""The first sheet of an .xlsx file, as CSV text."""

import contextlib
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO

from harness.model.messages import InputError
from harness.uploads import limits

MAX_CELLS = 2_000_000
_MAX_UNPACKED, _MAX_FILLED = 32 * limits.MAX_SHEET_BYTES, 4 * limits.MAX_SHEET_BYTES
_PIECE = 1 << 20
# Only those that state their own place, as then the ones after them do too.
_BLANK_CELLS = re.compile(rb'<c r="[^>]*+(?<=/)>(?:<c r="[^>]*+(?<=/)>)*+|<c r="[^>]*+></c>')
_BLANK_ROW = re.compile(rb'<row r="[^>]*+(?:(?<=/)>|>\s*+</row>)')


def workbook_text(data: bytes, origin: str) -> str:
    try:
        # openpyxl warns of styles, which are not read, and prints some errors as it raises them.
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            return _as_csv(_without_blanks(data))
    except limits.TooLargeError:
        problem = 'is too large a spreadsheet. Save just the class\'s rows as "CSV UTF-8".'
    except Exception:  # It raises whatever its parts do.
        problem = 'is a spreadsheet that cannot be read. Save it again as .xlsx or "CSV UTF-8".'
    raise InputError(f"{origin} {problem}")


def _without_blanks(data: bytes) -> IO[bytes]:
    """Formatting whole columns can leave millions of empty cells, and openpyxl builds each one."""
    smaller = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as whole, zipfile.ZipFile(smaller, "w") as copy:
        if sum(member.file_size for member in whole.infolist()) > _MAX_UNPACKED:
            raise limits.TooLargeError
        for name in dict.fromkeys(whole.namelist()):
            with whole.open(name) as source, copy.open(name, "w") as target:
                for piece in _pieces(source):
                    if "worksheets/" in name:
                        piece = _BLANK_ROW.sub(b"", _BLANK_CELLS.sub(b"", piece))
                    target.write(piece)
                    if smaller.tell() > _MAX_FILLED:
                        raise limits.TooLargeError
    return smaller


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    """Cut between rows, where there are any."""
    rest = b""
    while more := file.read(_PIECE):
        start = more.rfind(b"<row ")
        start = len(more) if start < 0 else start
        yield rest + more[:start]
        rest = more[start:]
    yield rest


def _as_csv(file: IO[bytes]) -> str:
    import openpyxl

    sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[0]
    sheet.reset_dimensions()
    text, room = io.StringIO(), MAX_CELLS
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet.iter_rows(values_only=True):
        if (room := room - len(row) - 1) < 0:
            raise limits.TooLargeError
        writer.writerow(row)
    return text.getvalue()
