"""Text from a worker that held the reference is shown only in words known to be harmless."""

import builtins
import re
from collections.abc import Iterable, Iterator
from typing import Any

from harness.model.cases import CaseRun, Frame
from harness.model.dialogue import Dialogue

MAX_NUMBER = 10**12  # A longer one could spell something.
_TEXTS_OF_A_FAULT = ("message", "file", "error", "name", "module", "package")
_WORD = re.compile(r"\w+")
_COMMON_WORDS = """
    object has no attribute is not defined name list index out of range string tuple unsupported
    operand type types s for and or can only concatenate to str int bool missing required
    positional argument arguments takes but were was given callable subscriptable iterable in
    supported between instances cannot access local variable where it associated with a value
    returned non NoneType method function division by zero pop from empty substring found
    linked chain other change none after printing items iterator nothing something too large
    table plot narrow array series dataframe figure image title label legend line points bars x y
    compare itself called next previous tail size whole number attributes its own there
"""
_ALWAYS = frozenset(word.casefold() for word in (*_COMMON_WORDS.split(), *dir(builtins)))


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in set(texts) for word in _WORD.findall(text.casefold())}


def texts_of(runs: Iterable[CaseRun]) -> Iterator[str]:
    for run in runs:
        yield from (fault.message for fault in run.faults)
        waiting = [seen.snapshot for seen in run.observations]
        waiting += [[*told.said, *told.typed, told.last_words] for told in run.dialogues]
        while waiting:
            part = waiting.pop()
            if isinstance(part, str):
                yield part
            elif isinstance(part, list | dict):
                waiting += [*part, *part.values()] if isinstance(part, dict) else part


def redact(run: CaseRun, harmless: set[str]) -> CaseRun:
    def mask(match: re.Match[str]) -> str:
        word = match[0].casefold()
        is_known = word in harmless or word in _ALWAYS or (word.isdecimal() and len(word) <= 6)
        return match[0] if is_known else "?"

    def clean(part: Any, depth: int = 0) -> Any:
        if isinstance(part, str):
            return _WORD.sub(mask, part)
        if depth > 200 or (
            type(part) is int and abs(part) > MAX_NUMBER and str(part) not in harmless
        ):
            return {"other": "?"}
        if isinstance(part, dict):
            return {clean(key): clean(held, depth + 1) for key, held in part.items()}
        return [clean(held, depth + 1) for held in part] if isinstance(part, list) else part

    def frames(stack: Iterable[Frame]) -> tuple[Frame, ...]:
        return tuple(Frame(clean(frame.file), frame.line, clean(frame.function)) for frame in stack)

    def dialogue(told: Dialogue) -> Dialogue:
        return told._replace(
            said=tuple(map(clean, told.said)),
            typed=tuple(map(clean, told.typed)),
            last_words=clean(told.last_words),
            error=clean(told.error),
            caught=(clean(told.caught[0]), clean(told.caught[1]), told.caught[2]),
        )

    return run._replace(
        notes=tuple(map(clean, run.notes)),
        observations=tuple(
            seen._replace(snapshot=clean(seen.snapshot)) for seen in run.observations
        ),
        faults=tuple(
            fault._replace(
                frames=frames(fault.frames),
                **{field: clean(getattr(fault, field)) for field in _TEXTS_OF_A_FAULT},
            )
            for fault in run.faults
        ),
        programs=tuple(
            program._replace(
                printers=tuple(map(frames, program.printers)),
                dialogue=program.dialogue and dialogue(program.dialogue),
            )
            for program in run.programs
        ),
    )
