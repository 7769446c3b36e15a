"""A student's own modules and packages: those beside the required files that these import."""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping

from harness.model.required_interface import PACKAGE_FILE, module_name, with_parents
from harness.source.imports import imports_in
from harness.source.read import read_source

MAX_HELPERS = 50
# Python would take a student's file before any of its own. A worker can do without these.
_MAY_BE_THEIRS = frozenset(
    {"queue", "statistics", "calendar", "array", "parser", "code", "test", "graphlib", "turtle"}
)


def helpers_of(
    required: Mapping[str, bytes], taken: Collection[str], claim: Callable[[str], bytes | None]
) -> dict[str, bytes]:
    """`claim` gives the upload's file at a path, if any. `taken` are the course's modules."""
    files, waiting = dict(required), list(required)
    known = {*map(module_name, required), *taken, *sys.stdlib_module_names - _MAY_BE_THEIRS}
    for file in waiting:
        for name in _imported(file, files[file]):
            top = name.partition(".")[0]
            is_free = top not in known or any(own.startswith(f"{top}/") for own in required)
            if is_free and name not in map(module_name, files) and len(files) < MAX_HELPERS:
                stem = name.replace(".", "/")
                for path in (stem + PACKAGE_FILE, f"{stem}.py"):
                    if (data := claim(path)) is not None:
                        files[path] = data
                        waiting.append(path)
                        break
    return {path: files[path] for path in sorted(files.keys() - required.keys())}


def _imported(file: str, data: bytes) -> Iterator[str]:
    names = imports_in(read_source(file, data).tree, file) if b"import" in data else ()
    every = (name for whole in (module_name(file), *names) for name in with_parents(whole))
    return (
        name for name in dict.fromkeys(every) if re.fullmatch(r"\w{1,60}(\.\w{1,60}){0,5}", name)
    )
