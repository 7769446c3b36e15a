"""The attributes that a student has chosen: who keeps them up, and who relies on them."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from itertools import chain

from harness.edits.compiling import PlacedEdit
from harness.edits.vocabulary import assignments_in
from harness.model.outline import Outline, Usage, helpers_of, mangled, usage_with_helpers
from harness.model.source import CHANGERS, Scope, Source, descendants, last_name, usages_in


class Attributes:
    def __init__(
        self, outline: Outline, sources: Mapping[str, Source], plain: Collection[str]
    ) -> None:
        """`plain` are the properties that are plain attributes here."""
        self._outline, self._sources, self.plain = outline, sources, plain
        self._usages = usages_in(sources.values())
        self.usage, self.kept_up_for = cache(self._usage), cache(self._kept_up_for)

    def _usage(self, member: str) -> Usage:
        if member in self.plain:
            return Usage(frozenset({member.rpartition(".")[2]}), returns_value=True)
        return usage_with_helpers(member, self._usages, self._outline.members)

    def lineage(self, name: str) -> list[str]:
        """A class of the student's, and its bases."""
        classes = [node for one in self._sources.values() for _, node in one.find(ast.ClassDef)]
        names = [name]
        for known in names:
            bases = (last_name(base) for one in classes if one.name == known for base in one.bases)
            names += [base for base in bases if base not in names]
        return names

    def relies_on(self, subject: str, other_class: str) -> bool:
        """Whether the subject's class reads what the other sets."""
        if subject not in self._outline.members:
            return False
        read = self.of_class(subject.partition(".")[0]).names - self._outline.fixed
        return bool(read & self.of_class(other_class).stores)

    def of_class(self, name: str) -> Usage:
        own = [self.usage(one) for one in self._usages if one.partition(".")[0] == name]
        return Usage().including(own)

    def tallies_read_by(self, member: str, known: Collection[str] = ()) -> frozenset[str]:
        """The counts and notes of the student's own, which another member may have left stale."""
        read = self._consulted_by(member).difference(known)
        return read & (self._tallies | self.kept_up_for(member))

    def _kept_up_for(self, member: str) -> frozenset[str]:
        """What it reads and others change. One that is set in only one place is just set up."""
        changes = (self.usage(one).stores for one in self._outline.members if one != member)
        constructors = (
            usage.stores
            for name, usage in self._usages.items()
            if name.endswith(".__init__") and name not in self._outline.members
        )
        variables = (source.class_variables for source in self._sources.values())
        places = Counter(chain(*changes, *constructors, *variables))
        return frozenset(name for name in self._consulted_by(member) if places[name] > 1)

    def _consulted_by(self, member: str) -> frozenset[str]:
        """The student's own attributes that it reads for more than bringing them up to date."""
        if member in self.plain:
            return self.usage(member).names
        functions = helpers_of(member, self._usages, self._outline.members)
        read = (names for scope, names in self._consulted.items() if scope.name in functions)
        return frozenset[str]().union(*read) - self._outline.fixed

    def goes_round(self, placed: PlacedEdit, users: Collection[str]) -> bool:
        """Whether an edit leaves unread an attribute that others keep up. It may be stale."""
        edit, scope, source = placed
        if not scope.function or not edit.span:
            return False
        end = (scope.function.end_lineno or 0) + len(edit.lines) - edit.span
        words = re.findall(
            r"\w+", " ".join(edit.applied(source.lines)[scope.function.lineno : end])
        )
        kept = set[str]().union(*map(self.kept_up_for, users))
        kept &= self._consulted[scope] - {mangled(word, scope.class_name) for word in words}
        others = (read for other, read in self._consulted.items() if other is not scope)
        return bool(kept.difference(*others))

    @cached_property
    def _consulted(self) -> dict[Scope, set[str]]:
        return {x: _consulted_in(x) for source in self._sources.values() for x in source.scopes}

    def changes_anything(self, member: str) -> bool:
        return bool(self.usage(member).stores) and not member.endswith(".__init__")

    @cached_property
    def _tallies(self) -> frozenset[str]:
        return frozenset(
            mangled(last_name(target), scope.class_name)
            for source in self._sources.values()
            for scope, node in source.find(ast.Assign)
            for target, value in assignments_in(node)
            if scope.class_name and ast.unparse(value) in ("0", "True", "False", "[]", "{}")
            if isinstance(target, ast.Attribute) or not scope.function
        )


def _consulted_in(scope: Scope) -> set[str]:
    updating: set[ast.AST] = set()
    for node in scope.find(ast.Assign):
        name = last_name(node.targets[0]) if isinstance(node.targets[0], ast.Attribute) else ""
        updating.update(one for one in descendants(node.value) if last_name(one) == name)
    for node in scope.find(ast.Expr):
        match node.value:
            case ast.Call(func=ast.Attribute(value=holder, attr=method)) if method in CHANGERS:
                updating.add(holder)
    return {
        mangled(node.attr, scope.class_name)
        for node in scope.find(ast.Attribute)
        if isinstance(node.ctx, ast.Load) and node not in updating
    }
