"""A Python file as the later steps see it."""

import ast
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class SetAside:
    """Lines that were left out so that the rest of the file could be graded."""

    line: int  # Where the slip is.
    first_line: int
    last_line: int
    reason: str  # For a beginner: "a colon is missing at the end of this line".
    function: str | None = None  # "Class.method" or "function"; None for a statement.


@dataclass(frozen=True)
class Source:
    name: str
    text: str  # As the student wrote it, with "\n" line ends.
    tree: ast.Module  # Compiles, keeps the line numbers of `text`, and lacks what is set aside.
    set_aside: tuple[SetAside, ...] = ()
    newer_syntax: tuple[int, ...] = ()  # Lines that only a newer Python accepts; still in `tree`.
    saving_note: str = ""  # Set when Python itself would refuse the file as it was saved.

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def code_at(self, line: int | None) -> str:
        """The student's own text of a line, or nothing if there is no such line."""
        return self.lines[line - 1].strip()[:200] if line and 0 < line <= len(self.lines) else ""

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """Top-level functions and methods, as "name" or "Class.name". The last definition wins."""
        found = {}
        for statement in self.tree.body:
            if isinstance(statement, ast.FunctionDef):
                found[statement.name] = statement
            elif isinstance(statement, ast.ClassDef):
                for member in statement.body:
                    if isinstance(member, ast.FunctionDef):
                        found[f"{statement.name}.{member.name}"] = member
        return found


def is_stub(function: ast.FunctionDef) -> bool:
    """Whether a function is still unwritten: nothing in its body does any work."""
    return all(map(_does_nothing, function.body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case (
            ast.Pass()
            | ast.Expr(value=ast.Constant())
            | ast.Return(value=None | ast.Constant(value=None))
            | ast.Raise(exc=ast.Name(id="NotImplementedError"))
            | ast.Raise(exc=ast.Call(func=ast.Name(id="NotImplementedError")))
        ):
            return True
    return False
