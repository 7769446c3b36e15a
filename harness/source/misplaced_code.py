"""Slips that Python may accept, and that only the assignment's interface shows."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from harness.model.required_interface import RequiredInterface, module_name
from harness.model.source import Source, last_name
from harness.source.code_text import indent_of, masked
from harness.source.read import with_mend
from harness.source.scripts import bound_names

_METHOD = re.compile(r"[ \t]*def\s+(\w+)\s*\(\s*self\b")
_CLASS = re.compile(r"class\s+(\w+)")


def with_code_in_place(
    sources: Mapping[str, Source], interface: RequiredInterface, importable: Collection[str]
) -> dict[str, Source]:
    """`importable` are the modules that need no explaining."""
    seated = {name: _with_methods_seated(source, interface) for name, source in sources.items()}
    for name in seated:
        for module in interface.modules:
            if module != name and module in seated:
                seated[name] = _with_module_renamed(seated[name], seated[module], importable)
    return {name: _with_absent_imports(source, importable) for name, source in seated.items()}


def _with_absent_imports(source: Source, importable: Collection[str]) -> Source:
    """One under an `if` or a `try` may be optional."""
    bodies = (source.tree.body, *(function.body for function in source.functions.values()))
    imported = (
        (node.lineno, (getattr(node, "module", None) or alias.name).partition(".")[0])
        for body in bodies
        for node in body
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0)
        for alias in node.names
    )
    absent = {
        line_and_module
        for line_and_module in imported
        if line_and_module[1] not in importable
        and line_and_module[1] not in sys.stdlib_module_names
    }
    return replace(source, absent_imports=tuple(sorted(absent))) if absent else source


def _with_methods_seated(source: Source, interface: RequiredInterface) -> Source:
    """A `def` that is out of line leaves its class, and may take those below it along."""

    def lacking(reading: Source) -> set[str]:
        here = (name for name, member in interface.members.items() if member.file == source.name)
        return {
            name for name in here if interface.members[name].parameters
        } - reading.functions.keys()

    for owner in sorted({name.partition(".")[0] for name in lacking(source)}):
        text, line = _seated(source, owner)
        if line:
            reason = f"this `def` is not indented like the other methods of `{owner}`"
            mended = with_mend(source, text, reason, line)
            source = mended if lacking(mended) < lacking(source) else source
    return source


def _seated(source: Source, owner: str) -> tuple[str, int]:
    """The text with every method of the class in line, and the first line that was not."""
    lines, code = list(source.lines), masked(source.text).split("\n")
    classes = {i: match[1] for i, line in enumerate(code) if (match := _CLASS.match(line))}
    start = next((i for i, name in classes.items() if name == owner), len(code))
    end = next((i for i in classes if i > start), len(code))
    body = [i for i in range(start + 1, end) if code[i].strip() and code[i][0] != "\0"]
    if any(_CLASS.match(code[i].lstrip()) for i in body):
        return source.text, 0
    methods = {i: match[1] for i in body if (match := _METHOD.match(code[i]))}
    indents = Counter(filter(None, (indent_of(code[i]) for i in methods)))
    usual = max(indents, key=lambda indent: (indents[indent], -len(indent)), default="    ")
    usual = (body and indent_of(code[body[0]]) in indents and indent_of(code[body[0]])) or usual
    # One that is called by its bare name is a function, whatever its parameter is called.
    named = {node.id for _, node in source.find(ast.Name)}
    odd = [i for i, name in methods.items() if indent_of(code[i]) != usual and name not in named]
    for head in odd:
        lines[head] = usual + lines[head].lstrip()
        below = [i for i in body if i > head]
        inner = indent_of(code[below[0]]) if below else ""
        for i in below:
            if i in methods or not inner or not code[i].startswith(inner):
                break
            lines[i] = usual * 2 + lines[i][len(inner) :]
    return "\n".join(lines), odd[0] + 1 if odd else 0


def _with_module_renamed(source: Source, module: Source, importable: Collection[str]) -> Source:
    """An import of a module that is not there, for names that the student's own module has."""
    wanted = module_name(module.name)
    imports = [
        (node, alias, getattr(node, "module", None) or alias.name)
        for _, node in source.find(ast.Import, ast.ImportFrom)
        if not getattr(node, "level", 0)
        for alias in node.names
    ]
    unknown = [
        imported
        for imported in imports
        if imported[2].endswith(".py")
        or (
            imported[2].partition(".")[0] not in importable
            and imported[2].partition(".")[0] not in sys.stdlib_module_names
        )
    ]
    if not unknown or any(name == wanted for _, _, name in imports):
        return source
    offered = {name for statement in module.tree.body for name in bound_names(statement)}
    used = {last_name(node) for _, node in source.find(ast.Name, ast.Attribute)}
    lines, first = list(source.lines), (0, "")
    for node, alias, name in unknown:
        local = alias.asname or name.partition(".")[0]
        through = (
            attribute
            for _, attribute in source.find(ast.Attribute)
            if last_name(attribute.value) == local
        )
        taken = (
            {attribute.attr for attribute in through}
            if isinstance(node, ast.Import)
            else {alias.name}
        )
        if offered & (used if taken == {"*"} else taken):
            is_bare = isinstance(node, ast.Import) and not alias.asname and local != wanted
            spelling = f"{wanted} as {local}" if is_bare else wanted
            pattern = rf"(?<![\w.]){re.escape(name)}(?![\w.])"
            lines[node.lineno - 1] = re.sub(
                pattern, spelling, source.lines[node.lineno - 1], count=1
            )
            first = first if first[0] else (node.lineno, name)
    if lines == source.lines:
        return source
    reason = f"there is no module `{first[1]}`, and yours is called `{wanted}`"
    return with_mend(source, "\n".join(lines), reason, first[0])
