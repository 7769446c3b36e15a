"""The files of an assignment folder, held in memory so that they can be copied and packed."""

import ast
import hashlib
import re
import tomllib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NoReturn

from harness.model.cases import CASES_FILE
from harness.model.hooks import HOOKS_FILE
from harness.model.messages import InputError, did_you_mean
from harness.model.required_interface import PACKAGE_FILE, module_name
from harness.model.rubric import ASSIGNMENT_FILE
from harness.model.tests import TESTS_FILE, TESTS_FOLDER
from harness.source.decode import decode_python, decode_text
from harness.source.empty_bodies import with_bodies
from harness.source.imports import imports_in
from harness.source.notebooks import NOTEBOOK, notebook_code
from harness.source.syntax_errors import COMPILE_ERRORS, reason_for
from harness.uploads.file_names import is_litter
from harness.uploads.limits import size_in_words

PARTS = ("reference", "starter", "files", "correct", "tests", "faulty")
MAX_CODE_BYTES, MAX_FILE_BYTES, MAX_FOLDER_BYTES, MAX_FILES = 1 << 20, 50 << 20, 200 << 20, 2_000
# Downloads, bundles and sheets that are kept beside an assignment are no part of it.
_NEIGHBOURS = (".zip", ".pyz", ".csv", ".xlsx", ".pdf", ".docx")
_DEFAULT = Path(__file__).parents[1] / "solitaire"
_IN_A_CHECKOUT = "in_a_checkout.toml"  # Where the default assignment's other parts are.


@dataclass(frozen=True)
class Folder:
    origin: str  # Where it was read from, for messages.
    files: Mapping[str, bytes]  # By path, with forward slashes.

    def place(self, file: str, line: int | None = None) -> str:
        return str(Path(self.origin, file)) + (f", line {line}" if line else "")

    def refuse(self, file: str, line: int | None, problem: str) -> NoReturn:
        raise InputError(f"{self.place(file, line)}: {problem}") from None

    def part(self, name: str) -> dict[str, bytes]:
        inside = (path for path in self.files if path.startswith(f"{name}/"))
        return {path.removeprefix(f"{name}/"): self.files[path] for path in inside}

    def python_in(self, name: str) -> dict[str, bytes]:
        """Modules, notebooks and packages. What is in files/ can be imported only at its top."""
        files = self.part(name)
        code = [file for file in files if file.endswith((".py", NOTEBOOK))]
        top = [file for file in code if "/" not in file]
        if name == "files":
            return {file: files[file] for file in top if file.endswith(".py")}
        # A notebook beside the code is its author's scratch work, unless the cases use it.
        modules = [file for file in top if file.endswith(".py")]
        named = self.files.get(CASES_FILE, b"").decode("utf-8", "replace")
        return {
            file: files[file]
            for file in code
            if file not in top or file in modules or not modules or _is_used(file, modules, named)
            if file in top or not top or file.partition("/")[0] + PACKAGE_FILE in files
        }

    @cached_property
    def digest(self) -> str:
        """It stands for the files in the name of a cache entry."""
        whole = hashlib.sha256()
        for path, data in self.files.items():
            whole.update(ascii((path, len(data))).encode() + data)
        return whole.hexdigest()

    def code(self, file: str) -> bytes:
        """A starter may leave a body with only a comment in it."""
        data = self.files[file]
        if file.endswith(NOTEBOOK):
            try:
                data = notebook_code(decode_text(data)).encode()
            except ValueError:
                self.refuse(file, None, "this is no notebook. Save it again from Jupyter.")
        return with_bodies(data) if file.startswith("starter/") else data

    def text(self, file: str) -> str:
        is_code = file.endswith((".py", NOTEBOOK))
        return decode_python(self.code(file))[0] if is_code else decode_text(self.files[file])

    def tree(self, file: str) -> ast.Module:
        try:
            return _parsed(self.text(file))
        except COMPILE_ERRORS as error:
            line = getattr(error, "lineno", None)
            self.refuse(file, line, f"{reason_for(error)}. Correct it, and try again.")

    @cached_property
    def test_files(self) -> list[str]:
        """With conftest.py and their other helpers."""
        paths = (path for path in self.files if path.startswith(TESTS_FOLDER))
        return [path for path in paths if path.endswith(".py")]

    @cached_property
    def author_modules(self) -> dict[str, str]:
        """By module name: hooks.py, the files that it and cases.py import, and any in files/."""
        found = {module_name(file): f"files/{file}" for file in self.python_in("files")}
        waiting = [CASES_FILE, HOOKS_FILE]
        for file in waiting:
            if file in self.files and module_name(file) not in found:
                found[module_name(file)] = file
                waiting += [f"{name}.py" for name in imports_in(self.tree(file))]
        found.pop(module_name(CASES_FILE), None)
        return found


