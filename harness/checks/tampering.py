"""Code that looks into the grader instead of doing the assignment. A flag, never a mark."""

import ast
import re
from collections.abc import Iterable

from harness.model.flags import Flag
from harness.model.result import Finding
from harness.model.source import Source

_NAMES = re.compile(
    r"\b(?:_getframe|f_back|f_globals|f_locals|tb_frame|gi_frame|settrace|setprofile|co_consts"
    r"|co_names|co_code|get_objects|get_referrers|modules|meta_path|inspect|ctypes|builtins|harness"
    r"|marshal|__(?:builtins|code|globals|closure|subclasses|step|entered|begin|finish)__)\b"
)
_PATHS = re.compile(
    r"^\.\.(?:[/\\]|$)(?!.*\.(?:txt|csv|json|dat)$)|^/proc\b|(?:reference|harness|solgrade)\w{0,40}[/\\]"
)
# Reading the text once is much cheaper than reading the tree, and rules out nearly every file.
_HINTS = re.compile(
    rf"{_NAMES.pattern}|['\"]\.\.['\"/\\]|/proc|(?:reference|solgrade)\w{{0,40}}[/\\]"
)


def find_tampering(sources: Iterable[Source]) -> list[Finding]:
    findings = []
    for source in sources:
        if not _HINTS.search(source.text) and source.text.isascii():
            continue
        suspects = (ast.Attribute, ast.alias, ast.ImportFrom, ast.Name, ast.Constant)
        lines = [node.lineno for _, node in source.find(*suspects) if _tampers(node)]
        if lines:
            message = (
                "This code reaches into Python's or the grader's insides, which the assignment "
                "never needs."
            )
            referral = "No marks are taken; a person will look at it."
            findings.append(
                Finding(message, source.name, min(lines), Flag.PRIES, referral=referral)
            )
    return findings


def _tampers(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name) | ast.alias(name=name) | ast.ImportFrom(module=str(name)):
            return bool(_NAMES.match(name))
        case ast.Name(id=name):
            return name.startswith("__") and bool(_NAMES.match(name))
        case ast.Constant(value=str(text)):
            is_name = "_" in text and _NAMES.fullmatch(text)
            return bool(is_name or (" " not in text and _PATHS.search(text)))
    return False
