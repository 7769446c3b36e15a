"""Packing the harness and an assignment into one file that needs only Python."""

import io
import marshal
import shlex
import sys
import zipfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib import metadata
from importlib.util import MAGIC_NUMBER, find_spec
from pathlib import Path
from typing import Any

from harness.assignment.installed import PYTEST_MODULES
from harness.assignment.loader import Assignment
from harness.assignment.plain_data import to_json
from harness.assignment.prepared import PreparedAssignment
from harness.bundles import PREPARED_FILE
from harness.bundles.leaks import refuse_leaks

_PACKAGE = Path(__file__).parents[1]
# Listed, not excluded, so that a new module is never given to students by accident.
_CHECKER = (
    *("__init__.py", "version.py", "values/*", "authoring.py", "bundles/__init__.py"),
    *(f"{room}/*" for room in ("model", "source", "sandbox", "feedback", "assignment", "checks")),
    *("grading/*", "marks/*", "locate/*", "blame/*", "cases/*", "edits/*", "uploads/*"),
    *(f"reports/{name}.py" for name in ("__init__", "feedback_text", "gradescope", "terminal")),
    *(f"cli/{name}.py" for name in ("__init__", "main", "check", "bundled")),
)
# The libraries that checking uses, by the names of their distributions. All are pure Python.
_LIBRARIES = ("rich", "deepdiff", "orderly_set", "striprtf", "chardet", "packaging", "IPython")
# IPython is needed only for its transformer, and Pygments only because pytest imports this much.
_PARTS = {
    "IPython": ("core/inputtransformer2.py", "utils/tokenutil.py"),
    "pygments": (
        *("__init__.py", "console.py", "filter.py", "formatter.py", "lexer.py", "modeline.py"),
        *("plugin.py", "regexopt.py", "style.py", "token.py", "unistring.py", "util.py"),
        *("filters/*", "styles/_*", "formatters/_*", "formatters/terminal.py"),
        *("lexers/__init__.py", "lexers/_mapping.py", "lexers/diff.py", "lexers/python.py"),
    ),
}
_UNCHECKED_PYC = (1).to_bytes(4, "little") + bytes(8)
# Any Python must be able to read this far, to say that it is too old.
_MAIN = """\
import sys

if sys.version_info < (3, 11):
    sys.stderr.write("This needs Python 3.11 or newer, not %d.%d.\\n" % sys.version_info[:2])
    sys.exit(2)
sys.dont_write_bytecode = True

from harness.cli.main import collect_rarely

collect_rarely()

from harness.cli.bundled import {function}

{function}()
"""


def build_kit(assignment: Assignment) -> bytes:
    refuse_leaks(assignment)
    return _application(assignment.prepared().public(), "kit")


def build_autograder(assignment: Assignment) -> bytes:
    names = ("setup.sh", "run_autograder")
    scripts = {n: (_PACKAGE / "bundles" / n).read_bytes().replace(b"\r\n", b"\n") for n in names}
    version = "{}.{}".format(*sys.version_info[:2]).encode()
    scripts = {name: text.replace(b"BUILT_WITH", version) for name, text in scripts.items()}
    pins = " ".join(f"{name}=={own}" for name, own in assignment.installed.versions.items())
    extras = (
        shlex.quote(text.partition("]")[0] + "]")
        for text in assignment.rubric.options.packages
        if "[" in text
    )
    scripts["setup.sh"] = scripts["setup.sh"].replace(
        b"PACKAGES", " ".join([pins, *extras]).strip().encode()
    )
    grader = _application(assignment.prepared(), "gradescope")
    return _zipped({**scripts, "grader.pyz": grader}, 0o755)


def _application(prepared: PreparedAssignment, function: str) -> bytes:
    assert prepared.answers, "only a checked assignment is packed"
    files = dict(_modules(_PACKAGE, _CHECKER))
    needs_pytest = Assignment.restore(prepared).needs_pytest
    for library in dict.fromkeys((*_LIBRARIES, *PYTEST_MODULES * needs_pytest)):
        spec: Any = find_spec(library)
        files.update(_modules(Path(spec.origin).parent, _PARTS.get(library, ("*",))))
        installed = metadata.files(library.lstrip("_")) or []
        files.update((f.as_posix(), f.read_binary()) for f in installed if _is_loose_part(f))
        licences = (file for file in installed if "LICEN" in file.name.upper())
        files.update((f"{library}/{licence.name}", licence.read_binary()) for licence in licences)
    files |= {f"IPython/{part}__init__.py": b"" for part in ("", "core/", "utils/")}
    files[f"harness/bundles/{PREPARED_FILE}"] = to_json((prepared, sys.version_info[:2]))
    files["__main__.py"] = _MAIN.format(function=function).encode()
    return _zipped(files, 0o644)


def _is_loose_part(file: metadata.PackagePath) -> bool:
    """chardet's tables, and the one module that pytest has outside its packages."""
    return file.suffix == ".bin" or file.as_posix() == "py.py"


def _modules(package: Path, wanted: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    """Each with its bytecode, which the same Python loads and any other passes over."""
    for path in sorted(package.rglob("*.py")):
        if any(fnmatch(path.relative_to(package).as_posix(), pattern) for pattern in wanted):
            name, source = path.relative_to(package.parent).as_posix(), path.read_bytes()
            code = compile(source, name, "exec", dont_inherit=True)
            yield name, source
            yield f"{name}c", MAGIC_NUMBER + _UNCHECKED_PYC + marshal.dumps(code)


def _zipped(files: Mapping[str, bytes], mode: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100000 | mode) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
