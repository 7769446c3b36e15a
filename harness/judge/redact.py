"""Text from a worker that held the reference is shown only in words known to be harmless."""

import builtins
import re
from collections.abc import Iterable
from dataclasses import replace

from harness.model.case import CaseRun

_WORD = re.compile(r"\w+")
_PYTHON_WORDS = """
    object has no attribute is not defined name list index out of range string tuple unsupported
    operand type types s for and or can only concatenate to str int bool missing required
    positional argument arguments takes but were was given callable subscriptable iterable in
    supported between instances cannot access local variable where it associated with a value
    returned non NoneType method function division by zero pop from empty substring found
"""


def words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text)}


def texts_of(runs: Iterable[CaseRun]) -> set[str]:
    texts: set[str] = set()
    for run in runs:
        texts.update(fault.message for fault in run.faults)
        for observation in filter(None, run.observations):
            texts.update(observation, observation.values())
    return texts


def redact(run: CaseRun, harmless: set[str]) -> CaseRun:
    known = harmless | {*_PYTHON_WORDS.split(), *dir(builtins)}

    def mask(match: re.Match[str]) -> str:
        word = match[0]
        return word if word in known or (word.isdecimal() and len(word) <= 4) else "?"

    def clean(text: str) -> str:
        return _WORD.sub(mask, text)

    observations = tuple(
        observation and {clean(key): clean(value) for key, value in observation.items()}
        for observation in run.observations
    )
    faults = tuple(
        replace(
            fault,
            message=clean(fault.message),
            frames=tuple(replace(frame, function=clean(frame.function)) for frame in fault.frames),
        )
        for fault in run.faults
    )
    return replace(run, observations=observations, faults=faults)
