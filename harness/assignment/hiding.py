"""Taking hidden cases and tests out of an assignment's files. Every line keeps its number."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from harness.assignment.course_tests import OFF, definition_of, entries_in, refuse_entry
from harness.assignment.folder import Folder
from harness.model.cases import CASES_FILE, Aspect
from harness.model.source import descendants
from harness.model.tests import TESTS_FILE, TESTS_FOLDER
from harness.source.scripts import bound_names, is_case_mark

HIDDEN_TESTS = f"{TESTS_FOLDER}hidden/"
_Cut = tuple[Any, str]  # A node, and what is left in its place.


def files_without_hidden(
    files: Mapping[str, bytes], aspects: Collection[Aspect]
) -> dict[str, bytes]:
    folder = Folder("", files)
    cuts = {CASES_FILE: list(_hidden_cases(folder.tree(CASES_FILE), aspects))}
    gone = {path for path in files if path.startswith(HIDDEN_TESTS)} | {TESTS_FILE}
    for path, hidden in _hidden_tests(folder).items():
        if hidden is None:
            gone.add(path)
        else:
            cuts[path] = hidden
    kept = {path: data for path, data in files.items() if path not in gone}
    for path, own in cuts.items():
        if own:
            kept[path] = _cut(folder.text(path), _with_their_own(folder.tree(path), own)).encode()
    return _without_their_data(kept, files)


def _hidden_cases(tree: ast.Module, aspects: Collection[Aspect]) -> Iterator[_Cut]:
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        own = [aspect for aspect in aspects if aspect.is_script and aspect.name == function.name]
        marks: list[Any] = list(filter(is_case_mark, function.decorator_list))
        if own and all(aspect.is_hidden for aspect in own):
            yield function, ""
            continue
        for mark, aspect in zip(marks, own, strict=False):
            if aspect.is_hidden:
                yield mark, ""
            else:
                yield from ((given.value, "()") for given in mark.keywords if given.arg == "hidden")


def _hidden_tests(folder: Folder) -> dict[str, list[_Cut] | None]:
    """By file. None is all of it."""
    entries, found = entries_in(folder), dict[str, list[_Cut] | None]()
    for path in dict.fromkeys(path for (path, _), entry in entries.items() if entry.hidden):
        own = {name: entry for (file, name), entry in entries.items() if file == path}
        shown = [name for name, entry in own.items() if not entry.hidden and entry.criterion != OFF]
        tree = folder.tree(path)
        needed = [definition_of(tree, name) for name in shown]
        hidden = {name: definition_of(tree, name) for name, entry in own.items() if entry.hidden}
        for name, function in hidden.items() if shown else ():
            if not function or function in needed:
                problem = f'"{name}" cannot be hidden, since its text is a visible test\'s too.'
                refuse_entry(folder, name, f"{problem} Move it to a file in {HIDDEN_TESTS}.")
        cuts = [(function, "pass") for function in dict.fromkeys(hidden.values())]
        found[path] = cuts if shown else None
    return found


def _with_their_own(tree: ast.Module, cuts: list[_Cut]) -> list[_Cut]:
    """Also the top-level statements that only what is cut needs, such as a table of inputs."""
    cuts = list(cuts)
    while True:
        inside = {id(part) for node, _ in cuts for part in descendants(node)}
        left = [statement for statement in tree.body if id(statement) not in inside]
        theirs = _words(node for root, _ in cuts for node in descendants(root))
        uses = {
            id(statement): _words(node for node in descendants(statement) if id(node) not in inside)
            for statement in left
        }
        # A statement such as `TABLE.append(...)` is part of the table's definition.
        owners = {
            id(statement): uses[id(statement)]
            if isinstance(statement, ast.Expr | ast.For)
            else bound_names(statement)
            for statement in left
        }
        unneeded = {
            name
            for statement in left
            if isinstance(statement, ast.Assign | ast.AnnAssign | ast.FunctionDef)
            if not any(map(is_case_mark, getattr(statement, "decorator_list", ())))
            for name in bound_names(statement) & theirs
            if not name.startswith("test")
            if all(name not in uses[key] or name in owners[key] for key in uses)
        }
        more = [(statement, "") for statement in left if owners[id(statement)] & unneeded]
        if not more:
            return cuts
        cuts += more


def _words(nodes: Iterable[ast.AST]) -> set[str]:
    """A parameter may name a fixture."""
    return {getattr(node, "id", None) or getattr(node, "arg", None) or "" for node in nodes}


def _cut(text: str, cuts: Iterable[_Cut]) -> str:
    lines = [line.encode() for line in text.split("\n")]
    for node, filling in sorted(cuts, key=lambda cut: (-cut[0].lineno, -cut[0].col_offset)):
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        last = node.end_lineno - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        if filling == "()":  # An argument, so the rest of its lines stay.
            new = before + b"(" + b"\n" * (last - first) + b")" + after
        else:
            new = (b"" if filling != "pass" else b" " * node.col_offset + b"pass") + b"\n" * (
                last - first
            )
        lines[first : last + 1] = new.split(b"\n")
    return b"\n".join(lines).decode()


def _without_their_data(kept: dict[str, bytes], every: Mapping[str, bytes]) -> dict[str, bytes]:
    """A file that only hidden text names is hidden too."""

    def words_in(files: Mapping[str, bytes]) -> set[bytes]:
        code = b"\n".join(data for path, data in files.items() if path.endswith(".py"))
        return {word.removesuffix(b".py") for word in re.findall(rb"[\w.-]+", code)}

    secret = words_in(every) - words_in(kept)
    return {
        path: data
        for path, data in kept.items()
        if not path.startswith(("files/", TESTS_FOLDER))
        or path.rpartition("/")[2].removesuffix(".py").encode() not in secret
    }
