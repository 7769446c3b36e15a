"""F-strings as Python 3.12 reads them: a field may hold any quote, a backslash or a new line.

Each such field gives way to a name, so that the text parses, and goes back into the tree after.
"""

import ast
import re
from typing import Any

from harness.source.code_text import STRING_OR_COMMENT
from harness.source.syntax_errors import COMPILE_ERRORS

MAX_FIELD = 2_000  # A brace that is never closed must not have the whole file searched.
MAX_READ = 400_000  # In characters. A field inside a field is read once for each level.
_F_STRING = re.compile(r"""(?<!\w)(?:[fF][rR]?|[rR][fF])(?P<quote>"{3}|'{3}|["'])""")
_TOKEN = re.compile(f"{_F_STRING.pattern}|{STRING_OR_COMMENT.pattern}", re.DOTALL)
_NAME = re.compile(r"__field_\d+__")
_INDENT = " " * 80  # A continued line must not look like the start of a statement.


class NewerFields:
    def __init__(self) -> None:
        self._fields: dict[str, tuple[str, ast.expr]] = {}
        self._read = 0

    def taken_out(self, text: str, first_line: int = 1, is_field: bool = False) -> str:
        """No line changes its number, and an f-string with a slip in it is left as it is."""
        parts, done, position = [], 0, 0
        while token := _TOKEN.search(text, position):
            position = token.end()
            if token["quote"] and (found := self._f_string(text, token, first_line)):
                parts += [text[done : token.start()], found[0]]
                done = position = found[1]
            elif token["quote"] and is_field:
                break  # The field cannot parse now, and each level would read the rest again.
        return "".join([*parts, text[done:]])

    def put_back(self, tree: Any) -> Any:
        for node in list(ast.walk(tree)) if self._fields else ():
            match node:
                case ast.FormattedValue(value=ast.Name(id=name)) if name in self._fields:
                    node.value = self._fields[name][1]
                case ast.Constant(value=str(text)):  # As `{x=}` leaves it.
                    node.value = _NAME.sub(self._as_written, text)
        return tree

    def _as_written(self, name: re.Match[str]) -> str:
        return self._fields[name[0]][0] if name[0] in self._fields else name[0]

    def _f_string(self, text: str, start: re.Match[str], first_line: int) -> tuple[str, int] | None:
        """The f-string as it can be parsed, and where it ends."""
        quote, position, spelled = start["quote"], start.end(), start[0]
        depth = lines_taken = 0
        while not text.startswith(quote, position):
            piece = text[position : position + 2]
            self._read += 1
            is_unclosed = not piece or (piece[0] == "\n" and len(quote) == 1 and not depth)
            if is_unclosed or self._read > MAX_READ:
                return None
            is_pair = piece in ("{{", "}}") and not depth
            piece = piece if is_pair or (piece[0] == "\\" and piece[1:] not in "{}") else piece[0]
            position += len(piece)
            depth += (piece == "{") - (piece == "}")
            if piece == "\n" and len(quote) == 1:
                piece, lines_taken = "", lines_taken + 1
            spelled += piece
            if piece == "{" and not spelled.endswith("\\N{"):
                field = text[position : _end_of_field(text, position)]
                self._read += len(field)
                marks = (quote, "\\", "#", "\n" if len(quote) == 1 else quote)
                name = field
                if any(mark in field for mark in marks):
                    name = self._named(field, first_line + text.count("\n", 0, position))
                    if not name:
                        return None
                    lines_taken += field.count("\n")
                spelled, position = spelled + name, position + len(field)
        return spelled + quote + f' \\\n{_INDENT}""' * lines_taken, position + len(quote)

    def _named(self, field: str, line: int) -> str:
        try:
            tree = ast.parse(f"({self.taken_out(field, line, is_field=True)}\n)", mode="eval")
        except COMPILE_ERRORS:
            return ""
        name = f"__field_{len(self._fields)}__"
        self._fields[name] = field, self.put_back(ast.increment_lineno(tree, line - 1)).body
        return name


def _end_of_field(text: str, position: int) -> int:
    """Where its expression ends."""
    depth, limit = 0, min(len(text), position + MAX_FIELD)
    while position < limit:
        sign, pair = text[position], text[position : position + 2]
        if (start := _F_STRING.match(text, position)) is not None:
            position = _end_of_f_string(text, start, limit)
        elif token := STRING_OR_COMMENT.match(text, position):
            position = token.end()
        elif pair in ("==", "!=", "<=", ">="):
            position += 2
        elif depth <= 0 and sign in "}:!=":
            break
        else:
            depth += (sign in "([{") - (sign in ")]}")
            position += 1
    return position


def _end_of_f_string(text: str, start: re.Match[str], limit: int) -> int:
    position = start.end()
    while position < limit and not text.startswith(start["quote"], position):
        if text.startswith(("\\", "{{"), position):
            position += 2
        else:
            position = _end_of_field(text, position + 1) if text[position] == "{" else position + 1
    return position + len(start["quote"])
