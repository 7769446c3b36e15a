"""The types that a setting can have, each with the words that tell a person how to write one."""

import builtins
import json
import math
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from harness.model import marks
from harness.model.leeway import IGNORABLE

MAX_MARK = 10_000
_NAME = r"\*|\.?\w+(?:\.\w+)*"
_A_LIST = 'a list of names in quotes, such as ["one", "two"]'
_CONTAINERS = {"list": list, "str": str, "dict": dict, "set": set}


class Form(NamedTuple):
    """What is asked of a value beyond its type."""

    wanted: str  # It follows the word "Write".
    fits: Callable[[Any], object] = lambda _: True
    objection: Callable[[Any], str] = lambda _: ""  # To one that fits, in a sentence of its own.


def _is_mark(number: float) -> bool:
    return 0 <= number <= MAX_MARK and math.isclose(marks.tidy(number), number)


def seconds_at(moment: str) -> int:
    """Since 1970. The cases' clock has no time zone but UTC."""
    read = datetime.fromisoformat(moment)
    return int(read.replace(tzinfo=read.tzinfo or UTC).timestamp())


def _is_moment(text: str) -> bool:
    try:
        return 0 <= seconds_at(text) < seconds_at("3000-01-01")
    except (ValueError, OverflowError):
        return not text


def _are_requirements(texts: tuple[str, ...]) -> bool:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        return not any(Requirement(text).url for text in texts)
    except InvalidRequirement:
        return False


def _each(pattern: str) -> Callable[[tuple[str, ...]], bool]:
    return lambda texts: all(re.fullmatch(pattern, text) for text in texts)


def _bans_nothing(names: tuple[str, ...]) -> str:
    for name in names:
        owner, _, method = name.rpartition(".")
        is_method = any(hasattr(kind, method) for kind in _CONTAINERS.values())
        if is_method and (owner in _CONTAINERS or name == method) and not hasattr(builtins, name):
            return f'"{name}" would ban nothing. For the method, write ".{method}".'
    return ""


Switch = Annotated[bool, Form("true or false")]
Text = Annotated[str, Form("text in quotes")]
Mark = Annotated[
    float, Form(f"a number from 0 to {MAX_MARK} with at most two decimals and no quotes", _is_mark)
]
Steps = Annotated[
    int, Form("a number from 0 to 1000000000, such as 3000000", lambda steps: 0 <= steps <= 10**9)
]
Tolerance = Annotated[
    float, Form("a number from 0 to 1, such as 1e-09", lambda share: 0 <= share <= 1)
]
Names = Annotated[tuple[str, ...], Form(_A_LIST, _each(_NAME))]
BannedNames = Annotated[tuple[str, ...], Form(_A_LIST, _each(_NAME), _bans_nothing)]
Patterns = Annotated[tuple[str, ...], Form(_A_LIST, _each(".+"))]
Prompts = Annotated[str, Form('"free" or "exact"', ("free", "exact").__contains__)]
Ignorable = Annotated[
    tuple[str, ...],
    Form(f"a list of any of {json.dumps(IGNORABLE)[1:-1]}", set(IGNORABLE).issuperset),
]
Moment = Annotated[
    str, Form("a date and time from 1970 to 2999, such as 2020-03-01T12:00:00", _is_moment)
]
Requirements = Annotated[
    tuple[str, ...], Form('a list as pip takes, such as ["numpy", "pandas>=2"]', _are_requirements)
]
Seconds = Annotated[int, Form("a whole number from 1 to 600", lambda seconds: 1 <= seconds <= 600)]
