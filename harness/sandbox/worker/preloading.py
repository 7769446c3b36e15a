"""Importing an assignment's packages in the template, so that no upload waits for them."""

import contextlib
import importlib
import io
import os
import sys
from collections.abc import Callable

from harness.model.environment import Environment

# Much of a package is imported, and its fonts are read, only when it is first used.
_FIRST_USES = {
    "numpy": "import numpy.random, numpy.linalg, numpy.ma, numpy.testing",
    "pandas": """
import io, pandas
frame = pandas.read_csv(io.StringIO("a,b,c\\nx,1,2020-01-01"), parse_dates=["c"])
str(frame.groupby("a").b.mean()), str(frame.describe()), frame.to_csv()
""",
    "matplotlib": """
import io, sys, matplotlib.pyplot as pyplot
pyplot.bar(["a"], [1], label="a"), pyplot.legend(), pyplot.savefig(io.BytesIO())
"pandas" in sys.modules and sys.modules["pandas"].Series([1]).plot()
pyplot.close("all")
""",
}


def memory_gauge() -> Callable[[], int]:
    """Gives the bytes of address space in use. Make it before the worker is confined."""
    with contextlib.suppress(OSError):
        report = os.open("/proc/self/statm", os.O_RDONLY)

        def read() -> int:
            pages = int(os.read(report, 100).split()[0])
            os.close(report)
            return pages * os.sysconf("SC_PAGE_SIZE")

        return read
    return lambda: 1 << 32


def preload(environment: Environment) -> None:
    """What fails here fails again, and is reported, where the code imports it."""
    os.environ["MPLCONFIGDIR"] = os.path.abspath(".matplotlib")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        for name in environment.preloaded:
            if name.partition(".")[0] in environment.packages and name != "pylab":
                with contextlib.suppress(Exception):
                    importlib.import_module(name)
        for name, code in _FIRST_USES.items():
            with contextlib.suppress(Exception):
                exec(code if name in sys.modules else "", {})
