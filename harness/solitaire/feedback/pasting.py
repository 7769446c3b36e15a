"""A failed case as the few lines of Python that show the fault when pasted."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.model.case import Case
from harness.solitaire.cases.scripts import call_for, names_assignment
from harness.solitaire.handout import CLASSES, COLUMNS, DRAW, LIBRARY, PILE
from harness.solitaire.probes import observe

MIN_CALLS_IN_A_LOOP = 4
_MOVES = {call_for(move): move[0] for move in (DRAW, PILE, *COLUMNS)}
# A step that passed with one of these changed nothing, so the fault shows without it.
_LOOKING_ONLY = (observe.answer_only, observe.answer, observe.board, observe.stack_text)


def calls_to(case: Case, step: int, ending: Sequence[str]) -> tuple[str, ...]:
    """The calls before `step`, and then `ending` in place of it."""
    earlier = [one.code for one in case.steps[:step] if one.code and one.probe not in _LOOKING_ONLY]
    writing = []
    for name, content in case.files.items():
        writing += [
            names_assignment((content or b"").decode().split()),
            f'with open("{name}", "w") as deckFile:',
            '    deckFile.write("\\n".join(names.split()))',
        ]
    return with_import([*writing, *_shortened(earlier), *ending])


def with_import(code: Sequence[str]) -> tuple[str, ...]:
    # At Python's prompt, a block needs a blank line after it.
    text = re.sub(r"(?m)^(    \S.*)\n(?=\S)", r"\1\n\n", "\n".join(code))
    used = [name for name in CLASSES if re.search(rf"\b{name}\b", text)]
    return f"from {LIBRARY.removesuffix('.py')} import {', '.join(used)}", *text.split("\n")


def _shortened(calls: Sequence[str]) -> Iterator[str]:
    for is_move, group in groupby(calls, _MOVES.__contains__):
        run = list(group)
        runs = [(call, len(list(same))) for call, same in groupby(run)]
        if not is_move or len(run) < MIN_CALLS_IN_A_LOOP:
            yield from run
        elif len(runs) <= MIN_CALLS_IN_A_LOOP:
            yield from (f"for _ in range({n}):\n    {call}" if n > 1 else call for call, n in runs)
        else:
            letters = "".join(_MOVES[call] for call in run)
            yield f'for move in "{letters}":\n' + "\n".join(_dispatch(letters))


def _dispatch(letters: str) -> Iterator[str]:
    if letters.isdecimal():
        yield "    table.columnToFoundation(int(move))"
        return
    for move in (DRAW, PILE):
        if _MOVES[call_for(move)] in letters:
            yield f'    if move == "{_MOVES[call_for(move)]}": {call_for(move)}'
    if not letters.isalpha():
        yield "    if move.isdigit(): table.columnToFoundation(int(move))"
