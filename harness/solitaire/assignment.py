"""Rigged Solitaire, put together for the engine."""

from harness.model.assignment import Assignment, Solution
from harness.solitaire import handout
from harness.solitaire.cases import lists, moves, nodes, program, provided, stacks, tables
from harness.solitaire.cases.scripts import sort_patience
from harness.solitaire.decks import fixture_bytes
from harness.solitaire.feedback.explain import explain
from harness.solitaire.probes.prepare import prepare
from harness.solitaire.rules.catalogue import EXPERIMENTS, INSPECTIONS

_PROBE_WORDS = """
    next previous tail size the node method itself a huge number after printing anything but fault
    suit table left return
    returned string changed card printers yes no shared missing something error crash endless
"""


def assignment(solution: Solution | None) -> Assignment:
    cards = (*handout.CARDS, *(card.lower() for card in handout.CARDS))
    return Assignment(
        library=handout.LIBRARY,
        program=handout.PROGRAM,
        written=tuple(handout.METHODS),
        provided=handout.PROVIDED,
        parameter_counts=handout.PARAMETER_COUNTS,
        slow_functions=("CardList.sort", "Table.rigGame"),
        patience=sort_patience(len(handout.CARDS)),
        files={handout.START_DECK: fixture_bytes("shuffled")},
        aspects=(
            *provided.aspects(),
            *nodes.aspects(),
            *lists.aspects(),
            *stacks.aspects(),
            *tables.setting_up(),
            *moves.aspects(),
            *tables.showing_and_winning(),
            *program.aspects(),
        ),
        prepare=prepare,
        experiments=EXPERIMENTS,
        explain=explain,
        inspections=INSPECTIONS,
        vocabulary=frozenset((*cards, *_PROBE_WORDS.split(), "riggedSolitaire", "assignment3")),
        solution=solution,
    )
