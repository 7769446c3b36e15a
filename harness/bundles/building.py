"""Packing the harness into one file that needs only Python."""

import io
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from harness.bundles.launch import SETTINGS_FILE
from harness.judge.answers import dump_answers
from harness.wiring.course import BUNDLED_DATA, FOLDER, SOLUTION_PARTS, resource, resource_names
from harness.wiring.settings import Settings

_PACKAGE = Path(__file__).parents[1]
# Listed, not excluded, so that a new module is never given to students by accident.
_CHECKER = (
    *("__init__.py", "version.py", "model/*", "source/*", "run/*", "judge/*", f"{FOLDER}/*"),
    *(
        f"intake/{name}.py"
        for name in ("__init__", "items", "limits", "names", "picking", "single")
    ),
    *(
        f"views/{name}.py"
        for name in ("__init__", "advice", "feedback_text", "gradescope", "painters", "text")
    ),
    *(f"commands/{name}.py" for name in ("__init__", "check", "exits")),
    *(f"wiring/{name}.py" for name in ("__init__", "course", "settings")),
    *("bundles/__init__.py", "bundles/launch.py"),
)
_UNCHECKED_PYC = (1).to_bytes(4, "little") + bytes(8)

# Any Python must be able to read this far, to say that it is too old.
_MAIN = """\
import sys

if sys.version_info < (3, 11):
    sys.stderr.write("This needs Python 3.11 or newer, not %d.%d.\\n" % sys.version_info[:2])
    sys.exit(2)
sys.dont_write_bytecode = True
from harness.commands.{module} import main

main()
"""


def build_kit(settings: Settings) -> bytes:
    with settings.grader() as grader:
        answers = dump_answers(grader.answers())
    return _application(settings, "in_kit", answers)


def build_autograder(settings: Settings) -> bytes:
    scripts = {
        name: (_PACKAGE / "bundles" / name).read_bytes() for name in ("setup.sh", "run_autograder")
    }
    scripts = {name: text.replace(b"\r\n", b"\n") for name, text in scripts.items()}
    return _zipped({**scripts, "grader.pyz": _application(settings, "in_gradescope", None)}, 0o755)


def _application(settings: Settings, module: str, answers: str | None) -> bytes:
    """With recorded `answers`, the reference and its grafts are left out."""
    files = dict(_modules((*_CHECKER, f"commands/{module}.py")))
    data = ["rubric.toml", *(name for folder in BUNDLED_DATA for name in resource_names(folder))]
    files |= {f"harness/{FOLDER}/{name}": resource(name) for name in data}
    for part in SOLUTION_PARTS if answers else ():
        withheld = f"harness/{FOLDER}/{part}*"
        files = {name: content for name, content in files.items() if not fnmatch(name, withheld)}
    stored = {
        "python": sys.version_info[:2],
        "rubric": settings.rubric_toml(),
        "starter": settings.starter and settings.starter.decode("latin-1"),
        "answers": answers,
    }
    files[f"harness/bundles/{SETTINGS_FILE}"] = json.dumps(stored).encode()
    files["__main__.py"] = _MAIN.format(module=module).encode()
    return _zipped(files, 0o644)


def _modules(wanted: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    """Each with its bytecode, which the same Python loads and any other passes over."""
    for path in sorted(_PACKAGE.rglob("*.py")):
        name = path.relative_to(_PACKAGE).as_posix()
        is_module = (path.parent / "__init__.py").exists()  # A wheel has data here too.
        if is_module and any(fnmatch(name, one) for one in wanted):
            source = path.read_bytes()
            code = compile(source, f"harness/{name}", "exec", dont_inherit=True)
            yield f"harness/{name}", source
            yield f"harness/{name}c", MAGIC_NUMBER + _UNCHECKED_PYC + marshal.dumps(code)


def _zipped(files: Mapping[str, bytes], mode: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100000 | mode) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
