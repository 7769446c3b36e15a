"""The surroundings in which an author's cases.py and hooks.py run in the grading process."""

import contextlib
import io
import itertools
import random
import sys
import tempfile
import traceback
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from harness.assignment.folder import Folder
from harness.model.cases import CASES_FILE
from harness.model.messages import InputError, clipped
from harness.model.required_interface import module_name
from harness.sandbox.memory_importer import MemoryImporter
from harness.sandbox.worker.annotations import annotation

IMPORT_STEPS = 2_000_000
_packages = (f"_assignment_{number}" for number in itertools.count())


@contextlib.contextmanager
def as_in_a_worker(
    folder: Folder,
    files: Sequence[str],
    modules: Mapping[str, CodeType],
    reference: Mapping[str, CodeType],
) -> Iterator[dict[str, Any]]:
    """The author's `modules` and the reference's `files` can be imported, and data files opened.

    Gives the globals for cases.py. A crash inside is refused as the author's mistake.
    """
    package, path = next(_packages), Path(folder.origin).resolve() / CASES_FILE
    importer = MemoryImporter()
    importer.add_package(package, modules)
    for file in files:
        importer.fillers[module_name(file)] = partial(_import, reference.get(file))
    importer.add_parents(files)
    plain = [name for name in importer.fillers if not name.startswith(package)]
    hidden = {name: sys.modules.pop(name) for name in plain if name in sys.modules}
    keyboard, chance = sys.stdin, random.getstate()
    sys.meta_path.insert(0, importer)
    sys.stdin = io.StringIO()
    random.seed(0)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            for name, data in folder.part("files").items():
                Path(home, name).parent.mkdir(parents=True, exist_ok=True)
                Path(home, name).write_bytes(data)
            with contextlib.chdir(home), contextlib.redirect_stdout(io.StringIO()):
                try:
                    yield {"__name__": package, "__package__": package, "__file__": str(path)}
                except InputError:
                    raise
                except (Exception, SystemExit) as error:
                    _refuse_crash(folder, files, error)
    finally:
        sys.meta_path.remove(importer)
        sys.stdin = keyboard
        random.setstate(chance)
        for name in plain:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


def _refuse_crash(folder: Folder, files: Sequence[str], error: BaseException) -> NoReturn:
    ours = {CASES_FILE, *folder.author_modules.values()}
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in ours
    ]
    file, line = (frames[-1].filename, frames[-1].lineno) if frames else (CASES_FILE, None)
    line = error.lineno if isinstance(error, SyntaxError) else line
    fix = "Correct that line."
    if isinstance(error, AssertionError) and error.args:
        folder.refuse(file, line, f"{clipped(str(error), 200)}. Correct that, and try again.")
    if isinstance(error, ImportError):
        modules = ", ".join(map(module_name, files))
        fix = f"Check the names against the model answer, whose modules are: {modules}."
    detail = clipped(str(error).replace(" (unknown location)", ""), 200)
    folder.refuse(file, line, f"this stops with {type(error).__name__}: {detail}. {fix}")


def _import(code: CodeType | None, module: ModuleType) -> None:
    """A file of the reference, without whatever at its top level waits for input or never ends."""
    if code is None:
        vars(module)["__getattr__"] = lambda name: type(name, (), {})
        return

    def begin(*_: object) -> bool:
        vars(module)["__step__"] = itertools.repeat(None, IMPORT_STEPS).__next__
        return True

    vars(module).update(__begin__=begin, __finish__=lambda *_: None, __entered__={})
    vars(module).update(__annotation__=annotation, display=lambda *_, **__: None)
    exec(code, vars(module))
    vars(module)["__step__"] = type(None)
