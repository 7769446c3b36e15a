"""A mark taken from correct code is the worst bug."""

import pytest

from benchmarks.programs import CORRECT, REFERENCE, Program
from harness.model.result import Status
from tests.support import having, lost

SLOW_LT = """
mine = theirs = place = 0
for rank in self.VALID_RANKS:
    for suit in self.VALID_SUITS:
        place += 1
        if rank + suit == self.getRank() + self.getSuit():
            mine = place
        if rank + suit == anotherCardNode.getRank() + anotherCardNode.getSuit():
            theirs = place
return mine < theirs
"""
QUARTIC_SORT = """
taken = []
while self.getSize() > 0:
    card = self.pop()
    place = 0
    for _ in taken:
        place = len([other for other in taken if other < card])
    taken.insert(place, card)
for card in taken:
    self.append(card)
"""
EMPTY_POP = 'assert self.__size > 0, "cannot pop from an empty list"'
FOUNDATIONS = "foundations = [self.__diamonds, self.__spades, self.__hearts, self.__clubs]"
KEPT = REFERENCE.in_lib(FOUNDATIONS, "foundations = self.__bySuit")
KEEP = FOUNDATIONS.replace("foundations", "self.__bySuit")

FREE_CHOICES = {
    "a very slow sort": REFERENCE.with_body("CardNode.__lt__", SLOW_LT).with_body(
        "CardList.sort", QUARTIC_SORT
    ),
    "an empty pop gives None": REFERENCE.in_lib(EMPTY_POP, "if not self.__size: return None"),
    "a popped node keeps its links": REFERENCE.in_lib(
        "        card.setPrevious(None)\n        self.__size -= 1", "        self.__size -= 1"
    ),
    "an attribute first set in rigGame": KEPT.with_body(
        "Table.rigGame", f"self.__deck.sort()\n{KEEP}"
    ),
    "an attribute first set in dealGame": KEPT.in_lib(
        "        for row in range(COLUMN_COUNT):",
        f"        {KEEP}\n        for row in range(COLUMN_COUNT):",
    ).in_lib(
        "in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:", "in self.__bySuit:"
    ),
    "stacks of the student's own": KEPT.in_lib(
        "        self.__clubs = CardStack()",
        "        self.__clubs = CardStack()\n        self.__bySuit = [CardStack() for _ in 'DSHC']",
    )
    .in_lib(
        "in [self.__clubs, self.__hearts, self.__spades, self.__diamonds]:", "in self.__bySuit:"
    )
    .in_lib(
        "self.__clubs, self.__hearts, self.__spades, self.__diamonds, sep",
        "*self.__bySuit[::-1], sep",
    ),
    "a global count of moves": REFERENCE.in_lib("EMPTY_PILE = ", "MOVED = []\nEMPTY_PILE = ")
    .in_lib('    print("Moving"', '    MOVED.append(card)\n    print("Moving"')
    .with_body("Table.gameWon", "return len(MOVED) == 52"),
    "exit after the goodbye": REFERENCE.in_main('Goodbye...")', 'Goodbye...")\n    exit()'),
    "no main guard": REFERENCE.in_main('if __name__ == "__main__":\n    main()', "main()"),
    "trailing spaces and blank lines": REFERENCE.in_main("DIVIDER)", 'DIVIDER + "  ")').in_main(
        'Goodbye...")', 'Goodbye...\\n\\n")'
    ),
    "columns swept backwards": REFERENCE.in_main(
        "range(COLUMN_COUNT)", "range(COLUMN_COUNT)[::-1]"
    ),
    "a pause after a bad name": REFERENCE.in_main(
        'print("Cannot read from", filename)', 'input("No such file. Press Enter.")'
    ),
    "a test that takes the deck's name": REFERENCE.in_lib("    testTable()\n", "")
    .in_lib("testTable()", "testTable(name)")
    .in_lib('"startDeck.txt"', "name"),
    "the deck's name in small letters": REFERENCE.in_lib(
        "def testCardNode", "Table().populateDeck('startdeck.txt')\ndef testCardNode"
    ),
    "silence after a bad name": REFERENCE.in_main('print("Cannot read from", filename)', "pass"),
    "a failing assert under the guard": REFERENCE.in_lib("    testTable()\n", "    assert False\n"),
    "banned words in a docstring": REFERENCE.in_lib(
        "Flip the card.", "from x import y, then break"
    ),
    "a non-ASCII author": REFERENCE.in_lib("the solgrade project", "Zoë Åkesson"),
}


@pytest.mark.parametrize("program", [REFERENCE, *CORRECT.values()], ids=["reference", *CORRECT])
def test_a_correct_solution_passes_everything(grade, program):
    result = grade(program)
    assert (result.score, result.max_score, result.flags) == (100, 100, ())
    assert len(having(result, Status.PASS)) == 36
    assert not any(criterion.findings for criterion in result.criteria)


@pytest.mark.parametrize("choice", FREE_CHOICES)
def test_a_free_choice_costs_nothing(grade, choice):
    result = grade(FREE_CHOICES[choice])
    assert (lost(result), result.flags) == (set(), ())


@pytest.mark.parametrize(
    ("encoding", "newline", "python_refuses"),
    [
        ("utf-8-sig", "\r\n", False),
        ("utf-8", "\r", False),
        ("utf-16", "\r\n", True),
        ("cp1252", "\n", True),
    ],
)
def test_how_a_file_was_saved_costs_nothing(grade, encoding, newline, python_refuses):
    program = FREE_CHOICES["a non-ASCII author"]
    program = Program(program.lib.replace("\n", newline), program.main.replace("\n", newline))
    result = grade(program, encoding=encoding)
    assert result.score == 100
    notes = [finding.message for finding in result.criterion("rules.runs").findings]
    assert any("Python itself refuses" in note for note in notes) == python_refuses


@pytest.mark.parametrize("dashes", ["- -", "- - "])
def test_spaced_dashes_are_one_slip_of_the_transcript(grade, dashes):
    result = grade(REFERENCE.in_lib('EMPTY_PILE = "--"', f'EMPTY_PILE = "{dashes}"'))
    assert (lost(result), result.score) == ({"main.transcript"}, 99.5)
