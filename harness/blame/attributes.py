"""The attributes that a student has chosen: who keeps them up, and who relies on them."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from itertools import chain

from harness.edits.compiling import PlacedEdit
from harness.edits.vocabulary import assignments_in
from harness.model.required_interface import (
    RequiredInterface,
    Usage,
    helpers_of,
    mangled,
    usage_with_helpers,
)
from harness.model.source import CHANGERS, Scope, Source, descendants, last_name, lineage, usages_in


class Attributes:
    def __init__(
        self,
        interface: RequiredInterface,
        sources: Mapping[str, Source],
        functions: Mapping[str, str],
    ) -> None:
        """`functions` has each member's name in the student's text, or "" for a plain attribute."""
        self._interface, self._sources, self._functions = interface, sources, functions
        self.plain = {member for member, function in functions.items() if not function}
        self._usages = usages_in(sources.values())
        self.usage, self.kept_up_for = cache(self._usage), cache(self._kept_up_for)

    def _usage(self, member: str) -> Usage:
        if member in self.plain:
            return Usage(frozenset({member.rpartition(".")[2]}), returns_value=True)
        function = self._functions.get(member, member)
        return usage_with_helpers(function, self._usages, self._functions.values())

    def written_in(self, classes: Collection[str]) -> list[str]:
        """The attributes that these classes and their bases use on `self`."""
        kin = {name for class_name in classes for name in self.lineage(class_name)}
        scopes = [
            scope
            for source in self._sources.values()
            for scope in source.scopes
            if scope.class_name in kin
        ]
        shared = {name for source in self._sources.values() for name in source.class_variables}
        others = {
            mangled(scope.function.name, scope.class_name) for scope in scopes if scope.function
        }
        others |= {name for name in shared if name.isupper()}
        others.update(
            member.rpartition(".")[2]
            for member in self._interface.members
            if member not in self.plain
        )
        names = (
            mangled(node.attr, scope.class_name)
            for scope in scopes
            for node in scope.find(ast.Attribute)
            if last_name(node.value) == "self" and not node.attr.endswith("__")
        )
        return [name for name in dict.fromkeys(names) if name not in others]

    def lineage(self, name: str) -> list[str]:
        """A class of the student's, and its bases."""
        classes = [
            node for source in self._sources.values() for _, node in source.find(ast.ClassDef)
        ]
        return lineage(name, classes)

    def relies_on(self, subject: str, other_class: str) -> bool:
        """Whether the subject's class reads what the other sets."""
        if subject not in self._interface.members:
            return False
        read = self._of_class(subject.partition(".")[0]).names - self._interface.fixed
        return bool(read & self._of_class(other_class).stores)

    def _of_class(self, name: str) -> Usage:
        own = [
            self.usage(function) for function in self._usages if function.partition(".")[0] == name
        ]
        return Usage().including(own)

    def tallies_read_by(self, member: str) -> frozenset[str]:
        """The counts and notes of the student's own, which another member may have left stale."""
        return self._consulted_by(member) & (self._tallies | self.kept_up_for(member))

    def _kept_up_for(self, member: str) -> frozenset[str]:
        """What it reads and others change, or a count that nothing changes but something should."""
        changes = (
            self.usage(member_name).stores
            for member_name in self._interface.members
            if member_name != member
        )
        constructors = (
            usage.stores
            for name, usage in self._usages.items()
            if name.endswith(".__init__") and name not in self._interface.members
        )
        variables = (source.class_variables for source in self._sources.values())
        places = Counter(chain(*changes, *constructors, *variables))
        stuck = self._counts - self.usage(member).stores
        return frozenset(
            attribute
            for attribute in self._consulted_by(member)
            if places[attribute] > 1 or attribute in stuck
        )

    def _consulted_by(self, member: str) -> frozenset[str]:
        """The student's own attributes that it reads for more than bringing them up to date."""
        if member in self.plain:
            return self.usage(member).names
        functions = helpers_of(
            self._functions.get(member, member), self._usages, self._functions.values()
        )
        read = (names for scope, names in self._consulted.items() if scope.name in functions)
        return frozenset[str]().union(*read) - self._interface.fixed

    def goes_round(self, placed: PlacedEdit, users: Collection[str], is_unlikely: bool) -> bool:
        """Whether an edit does without an attribute that others keep up, and that may be stale."""
        edit, scope, source, _ = placed
        if not scope.function:
            return False
        end = (scope.function.end_lineno or 0) + len(edit.lines) - edit.span
        text = " ".join(edit.applied(source.lines)[scope.function.lineno : end])
        named = {mangled(word, scope.class_name) for word in re.findall(r"\.(\w+)", text)}
        kept = set[str]().union(*map(self.kept_up_for, users)) & self._consulted[scope]
        others = [read for other, read in self._consulted.items() if other is not scope]
        # A far-fetched edit can work a count out afresh from the other attributes.
        added = named.intersection(self._tallies) - self._consulted[scope]
        is_reader = not any(self.usage(user).stores for user in users)
        is_recount = is_unlikely and is_reader and bool(added and kept & self._counts)
        return is_recount or bool((kept - named).difference(*others))

    @cached_property
    def _consulted(self) -> dict[Scope, set[str]]:
        return {
            scope: _consulted_in(scope)
            for source in self._sources.values()
            for scope in source.scopes
        }

    def changes_anything(self, member: str) -> bool:
        return bool(self.usage(member).stores) and not member.endswith(".__init__")

    @cached_property
    def _counts(self) -> frozenset[str]:
        return self._starting_at("0", "True", "False")

    @cached_property
    def _tallies(self) -> frozenset[str]:
        return self._counts | self._starting_at("[]", "{}")

    def _starting_at(self, *values: str) -> frozenset[str]:
        return frozenset(
            mangled(last_name(target), scope.class_name)
            for source in self._sources.values()
            for scope, node in source.find(ast.Assign)
            for target, value in assignments_in(node)
            if scope.class_name and isinstance(value, ast.Constant | ast.List | ast.Dict)
            if ast.unparse(value) in values and not last_name(target).isupper()
            if isinstance(target, ast.Attribute) or not scope.function
        )


def _consulted_in(scope: Scope) -> set[str]:
    updating: set[ast.AST] = set()
    for node in scope.find(ast.Assign):
        name = last_name(node.targets[0]) if isinstance(node.targets[0], ast.Attribute) else ""
        updating.update(part for part in descendants(node.value) if last_name(part) == name)
    for node in scope.find(ast.Expr):
        match node.value:
            case ast.Call(func=ast.Attribute(value=holder, attr=method)) if method in CHANGERS:
                updating.add(holder)
    return {
        mangled(node.attr, scope.class_name)
        for node in scope.find(ast.Attribute)
        if isinstance(node.ctx, ast.Load) and node not in updating
    }
