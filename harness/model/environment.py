"""The surroundings in which cases run. Every guard of a worker is derived from this one record."""

import os
from collections.abc import Mapping
from typing import NamedTuple


class Environment(NamedTuple):
    """The same for the reference and for every upload."""

    # What may be imported besides the standard library: each name, with its file or folder.
    packages: Mapping[str, str] = {}
    other_readable_paths: tuple[str, ...] = ()  # Files or folders, such as a package's C libraries.
    preloaded: tuple[str, ...] = ()  # Modules of those that are imported once, for all uploads.
    # Where pytest is. It is imported before a worker is confined, so these need not be readable.
    pytest_paths: tuple[str, ...] = ()

    memory_bytes: int = 384 << 20
    file_bytes: int = 1 << 20
    writes_per_case: int = 500
    threads: int = 200
    recursion_depth: int = 1_060  # A student's own run has 1,000 frames, and the worker adds some.
    # Between two grants of steps: until the budget is emptied, and until the worker is killed.
    cpu_seconds: tuple[float, float] = (1.0, 1.5)

    # What the clock reads as each case starts, in seconds since 1970.
    now: int = 1_758_119_720  # Wednesday 2025-09-17 14:35:20 UTC: no two fields are alike.

    # The process's own. Of the grader's, it gets only those without which Python cannot start.
    variables: Mapping[str, str] = {
        "PYTHONHASHSEED": "0",
        "TZ": "UTC0",
        "USER": "student",
        "MPLBACKEND": "Agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        # One thread, so that sums are added in one order, and time is counted once.
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        # Or each thread would take 64 MB of the memory, and keep its stack once it has ended.
        "GLIBC_TUNABLES": "glibc.malloc.arena_max=1:glibc.pthread.stack_cache_size=0",
    }

    @property
    def readable_paths(self) -> list[str]:
        """All that may be read besides Python's own library and the scratch folder."""
        packages = (
            os.path.dirname(file) if os.path.basename(file) == "__init__.py" else file
            for file in self.packages.values()
        )
        return [os.path.realpath(path) for path in (*packages, *self.other_readable_paths)]
