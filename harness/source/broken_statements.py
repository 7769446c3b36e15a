"""Finding the methods and statements that keep a file from compiling.

One slip can make Python misread everything after it, so its error line cannot be trusted. Instead
the file is cut at its methods and statements, and each piece is compiled by itself. No logic is
ever rewritten: a piece is kept whole or left out whole.
"""

import ast
import re
from collections import Counter
from dataclasses import dataclass, replace

from harness.model.source import SetAside
from harness.source.code_text import indent_of
from harness.source.step_counter import compile_counted
from harness.source.syntax_errors import COMPILE_ERRORS, reason_for

# Bounds the time spent on a file that is not Python at all.
MAX_COMPILED_CHARACTERS = 1_500_000
MAX_SLIPS = 60

_DEF = re.compile(r"\s*(?:async\s+)?def\s+(\w+)")
_METHOD = re.compile(r"\s*+(?:\w++\s++)?(\w++)\s*+\(\s*+self\s*[,)].*:|\s*+def\s++(\w++)\W*+self\b")
_CLASS = re.compile(r"\s*+[cC]lass\s++([A-Z_]\w*+)\s*+(\([\w\s,.]*+\))?\s*+(?:[:;(#].*)?$")
_MAIN_GUARD = re.compile(r"""if __name__ ?==? ?["']?__main__["']? ?[:;]?\s*""")
_CONTINUES = re.compile(r"\s*(?:[)\]}]|(?:else|elif|except|finally)\b)")
_CUT_SHORT = re.compile(r"unterminated triple|was never closed|unexpected EOF")


class HopelessError(Exception):
    """There are too many slips for the file to be a program with a few mistakes."""


@dataclass(frozen=True)
class Salvaged:
    text: str
    set_aside: tuple[SetAside, ...]


def salvage(text: str) -> Salvaged:
    return _Salvager(text).run()


