"""From the tests that an author points at, to the files of an assignment's tests/ folder."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.assignment.folder import paths_in, read_files
from harness.assignment.hiding import HIDDEN_TESTS
from harness.model.messages import InputError
from harness.model.required_interface import module_name
from harness.model.source import Source, is_bare_constant
from harness.model.tests import TESTS_FOLDER
from harness.source.decode import decode_text
from harness.source.imports import imports_in
from harness.source.read import read_source
from harness.source.scripts import bound_names

_TEST_NAME = re.compile(r"(?i)(^|/)(tests?(_\w*)?|\w+_tests?|test[A-Z]\w*)\.py$")
_DOCUMENTS = (".txt", ".rst", ".md")


class SuiteFiles(NamedTuple):
    files: dict[str, bytes]  # By their paths in the assignment.
    modules: list[str]  # Those of them that have tests.


def is_test_file(name: str, data: bytes) -> bool:
    has_tests = re.search(rb"(?m)^\s*(async )?def test", data)
    return bool(_TEST_NAME.search(name) and has_tests) or name == "conftest.py"


def suite_files(
    shown: Sequence[Path], hidden: Sequence[Path], reference: Mapping[str, Source]
) -> SuiteFiles:
    suite = SuiteFiles({}, [])
    for home, given in ((TESTS_FOLDER, shown), (HIDDEN_TESTS, hidden)):
        for path in given:
            found = _in_folder(path, reference) if path.is_dir() else _with_file(path, reference)
            if not found.modules:
                raise InputError(
                    f'"{path}" has no tests. Give a file of pytest or unittest tests, a file with '
                    "doctests, or a folder with files such as test_answer.py."
                )
            for name, data in found.files.items():
                if suite.files.setdefault(home + name, data) != data:
                    raise InputError(
                        f"Two of the tests' files are named {name}. Give their folder."
                    )
            suite.modules.extend(home + name for name in found.modules)
    # A file may be named as hidden, and be in a folder of visible ones too.
    twice = {
        path.replace(HIDDEN_TESTS, TESTS_FOLDER)
        for path in suite.modules
        if path.startswith(HIDDEN_TESTS)
    }
    copies = {
        path
        for path in twice
        if suite.files.get(path) == suite.files[path.replace(TESTS_FOLDER, HIDDEN_TESTS, 1)]
    }
    files = {path: data for path, data in suite.files.items() if path not in copies}
    return SuiteFiles(files, [path for path in dict.fromkeys(suite.modules) if path in files])


def _in_folder(folder: Path, reference: Mapping[str, Source]) -> SuiteFiles:
    paths = paths_in([folder])
    code = read_files({name: path for name, path in paths.items() if name.endswith(".py")})
    named = [name for name in code if _TEST_NAME.search(name) and name not in reference]
    named = named or [
        name for name, data in code.items() if name not in reference and _has_tests(data)
    ]
    named += [
        name
        for name in paths
        if re.search(r"(^|/)test[^/]*\.txt$", name) and b">>>" in paths[name].read_bytes()
    ]
    suite = SuiteFiles({}, [])
    for name in named:
        inside, found = name.removesuffix(paths[name].name), _with_file(paths[name], reference)
        suite.files.update({inside + own: data for own, data in found.files.items()})
        suite.modules.extend(inside + own for own in found.modules)
    # A folder that holds the model answer is no folder of tests alone, and may hold anything.
    if paths.keys().isdisjoint(reference):
        suite.files.update(read_files({n: path for n, path in paths.items() if n not in named}))
    return suite


def _has_tests(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^\s*((async )?def test|>>> )", data))


def _with_file(path: Path, reference: Mapping[str, Source]) -> SuiteFiles:
    """With the conftest.py, the modules and the data beside it that it names."""
    [data] = read_files(paths_in([path])).values()
    name = re.sub(r"\W", "_", path.stem)
    if path.name in reference:
        text = _taken_from(read_source(path.name, data), reference[path.name])
        return _alone(f"examples_of_{name}.py", text)
    if path.suffix.lower() in _DOCUMENTS:
        return _alone(f"{name}_{path.suffix[1:].lower()}.py", _document(path.name, data))
    is_module = (path.suffix == ".py" and _has_tests(data)) or bool(_TEST_NAME.search(path.name))
    files, beside = {f"{name}.py": data}, {entry.name: entry for entry in path.parent.iterdir()}
    waiting = [data]
    for code in waiting:
        words = {"conftest.py", *_names_in(read_source("test.py", code))}
        for own in sorted(words.intersection(beside) - {*files, *reference, path.name}):
            found = read_files({own: beside[own]})
            files |= {
                key: held for key, held in found.items() if key.rpartition("/")[2] not in reference
            }
            waiting += [found[own]] if own.endswith(".py") and own in found else []
    return SuiteFiles(files, [f"{name}.py"] * is_module)


def _alone(name: str, text: str) -> SuiteFiles:
    return SuiteFiles({name: text.encode()}, [name] * bool(text))


def _names_in(source: Source) -> Iterator[str]:
    yield from (f"{name.rpartition('.')[2]}.py" for name in imports_in(source.tree))
    for _, node in source.find(ast.Constant):
        if isinstance(node.value, str):
            yield from node.value.replace("\\", "/").split("/")[:4]


def _document(name: str, data: bytes) -> str:
    text = decode_text(data)
    return _doctests({name: text}, [], f"The examples of {name}.") if ">>>" in text else ""


def _taken_from(given: Source, model: Source) -> str:
    """The doctests and test functions of a model answer, which students must not be given whole."""
    owners = [
        (module_name(given.name), given.tree),
        *((node.name, node) for _, node in given.find(ast.ClassDef)),
    ]
    docs = {
        name: text
        for name, node in (*owners, *given.functions.items())
        if ">>>" in (text := ast.get_docstring(node, clean=False) or "")
    }
    definitions = (
        node for node in given.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)
    )
    tests = [node for node in definitions if re.match("test|Test", node.name)]
    functions = [_text_of(node, given) for node in tests]
    words = set(re.findall(r"\w+", " ".join([*docs.values(), *functions])))
    statements = [node for node in model.tree.body if not is_bare_constant(node)]
    imports = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
    defined = {
        name
        for node in statements
        if node not in imports and not isinstance(node, ast.If)
        for name in bound_names(node) & words
    } - {node.name for node in tests}
    lines = [
        ast.unparse(node)
        for node in imports
        if bound_names(node) & words or getattr(node, "module", "") == "__future__"
    ]
    lines += [f"from {module_name(given.name)} import {', '.join(sorted(defined))}"] * bool(defined)
    title = f"The tests that were in {given.name}."
    return (
        _doctests(docs, [*lines, *(f"\n\n{text}\n" for text in functions)], title)
        if docs or tests
        else ""
    )


def _text_of(node: ast.FunctionDef | ast.ClassDef, source: Source) -> str:
    first = min(part.lineno for part in (node, *node.decorator_list))
    return "\n".join(source.lines[first - 1 : node.end_lineno])


def _doctests(docs: Mapping[str, str], lines: Sequence[str], title: str) -> str:
    """Only the examples are kept, since the prose round them may give the answer away."""
    entries = []
    for name, text in docs.items():
        parts = re.findall(r"(?m)^[ \t]*>>>.*\n?(?:[ \t]*\S.*\n?)*", text)
        examples = "\n" + "\n".join(part.rstrip("\n") + "\n" for part in parts)
        is_raw = '"""' not in examples and examples.replace("\n", "").isprintable()
        entries.append(f'    "{name}": ' + (f'r"""{examples}""",' if is_raw else f"{examples!r},"))
    table = ["", "__test__ = {", *entries, "}"] if entries else []
    return "\n".join([f'"""{title}"""', "", *lines, *table, ""])
