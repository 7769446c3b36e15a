"""A course's own tests: tests.toml says which criterion each is about, and each is an aspect."""

import ast
import re
import tomllib
from collections.abc import Iterator, Mapping
from types import CodeType
from typing import Any, NamedTuple, NoReturn, get_type_hints

from harness.assignment.folder import Folder
from harness.model.cases import Aspect
from harness.model.messages import InputError, clipped, did_you_mean
from harness.model.required_interface import module_name
from harness.model.tests import TESTS_FILE, TESTS_FOLDER, case_for
from harness.source.test_code import compile_tests

OFF, MAX_TITLE = "off", 160


class Entry(NamedTuple):
    """One line of tests.toml."""

    criterion: str
    weight: int = 1
    hidden: bool = False
    title: str = ""


_TYPES = get_type_hints(Entry)  # The autograder reads entries too, and has no cattrs.


def entries_in(folder: Folder) -> dict[tuple[str, str], Entry]:
    """By the path of the test's file and the test's name, in the order in which they are run."""
    if TESTS_FILE not in folder.files:
        return {}
    try:
        document = tomllib.loads(folder.text(TESTS_FILE))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{folder.place(TESTS_FILE)} is not valid TOML: {error}.") from None
    return dict(pair for file, tests in document.items() for pair in _entries(folder, file, tests))


def _entries(folder: Folder, file: str, tests: Any) -> Iterator[tuple[tuple[str, str], Entry]]:
    if TESTS_FOLDER + file not in folder.test_files or not isinstance(tests, dict):
        known = [path.removeprefix(TESTS_FOLDER) for path in folder.test_files]
        fix = did_you_mean(file, known) or ' Start each file with its name, as in ["test_a.py"].'
        refuse_entry(folder, file, f'"{file}" is not a Python file in {TESTS_FOLDER}.{fix}')
    for name, written in tests.items():
        fields = {"criterion": written} if isinstance(written, str) else written
        is_table = isinstance(fields, dict) and "criterion" in fields and name
        if is_table and all(type(value) is _TYPES.get(key) for key, value in fields.items()):
            yield (TESTS_FOLDER + file, name), Entry(**fields)
        else:
            example = '{ criterion = "average", weight = 2, hidden = true, title = "It rounds." }'
            refuse_entry(folder, name, f'write "{name}" = "average", or "{name}" = {example}.')


def line_of_entry(folder: Folder, name: str) -> int | None:
    lines = enumerate(folder.text(TESTS_FILE).split("\n"), 1)
    start = re.compile(rf"""\s*\[?["']?{re.escape(name)}["']?\s*[=\]]""")
    return next((number for number, text in lines if start.match(text)), None)


def refuse_entry(folder: Folder, name: str, problem: str) -> NoReturn:
    folder.refuse(TESTS_FILE, line_of_entry(folder, name), problem)


def definition_of(tree: ast.Module, name: str) -> ast.FunctionDef | None:
    """None for a test that is inherited, or made as the file runs."""
    node: Any = tree
    for part in name.partition("[")[0].split("::"):
        inside = reversed(node.body if node else ())
        node = next((child for child in inside if getattr(child, "name", "") == part), None)
    return node if isinstance(node, ast.FunctionDef) else None


def aspect_of(folder: Folder, path: str, name: str, entry: Entry, position: int) -> Aspect:
    """Its criterion is as it is written."""
    case, function = case_for(path, name, position), definition_of(folder.tree(path), name)
    said = " ".join(((function and ast.get_docstring(function)) or "").split("\n\n")[0].split())
    own, bracket, given = name.partition("[")
    own = own.rpartition("::")[2]
    # What is in the brackets is made from the test's inputs.
    given = "" if entry.hidden else clipped(bracket + given, 60)
    # Where a value has no short text, pytest numbers it, as in [scores1-1].
    if said and function and (numbered := _numbered(given, function)):
        given = f"(Input {numbered}.)"
    title = f"{clipped(said, MAX_TITLE)} {given}".strip() if said else f"`{own}{given}` passes."
    if not function and "__test__" in folder.text(path):
        title = f"The examples of `{name}` hold."
    criterion, hidden = entry.criterion, frozenset([case] * entry.hidden)
    return Aspect(
        criterion, criterion, name, entry.title or title, (case,), entry.weight, hidden=hidden
    )


def _numbered(given: str, function: ast.FunctionDef) -> int | None:
    names = "|".join(parameter.arg for parameter in function.args.args)
    found = re.search(rf"\b(?:{names})(\d+)\b", given) if names else None
    return int(found[1]) + 1 if found else None


def compiled_tests(folder: Folder, files: tuple[str, ...]) -> dict[str, CodeType]:
    modules = set(map(module_name, files))
    return {
        path: compile_tests(folder.tree(path), folder.text(path), path, modules)
        for path in folder.test_files
    }


def data_of_tests(folder: Folder) -> Mapping[str, bytes]:
    """Each file is beside its tests, and in the working folder too: a test may look in either."""
    data = {
        path: content
        for path, content in folder.files.items()
        if path.startswith(TESTS_FOLDER) and not path.endswith(".py")
    }
    shorter = {re.sub(r"^tests/(hidden/)?", "", path): content for path, content in data.items()}
    return shorter | data