class _Salvager:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._slips: list[SetAside] = []
        self._compiled_characters = 0
        self._class = ""
        self._member_indent = ""
        self._previous: tuple[int, int, str | None] = (0, 0, None)  # The last piece kept.

    def run(self) -> Salvaged:
        start = self._next_code(0)
        while start < len(self._lines):
            start = self._next_code(self._take(start))
            if len(self._slips) > MAX_SLIPS:
                raise HopelessError
        return Salvaged("\n".join(self._lines), tuple(self._slips))

    def _take(self, start: int) -> int:
        """Keep or set aside the piece that starts at a line, and return where it ends."""
        line = self._lines[start]
        header = _CLASS.match(line)
        if header and len(indent_of(line)) < max(1, len(self._member_indent)):
            return self._take_class_header(start, header)
        if _MAIN_GUARD.fullmatch(line):
            self._class = self._member_indent = ""  # It ends any class above it.
            if error := self._error_in(start, start + 1, "\n pass"):
                # Like a class's header, it holds no logic.
                self._slips.append(SetAside(start + 1, start + 1, start + 1, reason_for(error)))
                self._lines[start] = 'if __name__ == "__main__":'
        end = self._end_of_piece(start)
        if not indent_of(line) and not _METHOD.match(line) and not self._member_follows(end):
            self._class = self._member_indent = ""
        end, error = self._fit(start, end)
        name = self._function_name(start, end)
        if error is None:
            self._previous = (start, end, name)
        else:
            self._set_aside(start, end, name, error)
        return end

    def _take_class_header(self, start: int, header: re.Match[str]) -> int:
        self._class = self._member_indent = ""
        self._previous = (0, 0, None)
        if self._error_in(start, start + 1) is None:
            return start + 1
        error = self._error_in(start, start + 1, suffix="\n pass")
        self._class, self._member_indent = header[1], self._usual_def_indent(start + 1)
        if error:
            # A header holds no logic, and leaving it out would cost every method below it.
            is_capital = self._lines[start].lstrip().startswith("C")
            reason = "`class` needs a small c" if is_capital else reason_for(error)
            self._slips.append(SetAside(start + 1, start + 1, start + 1, reason))
            self._lines[start] = f"class {header[1]}{header[2] or ''}:"
        if not self._member_indent:
            if not error:
                reason = "nothing is indented under this `class`"
                self._slips.append(SetAside(start + 1, start + 1, start + 1, reason))
            self._lines[start] = f"class {header[1]}: pass"
            self._class = ""
        return start + 1

    def _fit(self, start: int, end: int) -> tuple[int, Exception | None]:
        """The end at which the piece compiles, or its first end and its error."""
        error = self._error_in(start, end)
        if error is None:
            return end, None
        continues_function = self._previous[2] and self._lines[start - 1].strip()
        if _message(error) == "unexpected indent" and not continues_function:
            cut = _line_of(error, start, end) - 1
            if cut > start and self._error_in(start, cut) is None:
                return cut, None
        longer, later_error = end, error
        # A string or bracket may hold lines that only look like the start of another piece.
        while longer < len(self._lines) and _CUT_SHORT.search(_message(later_error)):
            if "never closed" in _message(later_error) and _DEF.match(self._lines[longer]):
                break
            longer = self._end_of_piece(start, self._closing_line(longer, later_error))
            found = self._error_in(start, longer)
            if found is None:
                return longer, None
            later_error = found
        return end, error

    def _closing_line(self, first: int, error: Exception) -> int:
        if "triple" not in _message(error):
            return first
        lines = enumerate(self._lines[first:], first)
        return next((n for n, line in lines if '"""' in line or "'''" in line), len(self._lines))

    def _set_aside(self, start: int, end: int, name: str | None, error: Exception) -> None:
        slip = SetAside(_line_of(error, start, end), start + 1, end, reason_for(error), name)
        previous_start, previous_end, previous_name = self._previous
        follows_slip = self._slips and self._next_code(self._slips[-1].last_line) == start
        if name is None and follows_slip:
            # The rest of a broken piece is the same slip.
            slip = replace(self._slips.pop(), last_line=end)
        elif name is None and previous_name and self._belongs_above(start, previous_end, error):
            start = previous_start
            slip = replace(slip, first_line=start + 1, function=previous_name)
        self._slips.append(slip)
        self._lines[start:end] = [self._member_indent + "pass"] + [""] * (end - start - 1)

    def _belongs_above(self, start: int, previous_end: int, error: Exception) -> bool:
        """Whether a piece is really the badly indented end of the function before it."""
        misplaced = isinstance(error, IndentationError) or "outside" in _message(error)
        line = self._lines[start]
        inner = len(indent_of(line)) > len(self._member_indent) or re.search(r"self\b|return", line)
        touching = bool(self._lines[start - 1].strip())
        return misplaced and previous_end == start and (touching or bool(inner))

    def _error_in(self, start: int, end: int, suffix: str = "") -> Exception | None:
        text = "\n".join(self._lines[start:end]) + suffix
        self._compiled_characters += len(text) + 100
        if self._compiled_characters > MAX_COMPILED_CHARACTERS:
            raise HopelessError
        # Two lines go first either way. The second makes a wrongly indented member an error.
        text = (f"class _:\n{self._member_indent}pass\n" if self._class else "\n\n") + text + "\n"
        try:
            compile_counted(ast.parse(text), text, "piece")
        except COMPILE_ERRORS as error:
            return error
        if self._class and not indent_of(self._lines[start]):
            return IndentationError("this line is not indented, but it is inside a class")
        return None

    def _end_of_piece(self, start: int, after: int | None = None) -> int:
        opening = start
        while self._lines[opening].lstrip().startswith("@") and opening + 1 < len(self._lines):
            opening += 1
        width = _width(self._lines[start])
        is_method = bool(self._class and _DEF.match(self._lines[opening]))
        is_stray = self._class and not width and not self._lines[start].rstrip().endswith(":")
        end = self._next_code(max(opening, after or 0) + 1)
        while end < len(self._lines):
            line = self._lines[end]
            if _width(line) <= width and not _CONTINUES.match(line):
                break
            if self._class and _DEF.match(line) and _METHOD.match(line):
                if is_method or indent_of(line) == self._member_indent:
                    break
            elif is_stray and indent_of(line) == self._member_indent:
                break
            end = self._next_code(end + 1)
        return end

    def _member_follows(self, line_index: int) -> bool:
        return line_index < len(self._lines) and bool(indent_of(self._lines[line_index]))

    def _function_name(self, start: int, end: int) -> str | None:
        line = next(
            (line for line in self._lines[start:end] if not line.lstrip().startswith("@")), ""
        )
        match = _DEF.match(line) or (_METHOD.match(line) if self._class else None)
        if match is None:
            return None
        return f"{self._class}.{match[match.lastindex or 1]}".lstrip(".")

    def _usual_def_indent(self, start: int) -> str:
        first = self._next_code(start)
        if first == len(self._lines) or not indent_of(self._lines[first]):
            return ""
        indents: Counter[str] = Counter()
        for line in self._lines[start:]:
            if line.startswith("class "):
                break
            if indent_of(line) and _DEF.match(line) and _METHOD.match(line):
                indents[indent_of(line)] += 1
        return indents.most_common(1)[0][0] if indents else indent_of(self._lines[first])

    def _next_code(self, index: int) -> int:
        while index < len(self._lines) and self._lines[index].strip(" \t\f")[:1] in ("", "#"):
            index += 1
        return min(index, len(self._lines))


def _width(line: str) -> int:
    return len(indent_of(line).expandtabs())


def _message(error: Exception) -> str:
    return error.msg if isinstance(error, SyntaxError) else ""


def _line_of(error: Exception, start: int, end: int) -> int:
    """The error's line in the whole file."""
    within = (error.lineno or 3) - 2 if isinstance(error, SyntaxError) else 1
    return min(max(start + within, start + 1), end)
