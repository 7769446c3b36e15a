"""Working out what an assignment asks for, from the text of its folder. Nothing is run."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping

from harness.assignment.folder import Folder
from harness.assignment.handles import exchanging_values
from harness.model.cases import CASES_FILE
from harness.model.messages import InputError, listed
from harness.model.required_interface import (
    PACKAGE_FILE,
    Member,
    RequiredInterface,
    helpers_of,
    mangled,
    module_name,
    usage_with_helpers,
)
from harness.model.rubric import BUILT_IN, PROVIDED_UNCHANGED, Rubric
from harness.model.source import (
    CHANGERS,
    Mend,
    SetAside,
    Source,
    descendants,
    is_bare_constant,
    is_property,
    is_stub,
    last_name,
    lineage,
    parameter_names,
    set_on_self,
    usages_in,
)
from harness.model.submission import Handout, RequiredFile
from harness.model.tests import TESTS_CATCH, TESTS_PASS
from harness.source.imports import files_imported, imported_among, imports_in
from harness.source.notebooks import NOTEBOOK, OF_NOTEBOOKS
from harness.source.provided_code import is_rewritten
from harness.source.read import read_source
from harness.source.scripts import bound_names

_ROUNDING = re.compile(r"\b(?:round|quantize)\(|[:%][^\s{}%]*\.[\d{*]")
# A worker has these, or stands in for them.
SUPPLIED = ("harness", "pytest", "gradescope_utils", "timeout_decorator", *OF_NOTEBOOKS)
_OF_ANY_FILE = [name for name in BUILT_IN["marks"] if name.startswith("style.")]


def sources_in(folder: Folder, part: str) -> dict[str, Source]:
    """Each file after those that it imports. One that does not parse is refused."""
    files = folder.python_in(part)
    ordered: dict[str, Source] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in files and file not in ordered and file not in importers:
            for other in files_imported(folder.tree(f"{part}/{file}"), file, files):
                if not (
                    other.endswith(PACKAGE_FILE) and file.startswith(other[: -len(PACKAGE_FILE)])
                ):
                    add(other, (*importers, file))
            ordered[file] = source = read_source(file, folder.code(f"{part}/{file}"))
            slips: tuple[Mend | SetAside, ...] = (*source.mends, *source.set_aside)
            for slip in slips:
                problem = f"{slip.reason}. Correct it, and try again."
                folder.refuse(f"{part}/{file}", slip.line, problem)

    for file in files:
        add(file, ())
    return ordered


def interface_of(folder: Folder, rubric: Rubric) -> RequiredInterface:
    reference, starter = sources_in(folder, "reference"), sources_in(folder, "starter")
    _check_file_names(folder, reference, starter.keys() - {rubric.options.tests})
    trees = [folder.tree(file) for file in (CASES_FILE, *folder.author_modules.values())]
    tests = list(map(folder.tree, folder.test_files))
    nodes = [node for tree in (trees[0], *tests) for node in descendants(tree)]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    texts.update(
        file for file in reference for path in folder.test_files if file in folder.text(path)
    )
    # What a test imports only as it runs is a program, which that import is meant to run.
    trees += [ast.Module(list(filter(_is_import, tree.body)), []) for tree in tests]
    by_cases = {file for tree in trees for file in files_imported(tree, "", reference)}
    own_tests = [rubric.options.tests] * bool({TESTS_PASS, TESTS_CATCH}.intersection(rubric.marks))
    if own_tests:
        reference.pop(rubric.options.tests, None)
        starter.pop(rubric.options.tests, None)
        by_cases.update(file for file, source in reference.items() if source.functions)
    imported = by_cases | imported_among(reference)
    packages = packages_imported(folder, reference)

    # Of two functions with one name, it is the one that the cases can reach.
    in_order = sorted(reference, key=by_cases.__contains__)
    homes = {name: file for file in in_order for name in reference[file].functions}
    marked = (name.removesuffix("()") for name in rubric.listed)
    written = {name: homes[name] for name in marked if name in homes}
    modules = [file for file in reference if file in imported or file in written.values()]
    provided = {
        name: file
        for file in modules
        if file in starter
        for name in _provided(starter[file], reference[file])
        if name not in written
    }
    if PROVIDED_UNCHANGED not in rubric.listed:
        # No rule would pay for a change to it, so it is part of the program, and is run as it is.
        usages = usages_in(reference.values())
        used = {name for member in written for name in helpers_of(member, usages, ())}
        used.update(last_name(node) for node in nodes)
        provided = {
            name: file
            for name, file in provided.items()
            if file not in texts or "." in name or name in used
        }
    attributes = {
        name: fixed
        for file, source in starter.items()
        for name in _classes(source)
        if (fixed := _fixed_attributes(name, source, reference[file]))
    }
    names = provided | written
    classes = {name.partition(".")[0]: file for name, file in names.items() if "." in name}
    classes |= {n: f for f, source in starter.items() for n in _classes(source) if n in attributes}
    signatures = {n: parameter_names(reference[file].functions[n]) for n, file in homes.items()}
    mentioned = {last_name(node) for node in nodes}
    shared = frozenset(_shared_names(reference, starter, mentioned))
    unfit = _needing_their_own_objects(reference, names, classes, attributes)
    unfit |= _needing_their_own_globals(reference, names, shared)
    for tree in (trees[0], *tests):
        unfit |= exchanging_values(tree, [name for name in names if "." not in name])
    keywords = {node.arg for node in descendants(trees[0]) if isinstance(node, ast.keyword)}
    written_files = [
        file
        for file, source in reference.items()
        if not (file.endswith(PACKAGE_FILE) and all(map(is_bare_constant, source.tree.body)))
    ]
    has_code = any(name != TESTS_CATCH and name not in _OF_ANY_FILE for name in rubric.marks)
    programs = tuple(
        file
        for file in reference
        if file in texts or file not in imported or (file in starter and runs_itself(starter[file]))
        if file in texts or not file.endswith((NOTEBOOK, PACKAGE_FILE))
    )
    return RequiredInterface(
        files=tuple(reference),
        modules=tuple(modules),
        programs=programs,
        members={
            name: Member(
                file,
                signatures.get(name),
                name in provided,
                name not in unfit,
                name in homes and is_property(reference[file].functions[name]),
            )
            for name, file in names.items()
        },
        classes=classes,
        attributes=attributes,
        bases={
            name: base.id
            for source in starter.values()
            for name, node in _classes(source).items()
            for base in node.bases
            if isinstance(base, ast.Name) and base.id in classes
        },
        holds={
            name: kind for source in starter.values() for name, kind in _holdings(source, classes)
        },
        keywords={
            name: parameters
            for name, parameters in signatures.items()
            if keywords.intersection(parameters)
            if name in names or name.removesuffix(".__init__") in classes
        },
        named_by_cases=frozenset(
            name
            for source in reference.values()
            for name in (*source.functions, *_classes(source))
            if name.rpartition(".")[2] in mentioned
        ),
        skeleton=tuple(
            n for source in starter.values() for n in source.functions if n not in names
        ),
        given_modules=(
            *(name for source in starter.values() for name in imports_in(source.tree)),
            *map(module_name, folder.python_in("files")),
            *(name.partition(".")[0] for name in packages),
        ),
        shared_names=shared,
        calls={file: _calls_in(reference[file], names) for file in programs},
        uploads=(*(written_files if has_code or not own_tests else ()), *own_tests),
        package_imports=packages,
        rounds=any(_ROUNDING.search(source.text) for source in reference.values()),
    )


def packages_imported(folder: Folder, reference: Mapping[str, Source]) -> tuple[str, ...]:
    """All that the assignment's code imports, but for its own and the standard library's."""
    paths = [CASES_FILE, *folder.author_modules.values(), *folder.test_files]
    paths = [path for path in paths if path in folder.files]
    trees = [*(source.tree for source in reference.values()), *map(folder.tree, paths)]
    own = {*sys.stdlib_module_names, *SUPPLIED}
    own.update(
        part for path in (*folder.files, *reference) for part in module_name(path).split(".")
    )
    names = (name for tree in trees for name in imports_in(tree, "own/file.py"))
    return tuple(sorted({name for name in names if name.partition(".")[0] not in {*own, "own"}}))


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.Try)


def runs_itself(source: Source) -> bool:
    """Whether it calls one of its own functions at its foot, with no guard."""
    return any(
        isinstance(statement, ast.Expr)
        and isinstance(statement.value, ast.Call)
        and last_name(statement.value.func) in source.functions
        for statement in source.tree.body
    )


def _calls_in(program: Source, members: Mapping[str, str]) -> tuple[str, ...]:
    others = {name.rpartition(".")[2] for name, file in members.items() if file != program.name}
    called = {last_name(node.func) for _, node in program.find(ast.Call)}
    return tuple(sorted(called & {*others, "input"}))


def _check_file_names(folder: Folder, reference: Mapping[str, Source], starter: set[str]) -> None:
    if not reference:
        raise InputError(
            f"{folder.place('reference')} has no .py file. Put the model answer there."
        )
    for file in reference:
        if file == CASES_FILE or module_name(file) in folder.author_modules:
            raise InputError(
                f"{folder.place(f'reference/{file}')} has the name of another of the assignment's "
                "files, so an import could mean either. Rename one of them."
            )
    for file in starter - reference.keys():
        raise InputError(
            f"{folder.place(f'starter/{file}')} is not one of the files that students upload "
            f"({listed(list(reference))}). Rename it or, if they only import it, move it to files/."
        )


def _classes(source: Source) -> dict[str, ast.ClassDef]:
    return {node.name: node for node in source.tree.body if isinstance(node, ast.ClassDef)}


def _provided(starter: Source, reference: Source) -> Iterator[str]:
    """What the starter has finished. A half-written function is not the same in the reference."""
    theirs = _classes(reference)
    for name, node in _classes(starter).items():
        body = theirs[name].body if name in theirs else []
        kept = [ast.dump(statement) for statement in body if isinstance(statement, ast.Assign)]
        for statement in node.body:
            if isinstance(statement, ast.Assign) and ast.dump(statement) in kept:
                yield from (f"{name}.{constant}" for constant in sorted(bound_names(statement)))
    for name, function in starter.functions.items():
        model = reference.functions.get(name)
        if model and not is_stub(function) and not is_rewritten(model, function):
            yield name


def _fixed_attributes(name: str, starter: Source, reference: Source) -> tuple[str, ...]:
    classes = _classes(starter)
    ancestors = [known for known in lineage(name, classes.values()) if known in classes]
    fixed: list[str] = []
    for ancestor in reversed(ancestors):
        if any("dataclass" in ast.unparse(mark) for mark in classes[ancestor].decorator_list):
            fields = (node for node in classes[ancestor].body if isinstance(node, ast.AnnAssign))
            fixed += [mangled(ast.unparse(field.target), ancestor) for field in fields]
        in_reference = set_on_self(reference, f"{ancestor}.")
        fixed += [
            name for name in set_on_self(starter, f"{ancestor}.__init__") if name in in_reference
        ]
    return tuple(dict.fromkeys(fixed)) if name in _classes(reference) else ()


def _needing_their_own_objects(
    reference: Mapping[str, Source],
    members: Mapping[str, str],
    classes: Mapping[str, str],
    attributes: Mapping[str, tuple[str, ...]],
) -> set[str]:
    """The members that use attributes or bases which a student's objects need not have."""
    usages = usages_in(reference.values())
    free = {
        name: set(set_on_self(source, f"{name}.")) - set(attributes.get(name, ()))
        for source in reference.values()
        for name in _classes(source)
    }
    fixed = {name for names in attributes.values() for name in names}
    unfit = set()
    for member in members:
        # A plain function's helper classes never meet the student's objects.
        owners = [name for name in free if free[name] and ("." in member or name in classes)]
        private = {name for owner in owners for name in free[owner]} - fixed
        private.update(owner for owner in owners if "." in member and owner not in attributes)
        if member.partition(".")[0] not in attributes:
            private.add("super")  # The student's class need not have the same base.
        usage = usage_with_helpers(member, usages, members)
        if private & (usage.names | usage.stores):
            unfit.add(member)
    return unfit


