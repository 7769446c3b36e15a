"""Where the Python that runs solgrade, or a bundle, has what a worker needs."""

import os
from importlib.util import find_spec

PYTEST_MODULES = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")


def pytest_paths() -> tuple[str, ...]:
    """Entries for `sys.path`. Nothing is imported to find them."""
    files = (spec.origin for spec in map(find_spec, PYTEST_MODULES) if spec and spec.origin)
    return tuple(dict.fromkeys(os.path.abspath(f"{file}/../..") for file in files))
