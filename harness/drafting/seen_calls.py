"""Cases for a function from the calls that the program makes. Other inputs may be no part of it."""

from collections.abc import Iterator, Sequence

from harness.drafting.classes import snake_case
from harness.drafting.draft_text import Group, python_text
from harness.drafting.mutants import SeenCall
from harness.drafting.targets import Target
from harness.drafting.trials import ScriptRunner
from harness.model.cases import Seen
from harness.model.messages import clipped

MAX_ASPECTS, MAX_CASES = 8, 10


def seen_call_groups(
    target: Target, calls: Sequence[SeenCall], runner: ScriptRunner
) -> Iterator[Group]:
    """One aspect for each way in which the reference ends."""
    own = {repr(call.arguments): call for call in calls if call.function == target.name}
    if not own:
        return
    names = list(next(iter(own.values())).arguments)
    by_name = {parameter.arg for parameter in target.node.args.kwonlyargs}
    passed = ", ".join(f"{name}={name}" if name in by_name else name for name in names)
    call_text = f"{target.name}({passed})"
    inputs = [tuple(call.arguments.values()) for call in own.values()]
    runs = runner.trial(names, [f"look({call_text})"]).runs_of(inputs)
    answers = [seen.value for run in runs for seen in run.observations if seen.kind == Seen.VALUE]
    lines = [f"look({call_text})"]
    if all(answer is None for answer in answers):
        changeable = (
            name for name, value in zip(names, inputs[0], strict=True) if _is_mutable(value)
        )
        lines = [call_text, *(f"look({name})" for name in changeable)]
    # All that is known of it is how the program uses it, and there None is as good as False.
    is_a_test = all(type(seen.value) is bool for run in runs for seen in run.observations)
    ways: dict[tuple[str, object], list[tuple[object, ...]]] = {}
    for call, arguments, run in zip(own.values(), inputs, runs, strict=True):
        if not run.faults:
            verdicts = [seen.value for seen in run.observations if type(seen.value) is bool]
            ways.setdefault(("", (call.last_line, *verdicts)), []).append(arguments)
        elif runner.is_refusal(run.faults[0]):
            ways.setdefault((run.faults[0].error, None), []).append(arguments)
    for number, ((error, _), given) in enumerate(list(ways.items())[:MAX_ASPECTS], 1):
        shown = clipped(", ".join(map(python_text, given[0])), 40)
        which = f"for `{target.name}({shown})`{' and the like' * (len(given) > 1)}."
        kind = error if target.promises_to_raise(error) else ""
        raising = [f"with raises({kind}):", f"    {call_text}"]
        yield Group(
            target.name,
            f"raises_{snake_case(error)}" if error else str(number),
            f"It raises {kind or 'an exception'} {which}" if error else f"It is right {which}",
            names,
            given[:MAX_CASES],
            raising if error else lines,
            view="bool" if is_a_test and not error else "",
        )


def _is_mutable(value: object) -> bool:
    return isinstance(value, list | dict | set)
