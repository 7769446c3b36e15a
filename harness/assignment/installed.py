"""Where the Python that runs solgrade, or a bundle, has what a worker needs."""

import os
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from harness.model.messages import InputError, listed

PYTEST_MODULES = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")
_NEVER_GIVEN = ("harness", "tests", "test", "__pycache__", "..", "")


class Installed(NamedTuple):
    """Some packages, with all that they need."""

    modules: Mapping[str, str] = {}  # Each name that may be imported, with its file or folder.
    other_paths: tuple[str, ...] = ()  # Their metadata, and their C libraries.
    versions: Mapping[str, str] = {}  # Of those that were asked for.
    named: tuple[str, ...] = ()  # The modules of those.


def pytest_paths() -> tuple[str, ...]:
    """Entries for `sys.path`. Nothing is imported to find them."""
    files = (spec.origin for spec in map(find_spec, PYTEST_MODULES) if spec and spec.origin)
    return tuple(dict.fromkeys(os.path.abspath(f"{file}/../..") for file in files))


def install_command(requirements: Iterable[str]) -> str:
    quoted = (f'"{text}"' if shlex.quote(text) != text else text for text in requirements)
    python = sys.executable if " " not in sys.executable else f'"{sys.executable}"'
    return f"{python} -m pip install {' '.join(quoted)}"


@cache
def installed(requirements: Sequence[str]) -> Installed:
    """Refuses one that this Python lacks."""
    if not requirements:
        return Installed()
    from packaging.requirements import Requirement

    wanted = [
        own for own in map(Requirement, requirements) if not own.marker or own.marker.evaluate()
    ]
    found = {own: _distribution(own.name) for own in wanted}
    unmet = {
        str(own): f"{own}" + (f" (this Python has {given.version})" if given else "")
        for own, given in found.items()
        if not given or not own.specifier.contains(given.version, prereleases=True)
    }
    if unmet:
        raise InputError(
            f"This assignment needs {listed(list(unmet.values()))}. To install what is missing, "
            f"run: {install_command(unmet)}"
        )
    entries = [entry for given in _with_their_needs(wanted) for entry in _entries(given)]
    return Installed(
        {name: path for name, path in entries if name},
        tuple(path for name, path in entries if not name),
        {own.name: given.version for own, given in found.items()},
        tuple(name for given in found.values() for name, _ in _entries(given) if name),
    )


def distribution_of(module: str) -> str:
    """The name by which pip knows it, or nothing if it is not installed."""
    from importlib import metadata

    if _distribution(module):
        return module
    return next(iter(metadata.packages_distributions().get(module, ())), "")


def _distribution(name: str) -> Any:
    from importlib import metadata

    # A bundle carries parts of a few, which are no installation.
    places = [path for path in sys.path if os.path.isdir(path or ".")]
    return next(iter(metadata.distributions(name=name, path=places)), None)


def _with_their_needs(wanted: Iterable[Any]) -> Iterator[Any]:
    from packaging.requirements import Requirement

    waiting, seen = list(wanted), set[object]()
    for own in waiting:
        key = own.name.lower().replace("_", "-"), *sorted(own.extras)
        if key not in seen and (given := _distribution(own.name)):
            seen.add(key)
            yield given
            for need in (
                text for text in given.requires or () if own.extras or "extra" not in text
            ):
                marker = (other := Requirement(need)).marker
                if not marker or any(marker.evaluate({"extra": x}) for x in ("", *own.extras)):
                    waiting.append(other)


def _entries(distribution: Any) -> Iterator[tuple[str, str]]:
    """What it has put in site-packages: each module's name and path, or only a path."""
    rows = (distribution.read_text("RECORD") or "").splitlines()
    names = {row.partition(",")[0].partition("/")[0] for row in rows}
    declared = (distribution.read_text("top_level.txt") or "").split()
    names = names or {*declared, *(f"{name}.py" for name in declared)}
    for name in sorted(names.difference(_NEVER_GIVEN)):
        path = os.path.abspath(str(distribution.locate_file(name)))
        module, _, rest = name.partition(".")
        is_module = module.isidentifier() and (not rest or rest.endswith(("py", "so", "pyd")))
        if os.path.exists(path):
            first = os.path.join(path, "__init__.py")
            yield module * is_module, first if os.path.isfile(first) else path
