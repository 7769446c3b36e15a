"""From the files that an author points at, to those that belong in the assignment."""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from harness.assignment.folder import Folder, paths_in, read_files
from harness.assignment.interface import sources_in
from harness.bundles.copies import Solution
from harness.drafting.made_shapes import DATA_FILES, wants_a_file
from harness.drafting.programs import takes_input
from harness.drafting.samples import Sample
from harness.drafting.suite_files import is_test_file
from harness.drafting.targets import DRIVER
from harness.model.messages import InputError
from harness.model.required_interface import PACKAGE_FILE, module_name
from harness.model.source import Source, descendants, is_bare_constant
from harness.source.decode import decode_text
from harness.source.imports import imported_among, imports_in
from harness.source.notebooks import NOTEBOOK

MAX_LIST_BYTES = 100_000
_CODE = (".py", NOTEBOOK)
_NO_DATA = re.compile("(?i)readme|requirements|licen[cs]e|renovate|package")


class ModelAnswer(NamedTuple):
    folder: Folder
    unused: list[str]
    copies: list[str]  # Left because they hold the solution, though they were named.
    tests: list[Path]  # Files of tests that were given as part of it.


def model_answer_in(
    given: Sequence[Path], starter: Path | None, samples: Sequence[Sample], out: Path
) -> ModelAnswer:
    said = {word for sample in samples for word in (*sample.typed, *sample.args)}
    starters = _paths_in([starter] if starter else [])
    paths = {n: path for n, path in starters.items() if not n.endswith(_CODE)} | _paths_in(given)
    starters = {name: path for name, path in starters.items() if name.endswith(_CODE)}
    if starter and all(path.resolve() != starter.resolve() for path in given):
        taken = {path.resolve() for path in starters.values()}
        paths = {name: path for name, path in paths.items() if path.resolve() not in taken}
    paths = _beside(given, said) | paths
    code = _code_among(paths, given)
    tests = [name for name in code if is_test_file(name, paths[name].read_bytes())]
    suite = [paths.pop(name) for name in tests if tests != code]
    # What only starts the tests is no part of the answer either.
    starts_tests = re.compile(rb"(?m)^\s*(from|import) (unittest|pytest)\b")
    runners = [
        name
        for name in code
        if name in paths
        and suite
        and name.startswith(("main.", "run"))
        and starts_tests.search(paths[name].read_bytes())
    ]
    code = [name for name in code if name in paths and name not in runners]
    code = [name for name in code if name not in said] or code  # A program may read Python files.
    if not code:
        raise InputError(
            f'There is no .py file or notebook in "{given[0]}". Give the model answer.'
        )
    if odd := [
        name for name in code if not all(map(str.isidentifier, module_name(name).split(".")))
    ]:
        raise InputError(
            f'"{odd[0]}" cannot be imported. Name it with letters, digits and _ alone.'
        )
    places = {f"reference/{name}": paths.pop(name) for name in code}
    for name, path in starters.items():
        places[f"starter/{code[0] if len(starters) == len(code) == 1 else name}"] = path
    reference = sources_in(Folder(str(out), read_files(places)), "reference")
    _refuse_rivals(reference, {path.name for path in given})
    names = {name for source in reference.values() for name in source.functions}
    solution = Solution(reference, names, reference)
    mentions = {text for source in reference.values() for text in _mentions_in(source)}
    mentions.update(said)
    functions = (own for source in reference.values() for own in source.functions.values())
    if any(map(wants_a_file, functions)):
        beside = (own for path in given if path.is_file() for own in sorted(path.parent.iterdir()))
        data = {own.name: own for own in beside if own.is_file()} | paths
        mentions.update(
            name for name in data if name.endswith(DATA_FILES) and not _NO_DATA.match(name)
        )
    paths = _beside(given, (name for name in mentions if not name.endswith(_CODE))) | paths
    mentions.update(path.name for path in given if path.is_file())
    copies = []
    while used := [name for name in paths if _is_mentioned(name, mentions)]:
        for name in used:
            content = read_files({name: (path := paths.pop(name))})[name]
            if solution.found_in(content):
                copies.append(name)
            else:
                places[f"files/{name}"] = path
                # One data file may list others.
                mentions.update(
                    re.findall(r"[\w/-]+\.[a-zA-Z]\w*", decode_text(content[:MAX_LIST_BYTES]))
                )
    return ModelAnswer(Folder(str(out), read_files(places)), list(paths), copies, suite)


