"""How a worker runs each kind of case. The other half of a kind is its file in `cases/`.

A runner is called under the case's limits, and records what it sees with `looking`. Whatever it
lets escape is the case's fault. The import has no runner, because loading is what runs it, and
`suite.py` runs tests, because they depend on those before them.
"""

import importlib
import sys
from collections.abc import Callable
from typing import Any

from harness.model.cases import EXPERIMENT, SCRIPT, Case
from harness.sandbox.protocol import PACKAGE
from harness.sandbox.worker import looking
from harness.sandbox.worker.code import Engine


def _run_script(engine: Engine, case: Case) -> None:
    names: dict[str, Any] = {"__name__": f"{PACKAGE}.cases", "__package__": PACKAGE}
    names.update(__entered__={}, __listen__=looking.listen, __heard__=looking.heard)
    for statement in engine.setup.scripts[case.function]:
        exec(statement, names)
    engine.record.outermost = sys._getframe()
    names[case.function](*case.arguments)


def _run_experiment(engine: Engine, case: Case) -> None:
    experiment = getattr(importlib.import_module(case.module), case.function)
    looking.look(experiment(engine.code, *case.arguments))


RUNNERS: dict[str, Callable[[Engine, Case], None]] = {
    SCRIPT: _run_script,
    EXPERIMENT: _run_experiment,
}
