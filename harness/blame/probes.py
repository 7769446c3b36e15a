"""Trying an edit on a case, and what that costs. Blame and the search for the line share this.

Work is counted in steps, and all else at what it takes the time of, so no clock moves a mark.
"""

from types import CodeType

from harness.cases.aspect_run import AspectRun
from harness.edits.compiling import PlacedEdit, edited_file, edited_function
from harness.model.cases import Case, CaseRun
from harness.model.source import last_name
from harness.sandbox.protocol import Probe, StandIns

RUN_COST, LOOK_COST, LINE_COST = 500, 120, 60  # Of a case, an observation, and compiling a line.
_PLAIN_DECORATORS = {"property", "setter", "staticmethod", "classmethod"}


def steps_for(run: AspectRun, case: Case, leeway: int) -> int:
    """An edit's budget: `leeway` times the steps that the case is known to need."""
    own = run.run_of(case)
    return 300 + leeway * max(run.answers[case].steps, 0 if own.faults else own.steps)


def cost_of(got: CaseRun) -> int:
    return RUN_COST + got.steps + LOOK_COST * len(got.observations)


def probe_for(placed: PlacedEdit, stand_ins: StandIns, is_program: bool) -> Probe | None:
    """None if Python refuses the edit. Compiling is slow, so only its function is compiled."""
    edit, scope, source, _ = placed
    if not scope.function:
        code = edited_file(source, [edit])
        return code and Probe(source.name, (), code)
    if not (code := edited_function(placed)):
        return None
    # A program imports anew, and a decorator's wrapper hides the function: both need the file.
    if not is_program and set(map(last_name, scope.function.decorator_list)) <= _PLAIN_DECORATORS:
        return Probe(source.name, (scope.name,), code)
    file = dict(stand_ins.edited).get(source.name, source.code)  # With the others' faults mended.
    code = _with_function(file, code)
    if code == file:  # The edit adds or drops a `super()`, which changes the class's code too.
        code = edited_file(source, [edit])
    return code and Probe(source.name, (), code)


def _with_function(code: CodeType, function: CodeType) -> CodeType:
    if _signature(code) == _signature(function):
        return function
    parts = (
        _with_function(constant, function) if type(constant) is CodeType else constant
        for constant in code.co_consts
    )
    return code.replace(co_consts=tuple(parts))


def _signature(code: CodeType) -> object:
    """A property's getter and setter have one name."""
    return code.co_qualname, code.co_argcount, code.co_freevars
