"""What keeps a whole upload from being judged by running it, and so goes to a person."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from harness.grading.missing_members import NO_CLASS, UNREAD, UNRUN
from harness.model.flags import Flag
from harness.model.messages import listed
from harness.model.outline import Outline, bare_name
from harness.model.result import CriterionResult, Finding
from harness.model.source import Source, is_stub, set_on_self
from harness.sandbox.worker.members import MISSING
from harness.values.kinds.objects import unmangled


class Unsound(NamedTuple):
    """What keeps the checks from reading this submission's objects."""

    has_renamed: bool
    classes: frozenset[str]
    undecorated: Mapping[str, Finding]  # Properties that were run as they were meant.


def find_unread(
    outline: Outline, sources: Mapping[str, Source], criteria: Sequence[CriterionResult]
) -> list[Finding]:
    """A low mark that we may have caused: much code is there, and little was run."""
    kinds = {
        criterion.id.removesuffix("()"): {f.kind for f in criterion.findings}
        for criterion in criteria
    }
    notes = []
    for file, source in sources.items():
        wanted = [name for name in outline.written if outline.members[name].file == file]
        unread = sum(bool(kinds.get(name, set()) & {UNREAD, UNRUN}) for name in wanted)
        unfound = sum(bool(kinds.get(name, set()) & {MISSING, NO_CLASS}) for name in wanted)
        known = {*outline.members, *outline.skeleton}
        others = sum(
            scope.name not in known or node is not scope.function
            for scope, node in (source.find(ast.FunctionDef) if unfound else ())
            if not is_stub(node)
        )
        lost, written = (
            len(re.findall(r"(?m)^[ \t]*[^#\s]", text))
            for text in (source.text_set_aside, source.text)
        )
        if 2 * unread > len(wanted) > 0 or 2 * lost > written:
            notes.append(_held(file, "could not be read or run"))
        elif 2 * (unread + min(unfound, others)) > len(wanted) > 0:
            notes.append(_held(file, "could not be read or run") if unread else unfound_note(file))
    return notes


def unfound_note(file: str) -> Finding:
    return _held(file, "could not be found under the handout's names")


def _held(file: str, why: str) -> Finding:
    message = f"Most of the code in {file} {why}. A person will look at it."
    return Finding(message, file, kind=Flag.UNREADABLE)


def find_broken_classes(outline: Outline, sources: Mapping[str, Source]) -> dict[str, Finding]:
    """Slips that belong to no method, and would fail every one."""
    broken = {}
    for name, file in outline.classes.items():
        found = sources[file].find(ast.ClassDef) if file in sources else ()
        for node in (node for _, node in found if node.name == name):
            methods = {
                method.name: method for method in node.body if isinstance(method, ast.FunctionDef)
            }
            for method in () if "__init__" in methods else methods.values():
                if bare_name(method.name) == "init" and f"{name}.__init__" not in outline.members:
                    message = f"`{name}` has `{method.name}`, which Python never calls."
                    hint = "Spell it `__init__`, with two underscores on each side."
                    broken[name] = Finding(message, file, method.lineno, Flag.RENAMED, hint=hint)
            if name in outline.bases and not node.bases:
                line = f"class {name}({outline.bases[name]}):"
                message = f"The starter has `{line}`, and yours inherits from nothing."
                hint = "Copy that line back from the starter."
                broken[name] = Finding(message, file, node.lineno, Flag.RENAMED, hint=hint)
    return broken


def find_renaming(
    outline: Outline, sources: Mapping[str, Source]
) -> tuple[dict[str, dict[str, str]], list[Finding]]:
    """By class, the student's names for fixed attributes where they are plain; and the notes."""
    aliases: dict[str, dict[str, str]] = {}
    notes = []
    usages = [usage for source in sources.values() for usage in source.usages.values()]
    for name, fixed in outline.attributes.items():
        source = sources.get(outline.classes[name])
        constructor = source.functions.get(f"{name}.__init__") if source else None
        if not source or not constructor or is_stub(constructor):
            continue
        held = set_on_self(source, f"{name}.__init__")
        own = [usage for key, usage in source.usages.items() if key.startswith(f"{name}.")]
        # A subclass's attributes are set by its base, so then any function may mention them.
        has_base = any(node.name == name and node.bases for _, node in source.find(ast.ClassDef))
        gone = [
            attribute
            for attribute in fixed
            if attribute not in held and f"{name}.{attribute}" not in source.functions
            if not any(
                attribute in use.names or attribute in use.stores
                for use in (usages if has_base else own)
            )
        ]
        if not gone:
            continue
        added = {bare_name(attribute): attribute for attribute in held if attribute not in fixed}
        pairs = {
            attribute: added.pop(bare_name(attribute))
            for attribute in gone
            if bare_name(attribute) in added
        }
        unpaired = [attribute for attribute in gone if attribute not in pairs]
        if len(unpaired) == len(added):
            pairs |= dict(zip(unpaired, added.values(), strict=True))
        aliases[name] = pairs
        names = listed([f"`{unmangled(attribute)}`" for attribute in gone])
        message = (
            f"The starter's `{name}` keeps its data in {names}, and yours does not. The checks "
            "read it from there, so a person will look at whatever they cannot judge."
        )
        hint = "Use the starter's names for its attributes."
        notes.append(Finding(message, source.name, constructor.lineno, Flag.RENAMED, hint=hint))
    return aliases, notes
