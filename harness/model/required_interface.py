"""What an assignment asks for, as read from its reference and starter. It holds no solution."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.values.kinds.objects import unmangled

PACKAGE_FILE = "/__init__.py"
CELL_MARK = "# %% ["  # In a notebook's text, each cell follows this, its number and "]".


class Member(NamedTuple):
    """A function, method or class constant that students write or are given: a unit of blame."""

    file: str
    parameters: tuple[str, ...] | None  # With `self`. None for a constant.
    provided: bool
    replaceable: bool  # Whether the reference's version works on a student's own objects.
    is_property: bool = False


class Usage(NamedTuple):
    """What one function mentions. Private names are mangled, as they are when it runs."""

    names: frozenset[str] = frozenset()  # Variables, and the attributes that it reads.
    stores: frozenset[str] = frozenset()  # Attributes that it assigns, or changes in place.
    returns_value: bool = False
    is_stub: bool = False
    raises: bool = False  # It has a `raise` or an `assert`.
    sets: frozenset[str] = frozenset()  # The attributes that it assigns on `self`.

    def including(self, others: Collection["Usage"]) -> "Usage":
        return self._replace(
            names=self.names.union(*(other.names for other in others)),
            stores=self.stores.union(*(other.stores for other in others)),
            sets=self.sets.union(*(other.sets for other in others)),
        )


@dataclass(frozen=True, eq=False)
class RequiredInterface:
    files: tuple[str, ...]  # Each comes after those that it imports.
    modules: tuple[str, ...]  # The files that get imported. The others are only run.
    programs: tuple[str, ...]
    members: Mapping[str, Member]  # As "function" or "Class.method".
    classes: Mapping[str, str]  # Those that students must have, with their files.
    attributes: Mapping[str, tuple[str, ...]]  # By class: those that the starter fixes, mangled.
    bases: Mapping[str, str]  # Of the starter's classes that inherit from one of its others.
    holds: Mapping[str, str]  # Fixed attributes' classes, with "[]" for a Python list of them.
    keywords: Mapping[str, tuple[str, ...]]  # Parameters of what the cases call by keyword.
    named_by_cases: frozenset[str]  # The reference's functions and classes that they mention.
    skeleton: tuple[str, ...]  # The starter's functions that are no member, such as begun tests.
    given_modules: tuple[str, ...]  # Those that the starter imports, and those in files/.
    shared_names: frozenset[str]  # The starter's globals, and the exceptions that cases await.
    calls: Mapping[str, tuple[str, ...]]  # By program: `input`, and the members that it calls.
    uploads: tuple[str, ...]  # What students hand in: `files` if they write those, and their tests.
    package_imports: tuple[str, ...]  # What its code imports of packages, by their whole names.
    rounds: bool  # Whether the reference rounds a float anywhere, by `round` or by a format.

    @cached_property
    def written(self) -> tuple[str, ...]:
        return tuple(name for name, member in self.members.items() if not member.provided)

    @cached_property
    def provided(self) -> tuple[str, ...]:
        return tuple(name for name, member in self.members.items() if member.provided)

    @cached_property
    def fixed(self) -> frozenset[str]:
        return frozenset(name for names in self.attributes.values() for name in names)

    def members_of(self, owner: str) -> list[str]:
        """A class's members, or a function by itself."""
        return [name for name in self.members if name.partition(".")[0] == owner]


def module_name(file: str) -> str:
    name = file.removesuffix(".py").removesuffix(".ipynb")
    return name.removesuffix("/__init__").replace("/", ".")


def with_parents(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def mangled(name: str, class_name: str) -> str:
    is_private = class_name and name.startswith("__") and not name.endswith("__")
    return f"_{class_name.lstrip('_')}{name}" if is_private else name


def bare_name(name: str) -> str:
    """A name without mangling, underscores or capitals."""
    return unmangled(name).replace("_", "").lower()


def helpers_of(function: str, usages: Mapping[str, Usage], members: Collection[str]) -> list[str]:
    """The function, then the helpers that it names, and theirs. No member is a helper."""
    found = [function] if function in usages else []
    helpers = {
        name: mangled(name.rpartition(".")[2], name.rpartition(".")[0])
        for name in usages
        if name not in members and name != function
    }
    for caller in found:
        names = usages[caller].names
        called = [name for name, spelling in helpers.items() if spelling in names]
        found += called
        for name in called:
            del helpers[name]
    return found


def usage_with_helpers(
    function: str, usages: Mapping[str, Usage], members: Collection[str]
) -> Usage:
    parts = [usages[name] for name in helpers_of(function, usages, members)]
    return usages.get(function, Usage()).including(parts)
