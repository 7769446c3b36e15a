"""How to look at an object whose attributes are the student's to choose: through its methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from harness.drafting.classes import CALLS, ClassPlan, indented
from harness.drafting.draft_text import python_text
from harness.drafting.inputs import MAX_ITEMS, Inputs, drawn_for, size_of, with_indices
from harness.drafting.targets import Target
from harness.drafting.trials import ScriptRunner
from harness.model.cases import CaseRun
from harness.values.kinds.objects import UNFIXED

STATES, MAX_OBSERVERS, VALUES_TRIED, VALUES_KEPT = 80, 12, 6, 3
_HOLDERS = (list, tuple, set, dict)


class _Question(NamedTuple):
    method: Target
    given: Inputs
    text: str


_Replies = Mapping[str, list[CaseRun]]  # To each question, in each of the states.


def find_looks(owner: ClassPlan, runner: ScriptRunner) -> list[str]:
    """Every call that always answers, then those others that show something more."""
    questions = list(_questions(owner))
    asked = _survey(owner, [[f"look({question.text})"] for question in questions], runner)
    replies = {question.text: runs for question, runs in zip(questions, asked, strict=True)}
    questions = [
        question for question in questions if UNFIXED not in str(_seen(replies[question.text]))
    ]
    safe = _safe_among(questions, replies)
    lines = [f"look({question.text})" for question in safe]
    known = [_seen(replies[question.text]) for question in safe]
    others = [
        question
        for question in questions
        if question.method.changes_state or _fails(replies[question.text])
    ]
    others = [
        question for question in others if not all(run.faults for run in replies[question.text])
    ]
    # What changes the object comes last, as it spoils it for the rest.
    others.sort(key=lambda question: question.method.changes_state)
    blocks = [
        (question, block)
        for question in others
        if (block := _guarded(question, safe, replies, runner))
    ]
    surveyed = _survey(owner, [block for _, block in blocks], runner)
    # A few states may happen to be told apart, but only a list shows all that an object holds.
    answers = (
        observation.value
        for question in safe
        for run in replies[question.text]
        for observation in run.observations
    )
    is_listed = any(type(answer) in _HOLDERS for answer in answers)
    for (question, block), runs in zip(blocks, surveyed, strict=True):
        shows_more = _states_told([*known, _seen(runs)]) > _states_told(known)
        if not _fails(runs) and (shows_more or (question.method.changes_state and not is_listed)):
            lines += block
            known.append(_seen(runs))
            if question.method.changes_state:
                break
    return lines


def _questions(owner: ClassPlan) -> Iterator[_Question]:
    for method in sorted(owner.methods, key=lambda method: len(method.parameters)):
        asked = method.with_defaults() if method.changes_state else method
        if not method.unknown and len(asked.parameters) <= (0 if method.changes_state else 2):
            shapes = list(asked.parameters.values())
            values = drawn_for(shapes, owner.constants, 40)
            values = with_indices(values, shapes) or sorted(values, key=size_of)[:VALUES_TRIED]
            for given in values:
                texts = list(map(python_text, given))
                yield _Question(method, given, asked.call(owner.variable, texts))


def _survey(
    owner: ClassPlan, blocks: Sequence[list[str]], runner: ScriptRunner
) -> list[list[CaseRun]]:
    """The runs of each block of lines, on the same spread of states."""
    if not blocks or not owner.histories:
        return [[] for _ in blocks]
    names = list(owner.state_shapes)
    lines = [owner.building(names), *owner.calling()]
    for index, block in enumerate(blocks):
        lines += [f"if value == {index}:", *indented(block)]
    trial = runner.trial([*names, CALLS, "value"], lines)
    spread = owner.histories[:: -(-len(owner.histories) // STATES)]
    states = [(*owner.state_of(history), history.calls) for history in spread]
    built = trial.runs_of([(*state, -1) for state in states])
    states = [state for state, run in zip(states, built, strict=True) if not run.faults]
    runs = trial.runs_of([(*state, index) for index in range(len(blocks)) for state in states])
    # What the set-up prints is no part of the answer.
    runs = [
        run._replace(
            observations=tuple(
                observation
                for observation in run.observations
                if observation.line > trial.call_line + 2
            )
        )
        for run in runs
    ]
    return [runs[index * len(states) : (index + 1) * len(states)] for index in range(len(blocks))]


def _seen(runs: list[CaseRun]) -> list[str]:
    return [repr([observation.snapshot for observation in run.observations]) for run in runs]


def _fails(runs: list[CaseRun]) -> bool:
    return any(run.faults for run in runs)


def _states_told(columns: list[list[str]]) -> int:
    return max(1, len(set(zip(*columns, strict=True))))


def _safe_among(questions: list[_Question], replies: _Replies) -> list[_Question]:
    """Those that never fail, change nothing, and do not always say the same."""
    variety = {text: len(set(_seen(runs))) for text, runs in replies.items()}
    by_method: dict[str, list[_Question]] = {}
    for question in questions:
        if (
            not question.method.changes_state
            and not _fails(replies[question.text])
            and variety[question.text] > 1
        ):
            by_method.setdefault(question.method.name, []).append(question)
    safe = []
    for own in by_method.values():
        best = sorted(own, key=lambda question: -variety[question.text])
        most = VALUES_KEPT + (len(own[0].given) > 1)  # All of a 2 by 2 grid.
        safe += [question for question in own if question in best[:most]]
    return ([question for question in safe if not question.method.takes_objects] or safe)[
        :MAX_OBSERVERS
    ]


def _guarded(
    question: _Question, safe: list[_Question], replies: _Replies, runner: ScriptRunner
) -> list[str]:
    """Lines that ask it only where the task says what must happen, or none if none can."""
    runs, lines = replies[question.text], [f"look({question.text})"]
    if all(observation.value is None for run in runs for observation in run.observations):
        return []
    if _fails(runs):
        answered = [not run.faults for run in runs]
        guards = (
            text
            for other in safe
            for text, holds in _conditions(other.text, question.given)
            if [holds(run.observations[0].value) for run in replies[other.text]] == answered
        )
        if guard := next(guards, ""):
            lines = [f"if {guard}:", *indented(lines)]
        elif all(runner.is_refusal(fault) for run in runs for fault in run.faults):
            lines = ["try:", *indented(lines), "except Exception:", '    look("an exception")']
        else:
            return []
    is_taker = question.method.changes_state
    return [f"for _ in range({MAX_ITEMS}):", *indented(lines)] if is_taker else lines


def _conditions(text: str, given: Inputs) -> Iterator[tuple[str, Callable[[Any], bool]]]:
    yield text, bool
    yield f"not {text}", lambda answer: not answer
    if given:
        value, shown = given[0], python_text(given[0])
        yield (
            f"{shown} in {text}",
            lambda answer: type(answer) in _HOLDERS and value in list(answer),
        )
        yield (
            f"{shown} < {text}",
            lambda answer: type(answer) is type(value) is int and value < answer,
        )
