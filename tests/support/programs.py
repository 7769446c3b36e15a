"""Correct solutions as text, and small edits that turn them into other submissions."""

import ast
import textwrap
from dataclasses import dataclass, replace
from pathlib import Path

from harness.assignment.loader import load_assignment
from harness.model.result import Student
from harness.model.submission import Submission, SubmittedFile
from harness.solitaire.game import LIBRARY as LIBRARY
from harness.solitaire.game import PROGRAM as PROGRAM

ROOT = Path(__file__).parents[2]
SOLITAIRE = load_assignment()
TITLE, HANDOUT = SOLITAIRE.rubric.title, SOLITAIRE.handout
METHODS, PROVIDED = SOLITAIRE.interface.written, SOLITAIRE.interface.provided


@dataclass(frozen=True)
class Program:
    """The two files of a submission. `main` is None if assignment3.py is missing."""

    lib: str
    main: str | None

    @classmethod
    def at(cls, folder: Path) -> "Program":
        return cls(*((folder / name).read_text("utf-8") for name in (LIBRARY, PROGRAM)))

    def in_lib(self, old: str, new: str, count: int = -1) -> "Program":
        return replace(self, lib=_replaced(self.lib, old, new, count))

    def in_main(self, old: str, new: str) -> "Program":
        return replace(self, main=_replaced(self.main or "", old, new))

    def with_body(self, member: str, body: str) -> "Program":
        """Give a method, such as "CardList.pop", another body under the same docstring."""
        function, lines = find_function(self.lib, member), self.lib.split("\n")
        first = function.body[0]
        start = first.end_lineno if ast.get_docstring(function) else first.lineno - 1
        indent = lines[first.lineno - 1][: first.col_offset]
        lines[start : function.end_lineno] = [
            textwrap.indent(textwrap.dedent(body).strip(), indent)
        ]
        return replace(self, lib="\n".join(lines))

    def with_method(self, class_name: str, method: str) -> "Program":
        """Add a whole method to the end of a class."""
        last, lines = find_class(self.lib, class_name).body[-1], self.lib.split("\n")
        indent = lines[last.lineno - 1][: last.col_offset]
        lines.insert(
            last.end_lineno or 0, "\n" + textwrap.indent(textwrap.dedent(method).strip(), indent)
        )
        return replace(self, lib="\n".join(lines))

    def files(self, encoding: str = "utf-8") -> dict[str, bytes]:
        texts = {LIBRARY: self.lib, PROGRAM: self.main}
        return {name: text.encode(encoding) for name, text in texts.items() if text is not None}

    def submission(self, name: str = "student", encoding: str = "utf-8") -> Submission:
        files = {file: SubmittedFile(data, file) for file, data in self.files(encoding).items()}
        return Submission(Student(name, name), files)

    def write(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in self.files().items():
            (folder / name).write_bytes(data)
        return folder


def find_class(text: str, name: str) -> ast.ClassDef:
    return next(n for n in ast.parse(text).body if isinstance(n, ast.ClassDef) and n.name == name)


def find_function(text: str, member: str) -> ast.FunctionDef:
    class_name, name = member.split(".")
    members = find_class(text, class_name).body
    return next(n for n in members if isinstance(n, ast.FunctionDef) and n.name == name)


def _replaced(text: str, old: str, new: str, count: int = -1) -> str:
    if old not in text:
        raise ValueError(f"not in the program: {old}")
    return text.replace(old, new, count)


REFERENCE = Program.at(ROOT / "reference")
CORRECT = {
    folder.name: Program.at(folder) for folder in sorted((ROOT / "tests/samples/correct").iterdir())
}