def _is_used(notebook: str, modules: Sequence[str], cases: str) -> bool:
    name = module_name(notebook)
    return f"{name}.py" not in modules and (
        not cases or bool(re.search(rf"\b{re.escape(name)}\b", cases))
    )


@lru_cache(maxsize=64)
def _parsed(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def read_folder(path: Path | None) -> Folder:
    """Without a path, it is the default assignment's."""
    path = path or _DEFAULT
    if path.name == ASSIGNMENT_FILE and path.is_file():
        path = path.parent
    if not path.is_dir():
        raise InputError(f'There is no folder "{path}". Give the one that holds {ASSIGNMENT_FILE}.')
    places = {entry.name: entry for entry in path.iterdir() if _belongs(entry)}
    if TESTS_FILE not in places:
        places.pop("tests", None)  # They are the author's tests of something else.
    if path.resolve() == _DEFAULT.resolve():
        elsewhere = tomllib.loads(places.pop(_IN_A_CHECKOUT).read_text("utf-8"))
        if "reference" not in places:
            places |= {name: _DEFAULT.parents[1] / place for name, place in elsewhere.items()}
    for needed in (ASSIGNMENT_FILE, CASES_FILE, "reference"):
        if needed not in places:
            known = (*PARTS, ASSIGNMENT_FILE, CASES_FILE)
            others = [entry.name for entry in path.iterdir() if entry.name not in known]
            renaming = did_you_mean(needed, others).replace("Did you mean", "Is it misnamed as")
            raise InputError(
                f'"{path}" has no {needed}. An assignment folder holds {ASSIGNMENT_FILE}, '
                f"{CASES_FILE}, and the model answer in reference/.{renaming}"
            )
    return Folder(str(path), read_files(places))


def paths_in(paths: Sequence[Path]) -> dict[str, Path]:
    """These files, and those in these folders, by the names that they would have in a folder."""
    places: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f'There is no file or folder "{path}".')
        inside = path.iterdir() if path.is_dir() else [path]
        places |= {entry.name: entry for entry in inside if not is_litter(entry.name)}
    return dict(
        named_path for name in sorted(places) for named_path in _files_at(name, places[name])
    )


def read_files(places: Mapping[str, Path]) -> dict[str, bytes]:
    """Within an assignment's limits."""
    files: dict[str, bytes] = {}
    room = MAX_FOLDER_BYTES
    for name, file in (
        named_path for part in sorted(places) for named_path in _files_at(part, places[part])
    ):
        size = file.stat().st_size
        room -= size
        most = MAX_CODE_BYTES if name.endswith((".py", ".toml")) else MAX_FILE_BYTES
        if size > most or room < 0 or len(files) >= MAX_FILES:
            raise InputError(
                f'"{file}" is past the limits of an assignment: {size_in_words(most)} for such a '
                f"file, and {size_in_words(MAX_FOLDER_BYTES)} and {MAX_FILES} files in all. "
                "Move it out, or make it smaller."
            )
        files[name] = file.read_bytes()
    return files


def _belongs(entry: Path) -> bool:
    if entry.is_dir():
        return entry.name in PARTS
    is_neighbour = entry.suffix.lower() in _NEIGHBOURS
    return entry.is_file() and not is_litter(entry.name) and not is_neighbour


def _files_at(name: str, path: Path) -> Iterator[tuple[str, Path]]:
    if path.is_file():
        yield name, path
    elif path.is_dir() and name.count("/") < 10:  # A link may lead back to its own folder.
        for entry in sorted(path.iterdir()):
            if not is_litter(entry.name):
                yield from _files_at(f"{name}/{entry.name}", entry)
