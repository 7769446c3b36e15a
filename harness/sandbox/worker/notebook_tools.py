"""What a notebook finds in Jupyter and Colab. Here all of it is accepted, and does nothing."""

import builtins
import sys
from functools import partial
from types import ModuleType
from typing import Any

from harness.sandbox.memory_importer import MemoryImporter

_MODULES = (
    *("IPython", "IPython.display", "IPython.core", "IPython.core.display", "google.colab"),
    *("IPython.core.interactiveshell", "google.colab.drive", "google.colab.files", "google"),
)


class _Idle:
    def __getattr__(self, name: str) -> "_Idle":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Idle()

    def __call__(self, *_: object, **__: object) -> "_Idle":
        return _Idle()

    def __iter__(self) -> Any:
        return iter(())

    def __bool__(self) -> bool:
        return False


def supply_notebook_tools(importer: MemoryImporter) -> None:
    vars(builtins).update(display=lambda *_, **__: None, get_ipython=_Idle())
    for name in _MODULES:
        if name not in sys.modules:
            importer.fillers[name] = partial(_fill, name)


def _fill(name: str, module: ModuleType) -> None:
    vars(module).update(__path__=[], __getattr__=_Idle().__getattr__, version_info=(99,))
    # matplotlib and pandas ask this, to learn whether they are in a notebook.
    vars(module).update({"get_ipython": lambda: None} if name == "IPython" else {})
