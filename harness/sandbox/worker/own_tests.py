"""Running the student's own tests, to see which classes and functions they really call."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import repeat
from types import CodeType, FunctionType
from typing import Any

from harness.sandbox.protocol import Limits
from harness.sandbox.worker.code import StudentCode
from harness.sandbox.worker.keyboard import Keyboard
from harness.sandbox.worker.looking import ENGINES

TEST_LIMITS = Limits(20_000, extra_steps=180_000)
MAX_TESTS, MAX_RUNAWAYS, MAX_TYPED = 100, 6, 50
# A starter's skeleton prints things too, so printing alone is a test only if it goes further.
PRINTS_THAT_MAKE_A_TEST = 3

Line = tuple[str, int]


def run_own_tests(
    code: StudentCode,
    functions: Sequence[tuple[str, str]],
    loose_code: Mapping[str, CodeType],
    test_lines: Collection[Line],
    checking_lines: Collection[Line],
    printers: Collection[str],
) -> list[str]:
    """`functions` are files and names. `printers` are the members that only show things."""
    engine = ENGINES[0]
    caller, sample = engine.caller, engine.setup.sample
    units = {member.partition(".")[0] for member in engine.interface.written}
    tested: set[str] = set()
    printed_at: dict[str, set[Line]] = {unit: set() for unit in units}

    def spy(member: str, call: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        unit = member.partition(".")[0]
        if unit not in tested and (line := _calling_line(code)) in test_lines:
            printed_at[unit].add(line)
            goes_further = len(printed_at[unit]) >= PRINTS_THAT_MAKE_A_TEST
            if member not in printers or line in checking_lines or goes_further:
                tested.add(unit)
            if tested == units:
                caller.meter.stop("enough")
        return call(*arguments, **keywords)

    for member in engine.interface.written:
        code.intercept(member, partial(spy, member))
    caller.scratch.fallback = sample
    sys.stdin = Keyboard(partial(next, repeat(sample or "1", MAX_TYPED), None), caller.meter)
    tests: list[Callable[[], Any]] = [
        partial(_call_test, engine.modules.loaded.get(file), name, sample)
        for file, name in functions[:MAX_TESTS]
    ]
    tests += [
        partial(engine.modules.run_each_statement, *file_and_code)
        for file_and_code in loose_code.items()
    ]
    runaways = 0
    for test in tests:
        if tested != units and runaways < MAX_RUNAWAYS:
            fault = caller.attempt(test, TEST_LIMITS).fault
            runaways += bool(fault and fault.kind == "endless")
    return sorted(tested)


def _calling_line(code: StudentCode) -> Line:
    frame: Any = sys._getframe(2)
    while frame.f_back and frame.f_code.co_filename not in code.texts:
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def _call_test(module: Any, name: str, sample: str) -> None:
    class_name, _, own_name = name.rpartition(".")
    if class_name:  # As unittest would.
        owner = getattr(module, class_name)()
        getattr(owner, "setUp", str)()
        getattr(owner, own_name)()
    elif isinstance(test := getattr(module, name), FunctionType):
        # A test's parameter is most often the name of a file.
        test(*[sample] * (test.__code__.co_argcount - len(test.__defaults__ or ())))
