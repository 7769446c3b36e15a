"""Turning the worker's modules and the cases into bytes for its pipe."""

import marshal
from collections.abc import Iterable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any

from harness.model.assignment import Assignment
from harness.model.case import Case, Probe
from harness.run.worker import boot

# The first message holds the worker's own modules, so it runs from a zip and under Landlock.
BOOTSTRAP = f"""
import marshal, sys
read = sys.stdin.buffer.read
try:
    modules, setup = marshal.loads(read(int.from_bytes(read(4), "big")))
except (EOFError, OSError):  # The parent was killed while this was starting.
    sys.exit()
for name, code in modules:
    module = sys.modules[name] = type(sys)(name)
    exec(code, vars(module))
sys.modules["{boot.__name__}"].main(setup)
"""


def framed(message: Any) -> bytes:
    data = marshal.dumps(message)
    return len(data).to_bytes(4, "big") + data


def boot_message(assignment: Assignment, cases: Iterable[Case], forking: bool) -> bytes:
    """Everything that is the same for all submissions. It holds no answers and no weights."""
    cases = list(cases)
    graft = assignment.solution.graft if assignment.solution else None
    probes = [step.probe for case in cases for step in case.steps]
    probes += [boot.main, assignment.prepare, graft, *assignment.experiments]
    modules: dict[str, CodeType] = {}
    for name in dict.fromkeys(probe.__module__ for probe in probes if probe):
        _collect(name, modules)
    setup = {
        "forking": forking,
        "library": assignment.library,
        "members": dict(assignment.parameter_counts),
        "slow": assignment.slow_functions,
        "patience": assignment.patience,
        "files": dict(assignment.files),
        "prepare": _reference_to(assignment.prepare),
        "graft": _reference_to(graft),
        "cases": [pack_case(case) for case in cases],
    }
    return framed((list(modules.items()), setup))


def pack_case(case: Case) -> tuple[Any, ...]:
    steps: list[tuple[Any, ...]] = []
    setup: list[tuple[CodeType, int]] = []
    for index, step in enumerate(case.steps, 1):
        code = _compiled(step.code) if step.code else None
        if code and not step.probe and index < len(case.steps):
            setup.append((code, step.budget))
        else:
            limits = step.budget, step.patience, step.may_fail
            steps.append((setup, code, _reference_to(step.probe), step.arguments, *limits))
            setup = []
    return dict(case.files), steps


@cache
def _compiled(code: str) -> CodeType:
    try:
        return compile(code, "<case>", "eval")
    except SyntaxError:
        return compile(code, "<case>", "exec")


def _reference_to(probe: Probe | None) -> tuple[str, str] | None:
    return (probe.__module__, probe.__name__) if probe else None


def _collect(name: str, modules: dict[str, CodeType]) -> None:
    """Add a module, after the modules that it imports."""
    if name in modules:
        return
    spec: Any = find_spec(name)
    # pytest loads a plugin's installed files itself, with a loader that gives out no code.
    loader = (
        spec.loader if hasattr(spec.loader, "get_code") else SourceFileLoader(name, spec.origin)
    )
    code: Any = loader.get_code(name)
    for imported in code.co_names:
        if imported.startswith("harness."):
            _collect(imported, modules)
    modules[name] = code