def _needing_their_own_globals(
    reference: Mapping[str, Source], members: Mapping[str, str], shared: frozenset[str]
) -> set[str]:
    """The members that keep something between them in a variable that students need not have."""
    unfit: set[str] = set()
    for source in reference.values():
        for name in _changed_globals(source) - shared:
            users = [
                member
                for member in members
                if name in usage_with_helpers(member, source.usages, members).names
            ]
            unfit.update(users if len(users) > 1 else ())
    return unfit


def _changed_globals(source: Source) -> set[str]:
    top = {name for node in source.tree.body for name in bound_names(node)}
    changed = {name for _, node in source.find(ast.Global) for name in node.names}
    for scope, node in source.find(ast.Subscript, ast.Attribute):
        changes = not isinstance(node.ctx, ast.Load) or getattr(node, "attr", "") in CHANGERS
        if scope.function and changes and isinstance(node.value, ast.Name):
            changed.add(node.value.id)
    return (changed & top) - source.functions.keys() - _classes(source).keys()


def _holdings(starter: Source, classes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for _, node in starter.find(ast.Assign):
        made = re.match(r"(\[?)(\w+)\(", ast.unparse(node.value))
        if made and made[2] in classes and isinstance(node.targets[0], ast.Attribute):
            yield node.targets[0].attr, made[2] + ("[]" if made[1] else "")


def _shared_names(
    reference: Mapping[str, Source], starter: Mapping[str, Source], mentioned: set[str]
) -> Iterator[str]:
    public = set(mentioned)
    for source in starter.values():
        public.update(_classes(source))
        for node in source.tree.body:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                yield from bound_names(node)
    for source in reference.values():
        yield from _changed_globals(source) & mentioned
        for name, definition in _classes(source).items():
            bases = " ".join(map(ast.unparse, definition.bases))
            if name in public and re.search(r"Error\b|Exception\b|Enum\b", bases):
                yield name


def handout_of(folder: Folder, interface: RequiredInterface, rubric: Rubric) -> Handout:
    required = []
    for file in interface.uploads:
        names = {
            n.partition(".")[0] for n, member in interface.members.items() if member.file == file
        }
        signs = [rf"(?m)^[ \t]*(?:class|def)\s+{name}\b" for name in sorted(names)]
        signs += [r"\bassert"] * (file not in interface.files)
        if file in interface.programs:
            others = (module_name(other) for other in interface.modules if other != file)
            signs += [r"\binput\s*\(", *(rf"\b(?:from|import)\s+{name}\b" for name in others)]
        required.append(
            RequiredFile(file, tuple(signs), tuple(sorted(names)), interface.calls.get(file, ()))
        )
    given = [name.rpartition("/")[2].rpartition(".") for name in folder.part("files")]
    patterns = [f"{stem}*.{suffix}" if dot else suffix for stem, dot, suffix in given]
    patterns += [*rubric.options.never_extra, "*.pyz"]
    return Handout(
        tuple(required), tuple(pattern.lower() for pattern in patterns), interface.given_modules
    )
