"""A failed case as the few lines of Python that show the fault when pasted."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.model.case import Case
from harness.solitaire.cases.scripts import names_assignment
from harness.solitaire.handout import CLASSES, LIBRARY
from harness.solitaire.probes import observe

_COLUMN_MOVE = re.compile(r"table\.columnToFoundation\((\d)\)")
_MAX_COLUMNS_A_LINE = 16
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
    text = "\n".join(code)
    used = [name for name in CLASSES if re.search(rf"\b{name}\b", text)]
    return f"from {LIBRARY.removesuffix('.py')} import {', '.join(used)}", *text.split("\n")


def _shortened(calls: Sequence[str]) -> Iterator[str]:
    for pattern, group in groupby(calls, lambda call: _COLUMN_MOVE.sub("column", call)):
        same = list(group)
        if len(same) < 3 or "\n" in pattern:
            yield from same
        elif pattern == "column":
            for start in range(0, len(same), _MAX_COLUMNS_A_LINE):
                columns = [call[-2] for call in same[start : start + _MAX_COLUMNS_A_LINE]]
                yield f"for column in [{', '.join(columns)}]:"
                yield "    table.columnToFoundation(column)"
        else:
            yield f"for _ in range({len(same)}):\n    {same[0]}"
