"""Running the student's own tests, to see which classes' methods they really call."""

import builtins
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from harness.run.worker.console import Keyboard
from harness.run.worker.scene import Observation, Scene
from harness.solitaire.handout import CLASSES, METHODS, START_DECK

TEST_STEPS = 200_000
MAX_TESTS, MAX_RUNAWAYS = 100, 6
# The starter's skeleton prints things too, so printing alone is a test only if it goes further.
PRINTING_METHODS = ("__str__", "displayTable")
PRINTS_THAT_MAKE_A_TEST = 3


def run_own_tests(
    scene: Scene,
    functions: list[str],
    loose_code: CodeType | None,
    test_lines: set[int],
    checking_lines: set[int],
) -> Observation:
    """Without `loose_code` it is a first look, and leaves each test once that has shown enough."""
    scene.library.forget_state()
    bench, members, names = scene.bench, scene.library.members, vars(scene.library.module)
    bench.scratch.stand_in = START_DECK
    tested: set[str] = set()
    printed_at: dict[str, set[int]] = {name: set() for name in CLASSES}
    running = [""]

    def spy(member: str, method: Callable[..., Any]) -> Callable[..., Any]:
        class_name, name = member.split(".")

        def spied(*arguments: Any, **keywords: Any) -> Any:
            if class_name not in tested and (line := sys._getframe(1).f_lineno) in test_lines:
                printed_at[class_name].add(line)
                goes_further = len(printed_at[class_name]) >= PRINTS_THAT_MAKE_A_TEST
                if name not in PRINTING_METHODS or line in checking_lines or goes_further:
                    tested.add(class_name)
                if len(tested) == len(CLASSES) or (
                    class_name in tested and not loose_code and running[0] == f"test{class_name}"
                ):
                    bench.meter.stop("enough")
            return method(*arguments, **keywords)

        return spied

    for member in METHODS:
        members.replace(member, spy(member, members.current(member)))
    sys.stdin = Keyboard([START_DECK] * 50, lambda: bench.meter.stop("input"))
    runaways = 0
    for running[0] in functions[:MAX_TESTS]:
        test = names.get(running[0])
        if (
            len(tested) < len(CLASSES)
            and runaways < MAX_RUNAWAYS
            and isinstance(test, FunctionType)
        ):
            # A test's parameter is most often the name of a deck.
            required = test.__code__.co_argcount - len(test.__defaults__ or ())
            fault = bench.attempt(partial(test, *[START_DECK] * required), TEST_STEPS).fault
            runaways += bool(fault and fault["kind"] == "endless")
    if loose_code and len(tested) < len(CLASSES):
        # Each statement gets its turn, even after one that failed.
        vars(builtins).update(__begin__=lambda *_: True, __finish__=lambda *_: None)
        bench.attempt(lambda: exec(loose_code, names), TEST_STEPS)
    return {"tested": " ".join(sorted(tested))}
