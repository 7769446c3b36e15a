"""Classes that differ from the starter's so that running them proves nothing. A person decides."""

import ast
from collections.abc import Mapping

from harness.model.flags import Flag
from harness.model.messages import listed
from harness.model.required_interface import RequiredInterface, bare_name
from harness.model.result import Finding
from harness.model.source import Source, is_stub, set_on_self
from harness.values.kinds.objects import unmangled


def find_broken_classes(
    interface: RequiredInterface, sources: Mapping[str, Source]
) -> dict[str, Finding]:
    """Slips that belong to no method, and would fail every one."""
    broken = {}
    for name, file in interface.classes.items():
        found = sources[file].find(ast.ClassDef) if file in sources else ()
        for node in (node for _, node in found if node.name == name):
            methods = {
                method.name: method for method in node.body if isinstance(method, ast.FunctionDef)
            }
            for method in () if "__init__" in methods else methods.values():
                if bare_name(method.name) == "init" and f"{name}.__init__" not in interface.members:
                    message = f"`{name}` has `{method.name}`, which Python never calls."
                    hint = "Spell it `__init__`, with two underscores on each side."
                    broken[name] = Finding(message, file, method.lineno, Flag.RENAMED, hint=hint)
            if name in interface.bases and not node.bases:
                line = f"class {name}({interface.bases[name]}):"
                message = f"The starter has `{line}`, and yours inherits from nothing."
                hint = "Copy that line back from the starter."
                broken[name] = Finding(message, file, node.lineno, Flag.RENAMED, hint=hint)
    return broken


def find_renaming(
    interface: RequiredInterface, sources: Mapping[str, Source]
) -> tuple[dict[str, dict[str, str]], list[Finding]]:
    """By class, the student's names for fixed attributes where they are plain; and the notes."""
    aliases: dict[str, dict[str, str]] = {}
    notes = []
    usages = [usage for source in sources.values() for usage in source.usages.values()]
    for name, fixed in interface.attributes.items():
        source = sources.get(interface.classes[name])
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
            "read it from there."
        )
        referral = "A person will look at whatever they cannot judge."
        hint = "Use the starter's names for its attributes."
        place = source.name, constructor.lineno
        notes.append(Finding(message, *place, Flag.RENAMED, hint=hint, referral=referral))
    return aliases, notes
