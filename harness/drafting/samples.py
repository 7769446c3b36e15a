"""The runs of a program that an author describes to `solgrade new`."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.model.messages import InputError, listed

RUN_OPTIONS = ("--typed", "--args", "--draws")
PROGRAM_OPTION = "--program"


class Sample(NamedTuple):
    typed: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    draws: tuple[int, ...] = ()
    program: str = ""  # Empty for any that can take it.


def samples_in(options: Sequence[tuple[str, Sequence[str]]]) -> list[Sample]:
    """The first of each option is the first run, and so on. One that is given once is for all."""
    by_program: dict[str, dict[str, list[tuple[str, ...]]]] = {}
    program = ""
    for option, words in options:
        if option == PROGRAM_OPTION:
            program = words[0].replace("\\", "/").rpartition("/")[2]
        else:
            by_program.setdefault(program, {}).setdefault(option, []).append(tuple(words))
    return [sample for name, given in by_program.items() for sample in _paired(name, given)]


def _paired(program: str, given: dict[str, list[tuple[str, ...]]]) -> list[Sample]:
    count = max(map(len, given.values()))
    if any(len(runs) not in (1, count) for runs in given.values()):
        counts = listed([f"{option} {len(runs)} times" for option, runs in given.items()])
        raise InputError(
            f"It is not clear which go together: there is {counts}. Give each once for every run, "
            "with nothing after it where a run has none, or just once for all the runs."
        )
    typed, args, draws = (
        runs * count if len(runs := given.get(option, [()])) == 1 else runs
        for option in RUN_OPTIONS
    )
    return [
        Sample(lines, words, tuple(map(_whole, numbers)), program)
        for lines, words, numbers in zip(typed, args, draws, strict=True)
    ]


def _whole(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise InputError(f'--draws takes whole numbers, and "{word}" is not one.') from None