def _paths_in(given: Sequence[Path]) -> dict[str, Path]:
    """A folder that is a package keeps its name."""
    found: dict[str, Path] = {}
    for path in given:
        package = f"{path.resolve().name}/" * (path / "__init__.py").is_file()
        found |= {package + name: own for name, own in paths_in([path]).items()}
    return found


def _code_among(paths: Mapping[str, Path], given: Sequence[Path]) -> list[str]:
    """Modules and packages. A notebook counts only if it is named, or there is no other code."""
    code = [
        name
        for name in paths
        if name.endswith(".py") and not name.startswith("test" * ("/" in name) or "/")
        if "/" not in name or name.partition("/")[0] + PACKAGE_FILE in paths
    ]
    notebooks = [name for name in paths if name.endswith(NOTEBOOK) and "/" not in name]
    return code + [name for name in notebooks if not code or paths[name] in given]


def _beside(given: Sequence[Path], names: Iterable[str]) -> dict[str, Path]:
    """The files of these names in the model answer's own folder."""
    plain = [
        name for name in sorted(names) if re.fullmatch(r"(?:\w[\w .-]*/)*\w[\w .-]{0,99}", name)
    ]
    places = ((name, path.parent / name) for path in given if path.is_file() for name in plain)
    return {name: place for name, place in places if os.path.isfile(place)}


def _refuse_rivals(reference: Mapping[str, Source], named: set[str]) -> None:
    """Students would have to upload an old version too, and be marked by it."""
    imported = imported_among(reference)
    homes: dict[str, str] = {}
    for file in (file for file in reference if file not in imported and file not in named):
        for name in (name for name in reference[file].functions if not DRIVER.match(name)):
            first = homes.setdefault(name, file)
            if first != file and not _are_two_programs(reference[first], reference[file]):
                raise InputError(
                    f"Both {homes[name]} and {file} have `{name}`, so one may be an old version. "
                    "Give the model answer's own files by name, and not their folder."
                )


def _are_two_programs(first: Source, second: Source) -> bool:
    stems = sorted((module_name(first.name).lower(), module_name(second.name).lower()), key=len)
    lines = [{line.strip() for line in source.lines} - {""} for source in (first, second)]
    are_alike = stems[0] in stems[1] or 3 * len(lines[0] & lines[1]) > 2 * min(map(len, lines))
    return takes_input(first) and takes_input(second) and not are_alike


def _mentions_in(source: Source) -> Iterator[str]:
    """Each text that may name a file or folder, with * for what is worked out."""
    nodes = descendants(source.tree)
    yield from (name.partition(".")[0] for name in imports_in(source.tree))
    prose = {id(node.value) for node in nodes if is_bare_constant(node)}
    parts = {id(part) for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in (node for node in nodes if id(node) not in parts):
        if isinstance(node, ast.JoinedStr):
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else "*" for part in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if id(node) in prose:
                yield from re.findall(r"""["']([^"'\n]+)["']""", node.value)  # As in a doctest.
            else:
                pattern = re.sub(r"\{\w*(:\w+)?\}|%\d*[sd]", "*", node.value)
                yield f"*{pattern}" if re.fullmatch(r"\.\w+", pattern) else pattern


def _is_mentioned(name: str, mentions: Iterable[str]) -> bool:
    path = PurePosixPath(name)
    spellings = [name, path.name, *map(str, path.parents[:-1])]
    for pattern in (mention.removeprefix("./").rstrip("/*") for mention in mentions):
        is_wild = "*" in pattern and re.search(r"\w", pattern)
        if pattern in spellings or (
            is_wild and any(fnmatchcase(spelling, pattern) for spelling in spellings)
        ):
            return True
    return False
