"""Respelling syntax that only a newer Python accepts, so that it can still be run."""

import ast
import copy
import re
import sys

from harness.model.source import SetAside, Source, is_bare_constant
from harness.source.code_text import masked
from harness.source.newer_f_strings import NewerFields

_PARAMETERS = r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]"
_GENERIC = re.compile(rf"(?m)^([ \t]*(def|async def|class)[ \t]+(\w+)){_PARAMETERS}(?=[ \t]*[(:])")
_ALIAS = re.compile(rf"(?m)^([ \t]*)type[ \t]+(\w+)[ \t]*(?:{_PARAMETERS})?[ \t]*=(?!=)")
_SEVERAL_KINDS = re.compile(r"(?m)^([ \t]*except[ \t]+)((?:[\w.]+, *)+(?:\w+\.)*[A-Z]\w+) *:")
_RESPELLINGS = (
    ((3, 12), _ALIAS, r"\1\2 = object if True else"),  # Its value is never worked out.
    ((3, 12), _GENERIC, r"\1"),
    ((3, 14), _SEVERAL_KINDS, r"\1(\2):"),
    ((3, 15), re.compile(r"(?m)^lazy[ \t]+(?=(?:import|from)\s)"), ""),
)
# What has no spelling here: template strings, unpacking in a comprehension, and any type
# parameters that are too involved for the patterns above.
_BEYOND_US = (
    ((3, 12), re.compile(r"^\s*(?:def|class|type)\s+\w+\[")),
    ((3, 14), re.compile(r"""(?:^|[\s(\[,=])(?:[tT][rR]?|[rR][tT])["']""")),
    ((3, 15), re.compile(r"[\[({]\s*\*+\w[^,]*\sfor\s")),
)


class Respelled:
    """`text` has the same lines, as this Python can read them."""

    def __init__(self, original: str) -> None:
        self._fields = NewerFields()
        self._type_names: set[str] = set()
        self._generic_classes: set[str] = set()
        text = self._fields.taken_out(original) if sys.version_info < (3, 12) else original
        for version, pattern, replacement in _RESPELLINGS:
            if sys.version_info < version and pattern.search(text):
                for match in [*pattern.finditer(masked(text))][::-1]:
                    self._note_parameters(match)
                    spelled = match.expand(replacement) + " \\\n" * match[0].count("\n")
                    text = text[: match.start()] + spelled + text[match.end() :]
        self.text = text

    def _note_parameters(self, match: re.Match[str]) -> None:
        if match.re is _GENERIC:
            self._type_names.update(re.findall(r"(?:^|,)\s*\**([^\W\d]\w*)", match[4]))
            self._generic_classes.update([match[3]] * (match[2] == "class"))

    def parse(self, kept: str, name: str) -> ast.Module:
        """`kept` is `text`, or what is left of it."""
        tree: ast.Module = self._fields.put_back(ast.parse(kept, name))
        return tree

    def runnable(self, tree: ast.Module) -> ast.Module:
        """With what type parameters provide: their names, and `Stack[int]`."""
        if not self._type_names:
            return tree
        tree = copy.deepcopy(tree)
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef) and node.name in self._generic_classes:
                node.body += _at(node.lineno, "__class_getitem__ = classmethod(lambda cls, _: cls)")
        for index, statement in enumerate(tree.body):
            if not is_bare_constant(statement) and getattr(statement, "module", "") != "__future__":
                names = (f"globals().setdefault({name!r}, object)" for name in self._type_names)
                tree.body[index:index] = _at(1, f"[{', '.join(sorted(names))}]")
                break
        return tree


def _at(line: int, statement: str) -> list[ast.stmt]:
    return ast.increment_lineno(ast.parse(statement), line - 1).body


def needs_newer_python(source: Source, slip: SetAside) -> bool:
    """Whether what was set aside may be no slip at all."""
    code = masked(source.code_at(slip.line))
    return any(
        sys.version_info < version and pattern.search(code) for version, pattern in _BEYOND_US
    )
