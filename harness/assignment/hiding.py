"""Taking hidden cases and tests out of an assignment's files. Every line keeps its number."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from harness.assignment.course_tests import OFF, definition_of, entries_in, refuse_entry
from harness.assignment.folder import Folder
from harness.model.cases import CASES_FILE, Aspect
from harness.model.source import descendants
from harness.model.tests import TESTS_FILE, TESTS_FOLDER
from harness.source.code_text import comments_in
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
            kept[path] = _without(folder, path, own)
    for path in (path for path in folder.test_files if path in kept and kept != files):
        if path.endswith("conftest.py") and (own := _hidden_helpers(folder, path, kept)):
            kept[path] = _without(folder, path, own)
    if CASES_FILE in kept and (rows := _hidden_in_comments(folder.text(CASES_FILE))):
        lines = enumerate(Folder("", kept).text(CASES_FILE).split("\n"), 1)
        kept[CASES_FILE] = "\n".join(text * (row not in rows) for row, text in lines).encode()
    return _without_their_data(kept, files)


def _without(folder: Folder, path: str, cuts: list[_Cut]) -> bytes:
    return _cut(folder.text(path), _with_their_own(folder.tree(path), cuts)).encode()


def _hidden_in_comments(text: str) -> set[int]:
    """Where a hidden case has been commented out: every line that is only a comment."""
    comments, lines = dict(comments_in(text)), text.split("\n")
    has_any = any(re.search(r"\bhidden *=", words) for words in comments.values())
    return {row for row in comments if has_any and lines[row - 1].lstrip().startswith("#")}


def _hidden_helpers(folder: Folder, path: str, kept: Mapping[str, bytes]) -> list[_Cut]:
    """The fixtures and tables of a conftest.py that only hidden text names."""
    others = [
        {own: data for own, data in files.items() if own != path} for files in (folder.files, kept)
    ]
    secret = _names_in(others[0]) - _names_in(others[1])
    body = folder.tree(path).body
    cuts = [
        node
        for node in body
        if isinstance(node, ast.FunctionDef | ast.Assign) and bound_names(node) <= secret
        if "autouse" not in _words(descendants(node))
    ]
    needed = _words(part for node in body if node not in cuts for part in descendants(node))
    return [(node, "") for node in cuts if needed.isdisjoint(bound_names(node))]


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
        owners = {name.partition("::")[0] for name in hidden}
        classes = [
            node
            for node in tree.body
            if isinstance(node, ast.ClassDef) and node.name in owners
            if not any(name.startswith(f"{node.name}::") for name in shown)
            if node.name not in _words(descendants(tree))
        ]
        inside = {part for node in classes for part in descendants(node)}
        functions = (
            function for function in dict.fromkeys(hidden.values()) if function not in inside
        )
        cuts: list[_Cut] = [(node, "pass") for node in (*classes, *functions)]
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
        # A decorator in brackets may start below its `@`.
        while getattr(node, "decorator_list", ()) and not lines[first].lstrip().startswith(b"@"):
            first -= 1
        last = node.end_lineno - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        if filling == "()":  # An argument, so the rest of its lines stay.
            new = before + b"(" + b"\n" * (last - first) + b")" + after
        else:
            indent = lines[node.lineno - 1][: node.col_offset]
            new = (indent + b"pass") * (filling == "pass") + b"\n" * (last - first)
        lines[first : last + 1] = new.split(b"\n")
        while filling != "()" and first and lines[first - 1].lstrip().startswith(b"#"):
            first -= 1
            lines[first] = b""
    return b"\n".join(lines).decode()


def _without_their_data(kept: dict[str, bytes], every: Mapping[str, bytes]) -> dict[str, bytes]:
    """A file that only hidden text names is hidden too."""
    shown, named = _namer(kept), _namer(every)
    return {
        path: data
        for path, data in kept.items()
        if not path.startswith(("files/", TESTS_FOLDER)) or shown(path) or not named(path)
    }


def _namer(files: Mapping[str, bytes]) -> Callable[[str], bool]:
    """Whether their code names a file: in full, or by a pattern such as `f"order_{n}.csv"`."""
    words = _words_in(files)
    templates = re.findall(rb"(?<![\w.-])[\w.-]*(?:\{[^{}]*\}[\w.-]*)+", _code_in(files))
    parts = (re.split(rb"\{[^{}]*\}", template) for template in templates)
    patterns = [b".+".join(map(re.escape, own)) for own in parts if b"." in own[-1][:-1]]

    def names(path: str) -> bool:
        name = path.rpartition("/")[2].encode()
        return name.removesuffix(b".py") in words or any(re.fullmatch(p, name) for p in patterns)

    return names


def _code_in(files: Mapping[str, bytes]) -> bytes:
    return b"\n".join(data for path, data in files.items() if path.endswith(".py"))


def _words_in(files: Mapping[str, bytes]) -> set[bytes]:
    return {word.removesuffix(b".py") for word in re.findall(rb"[\w.-]+", _code_in(files))}


def _names_in(files: Mapping[str, bytes]) -> set[str]:
    return set(re.findall(r"\w+", _code_in(files).decode(errors="replace")))
