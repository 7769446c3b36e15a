"""What a worker may read and import from outside its scratch folder.

Landlock and the audit hook both ask this, so they cannot disagree.
"""

import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any

from harness.model.environment import Environment

# An installed harness, reference included, may sit inside the standard library's folder.
_THIRD_PARTY_FOLDERS = ("site-packages", "dist-packages")


class Readable:
    def __init__(self, environment: Environment) -> None:
        # A worker is started without `site`, so its path holds the standard library alone.
        standard = [os.path.realpath(entry) for entry in sys.path if os.path.exists(entry)]
        self.library = [*standard, *_time_zone_folders()]
        self.granted = environment.readable_paths

    def allows(self, real_path: str) -> bool:
        if any(is_inside(real_path, path) for path in self.granted):
            return True
        is_third_party = any(part in _THIRD_PARTY_FOLDERS for part in real_path.split(os.sep))
        return not is_third_party and any(is_inside(real_path, folder) for folder in self.library)

    def whole_paths(self) -> Iterator[str]:
        """The same, as files and folders with nothing left out of them."""
        yield from self.granted
        for folder in self.library:
            names = os.listdir(folder) if os.path.isdir(folder) else []
            if any(name in _THIRD_PARTY_FOLDERS for name in names):
                yield from (
                    f"{folder}/{name}" for name in names if name not in _THIRD_PARTY_FOLDERS
                )
            else:
                yield folder


class PackageFinder:
    """For `sys.meta_path`. Their folder stays off `sys.path`, as it holds other packages too."""

    def __init__(self, environment: Environment) -> None:
        self._packages, self._other_paths = environment.packages, environment.other_readable_paths

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._packages:
            return None
        from importlib.util import spec_from_file_location

        if os.path.isdir(path := self._packages[name]):  # It has no `__init__.py`.
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [path]
            return spec
        return spec_from_file_location(name, path)

    def find_distributions(self, context: Any) -> Iterator[Any]:
        """For a package that asks `importlib.metadata` for its own version."""
        from importlib import metadata

        wanted = re.sub(r"[-.]", "_", context.name or "").lower()
        for path in (path for path in self._other_paths if path.endswith(".dist-info")):
            if wanted in ("", os.path.basename(path).partition("-")[0].lower()):
                yield metadata.Distribution.at(path)


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def _time_zone_folders() -> list[str]:
    """Where `zoneinfo` looks."""
    import sysconfig

    folders = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    return [
        os.path.realpath(folder)
        for folder in folders
        if os.path.isabs(folder) and os.path.isdir(folder)
    ]
