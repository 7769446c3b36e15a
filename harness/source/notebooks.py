"""A notebook as one Python file. Each cell follows a line with its number, and keeps its lines."""

import ast
import contextlib
import json
import re
import warnings
from functools import lru_cache
from typing import Any

from harness.model.required_interface import CELL_MARK
from harness.source.code_text import indent_of
from harness.source.syntax_errors import COMPILE_ERRORS

NOTEBOOK = ".ipynb"
OF_NOTEBOOKS = ("IPython", "google")  # A worker stands in for these, and for `google.colab`.
_RUNNING_MAGICS = ("time", "capture", "prun")  # Their Python runs as if they were not there.
# IPython takes a third of a second to import, so it is asked only about a cell with such a line.
_MAY_BE_SPECIAL = re.compile(r"(?m)^\s*[%!?]|\?\s*$|=\s*[%!]|^>>> |\A\s*\n?[ \t]+\S")
# IPython reads the whole cell again for each mark that starts a line, and is slow on long lines.
MAX_TRANSFORMING, MAX_WIDTH = 100_000, 400
_MARKS = re.compile(r"^[\s%!?,;/]*|=\s*[%!]|\?$")
_AUTOMATIC = re.compile(r"(?m)^(?=(?:pip3?|conda) +\w+ |(?:ls|pwd) *$|cd +[\w./~\"'])")


@lru_cache(maxsize=8)
def notebook_code(text: str) -> str:
    """Raises ValueError if it is no notebook."""
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    except (LookupError, TypeError, RecursionError):
        raise ValueError from None
    texts = (
        _as_python(source) if kind == "code" else _commented(source)
        for kind, source in (
            (kind, source.replace("\r\n", "\n").rstrip()) for kind, source in cells
        )
    )
    # A cell's own comment must not pass for the start of another.
    texts = (text.replace(CELL_MARK, "# % % [") for text in texts)
    texts = (text.replace("\0", "\ufffd") for text in texts)  # Or the file would look like UTF-16.
    return "".join(f"{CELL_MARK}{number}]\n{text}\n\n" for number, text in enumerate(texts, 1))


def _commented(text: str) -> str:
    return re.sub(r"(?m)^", "# ", text)


def _as_python(cell: str) -> str:
    cell = cell if "\n" in cell and _parses(cell) else _AUTOMATIC.sub("%", cell)
    if not _MAY_BE_SPECIAL.search(cell) or _parses(cell):
        return cell
    from IPython.core.inputtransformer2 import TransformerManager

    start = re.match(r"(?:[ \t]*\n)*", cell)
    blank, rest = cell[: start.end() if start else 0], cell[start.end() if start else 0 :]
    if magic := re.match(r"\s*%%(\w*).*\n?", rest):
        body = rest[magic.end() :]
        inner = _as_python(body) if magic[1] in _RUNNING_MAGICS else _commented(body)
        return f"{blank}# {magic[0].strip()}\n{inner}"
    if _is_slow_to_transform(rest):
        return re.sub(r"(?m)^([ \t]*)(?=[%!])", r"\1pass  # ", cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            lines = TransformerManager().transform_cell(rest).split("\n")[:-1]  # type: ignore[no-untyped-call]
    except Exception:  # It is then for Python to say what is wrong.
        return cell
    given = rest.split("\n")
    originals = given if len(given) == len(lines) else [""] * len(lines)
    return blank + "\n".join(map(_without_ipython, lines, originals))


def _is_slow_to_transform(cell: str) -> bool:
    lines = cell.splitlines()
    if max(map(len, lines), default=0) > MAX_WIDTH:
        return True
    marks = "".join(mark.strip() for line in lines for mark in _MARKS.findall(line))
    return len(marks) * len(cell) > MAX_TRANSFORMING


def _parses(cell: str) -> bool:
    with contextlib.suppress(*COMPILE_ERRORS), warnings.catch_warnings(action="ignore"):
        return bool(ast.parse(cell))
    return False


def _without_ipython(line: str, original: str) -> str:
    """The transformer has made a call of `get_ipython()` from each special line."""
    before, call, _ = line.partition("get_ipython().")
    if not call or call in original or not _parses(line.strip()):
        return line
    statement: Any = ast.parse(line.strip()).body[0]
    given = [
        getattr(node, "value", "") for node in getattr(getattr(statement, "value", 0), "args", ())
    ]
    if len(given) == 2 and given[0] in _RUNNING_MAGICS:
        return f"{before}{given[1]}"
    if before.strip():
        return f"{before}[]  # {original.strip()}"
    return f"{indent_of(line)}{'pass  ' * bool(before)}# {original.strip()}"
