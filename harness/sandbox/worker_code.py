"""The part of the harness that a worker is sent: `worker/`, `authoring`, and what they import.

It goes down the worker's pipe, so that the harness can run from a zip, and under Landlock.
"""

import marshal
import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any

from harness.sandbox.protocol import framed

_WORKER = "harness.sandbox.worker"
# What a worker's Python is started with. It reads `code_message()`, and then a `Setup`.
BOOTSTRAP = f"""
import marshal, sys
def read():
    try:
        size = int.from_bytes(sys.stdin.buffer.read(4), "big")
        message = sys.stdin.buffer.read(size)
    except OSError:
        sys.exit()
    return message if size and len(message) == size else sys.exit()  # The parent has gone.
for name, code in marshal.loads(read()):
    module = sys.modules[name] = type(sys)(name)
    parent, _, child = name.rpartition(".")
    setattr(sys.modules.get(parent, module), child, module)
    exec(code, vars(module))
import pickle
sys.modules["{_WORKER}.boot"].main(pickle.loads(read()))
"""


@cache
def code_message() -> bytes:
    return framed(marshal.dumps(list(worker_modules().items())))


def worker_modules() -> dict[str, CodeType]:
    """Each after its package and all that it imports. Packages go empty."""
    modules: dict[str, CodeType] = {}

    def add(name: str) -> None:
        if name and name not in modules:
            add(name.rpartition(".")[0])
            code = compile("", "", "exec") if _children(name) else _code_of(name)
            for imported in _imported_by(code):
                add(imported)
            modules[name] = code

    for name in (*(f"{_WORKER}.{child}" for child in _children(_WORKER)), "harness.authoring"):
        add(name)
    return modules


def _imported_by(code: CodeType) -> Iterator[str]:
    """At its top level. A module's name is among `co_names` whole, with its dots."""
    for name in code.co_names:
        if name.startswith("harness."):
            yield name
            # As in `from harness.model import marks`.
            yield from (f"{name}.{child}" for child in _children(name) if child in code.co_names)


@cache
def _children(name: str) -> list[str]:
    """A package's modules. A plain module has none."""
    folders = _spec_of(name).submodule_search_locations
    return sorted(module.name for module in pkgutil.iter_modules(folders)) if folders else []


def _code_of(name: str) -> CodeType:
    spec = _spec_of(name)
    # pytest loads a plugin's installed files itself, with a loader that gives out no code.
    gives_code = hasattr(spec.loader, "get_code")
    loader: Any = spec.loader if gives_code else SourceFileLoader(name, spec.origin)
    code: CodeType = loader.get_code(name)
    return code


@cache
def _spec_of(name: str) -> Any:
    return find_spec(name)
