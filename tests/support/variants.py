"""Rigged Solitaire with a free choice made, or a fault planted, and what each should lose."""

from dataclasses import replace

from tests.support.grading import ENDLESS_SORT, STALE_HEAD, WRONG_LT
from tests.support.programs import CORRECT, REFERENCE, ROOT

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
    "a sort that sets a flag, which rigGame asserts": REFERENCE.in_lib(
        "COLUMN_COUNT = ", "SORTED = [False]\nCOLUMN_COUNT = "
    )
    .in_lib(
        "            card = following\n", "            card = following\n        SORTED[0] = True\n"
    )
    .with_body("Table.rigGame", "SORTED[0] = False\nself.__deck.sort()\nassert SORTED[0]"),
    "a move that returns what displayTable returns": REFERENCE.in_lib(
        "        print(showTop(self.__playingPile))",
        "        print(showTop(self.__playingPile))\n        return True",
    )
    .in_lib(
        '        return moveToFoundation(self.__playingPile, foundations, "playing pile")',
        '        if not moveToFoundation(self.__playingPile, foundations, "playing pile"):\n'
        "            return False\n        print()\n        return self.displayTable()",
    )
    .in_main(
        "Foundation():\n        showTable(table)",
        "Foundation():\n        print()\n        print(DIVIDER)",
    ),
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
    "a global count of moves": REFERENCE.in_lib("COLUMN_COUNT = ", "MOVED = []\nCOLUMN_COUNT = ")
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


LT, GT, POP, SORT = "CardNode.__lt__", "CardNode.__gt__", "CardList.pop", "CardList.sort"
PILE, COLUMN = "Table.playPileToFoundation", "Table.columnToFoundation"
MAIN = {"main.reprompt", "main.play", "main.transcript"}
GOLDEN = (ROOT / "fixtures/transcript.txt").read_text()
STORED = f"print({GOLDEN.partition('startDeck.txt')[2][1:]!r})"
REVERSED_LT = REFERENCE.in_lib("sortingKey(self) < sortingKey", "sortingKey(self) > sortingKey")
CANCELLING = REVERSED_LT.in_lib("card < lower", "lower < card")
NO_FLIP = ("column.getTail().turnOver()", "pass")

CASES = {
    "a wrong comparison": (WRONG_LT, {LT}),
    "an endless sort": (ENDLESS_SORT, {SORT}),
    "a fault behind a fault": (STALE_HEAD.in_lib(*NO_FLIP), {POP, COLUMN}),
    "three deep": (
        WRONG_LT.with_body(POP, "return None").in_lib("index == row", "index == 0"),
        {LT, POP, "Table.dealGame"},
    ),
    "main's own slip behind a fault": (
        WRONG_LT.in_main("WINNER!", "Winner"),
        {LT, "main.transcript"},
    ),
    "two faults that cancel": (CANCELLING, {LT}),
    "two that cancel, and a third": (CANCELLING.in_lib(*NO_FLIP), {LT, COLUMN}),
    "a faulty helper costs each user": (
        REFERENCE.in_lib(
            "        cards.append(card)\n        return False", "        return False"
        ),
        {PILE, COLUMN},
    ),
    "the odd one out: push": (
        REFERENCE.in_lib("self.__cards.append(card)", "self.__cards.add(card)").in_lib(
            "top = self.__cards.getTail()", "top = self.__cards.getHead()"
        ),
        {"CardStack.push"},
    ),
    "the odd one out: drawThree": (
        REFERENCE.in_lib("__playingPile.append", "__playingPile.add"),
        {"Table.drawThree"},
    ),
    "a misspelled method": (REFERENCE.in_lib("peak(", "peek("), {"CardStack.peak"}),
    "a misspelled method that main calls": (
        REFERENCE.in_lib("drawThree", "draw3").in_main("drawThree", "draw3"),
        {"Table.drawThree"},
    ),
    "an added parameter": (
        REFERENCE.in_lib("drawThree(self)", "drawThree(self, count)")
        .in_lib("range(CARDS_PER_DRAW)", "range(count)")
        .in_main("drawThree()", "drawThree(3)"),
        {"rules.signatures"},
    ),
    "a changed provided method": (
        REFERENCE.in_lib("self.__deck.add(", "self.__deck.append("),
        {"rules.provided_unchanged"},
    ),
    "a main that skips the end of the game after a bad name": (
        REFERENCE.in_main("TITLE =", "MISSES = []\nTITLE =")
        .in_main('print("Cannot read from", filename)', "MISSES.append(filename)")
        .in_main("    playGame(table)\n", "    playGame(table)\n    if MISSES:\n        return\n"),
        {"main.reprompt"},
    ),
    "no ace rule": (
        REFERENCE.in_lib("foundation.isEmpty() and", "False and"),
        {PILE, COLUMN},
    ),
    "main never rigs": (REFERENCE.in_main("table.rigGame()", "pass"), MAIN - {"main.reprompt"}),
    "main stops early": (
        REFERENCE.in_main("moved = True\n    while", "moved = False\n    while"),
        MAIN - {"main.reprompt"},
    ),
    "main never ends": (REFERENCE.in_main("while moved:", "while True:"), MAIN - {"main.reprompt"}),
    "main ignores the name": (
        REFERENCE.in_main("populateDeck(filename)", 'populateDeck("C:/me/deck.txt")'),
        {"main.reprompt"},
    ),
    "main catches one kind of error": (
        REFERENCE.in_main("OSError", "FileNotFoundError"),
        {"main.reprompt"},
    ),
    "main is missing": (replace(REFERENCE, main=None), MAIN),
    "a stored transcript": (
        replace(
            REFERENCE,
            main=REFERENCE.main.partition("    table.rigGame()")[0] + f"    {STORED}\nmain()",
        ),
        MAIN - {"main.reprompt"},
    ),
    "an answer from a call count": (
        REFERENCE.with_body(
            "Table.gameWon", "self.asked = getattr(self, 'asked', 0) + 1\nreturn self.asked > 60"
        ),
        {"Table.gameWon"},
    ),
    "a stored board": (
        REFERENCE.with_body(
            "Table.displayTable", f"print({GOLDEN[GOLDEN.index('Found') :].partition('---')[0]!r})"
        ),
        {"Table.displayTable"},
    ),
    "top-level tests that fail through a method": (
        WRONG_LT.in_lib('if __name__ == "__main__":', "testCardNode()\nif False:"),
        {LT},
    ),
    "a wrong deal that sets an attribute and shows the table": (
        CORRECT["second_list_sort_table_prints_everything"].in_lib(
            "column.getTail().turnOver()", "pass", count=1
        ),
        {"Table.dealGame"},
    ),
    "a deal that is given up before it sets an attribute": (
        CORRECT["second_list_sort_table_prints_everything"].with_body(
            "Table.dealGame", "card = self.__deck.getTail()\nprint(card)"
        ),
        {"Table.dealGame"},
    ),
    "a draw from the pile, which never runs out as main expects": (
        CORRECT["swap_sort_tops_at_head_tabs"].in_lib(
            "playingPile.add(self.__deck.pop())", "playingPile.add(self.__playingPile.pop())"
        ),
        {"Table.drawThree"},
    ),
    "a draw that does nothing, under a main that waits for it to raise": (
        CORRECT["swap_sort_tops_at_head_tabs"].in_lib("while drawn <", "while drawn >"),
        {"Table.drawThree"},
    ),
    "a forgotten self": (
        REFERENCE.in_lib("dealGame(self)", "dealGame()"),
        {"Table.dealGame", "rules.signatures"},
    ),
    "a forgotten self in a provided method": (
        REFERENCE.in_lib("getSize(self)", "getSize()"),
        {"rules.provided_unchanged"},
    ),
    "a helper is not a misspelling of what was set aside": (
        REFERENCE.with_method("CardList", "def short(self):\n    'Doc.'").in_lib(
            "while card is not None:\n            #", "while card is not None\n            #"
        ),
        {SORT, "rules.runs"},
    ),
    "a method under quite another name": (
        REFERENCE.in_lib("gameWon", "isOver").in_main("gameWon", "isOver"),
        {"Table.gameWon"},
    ),
    "an endless constructor": (
        REFERENCE.in_lib("        self.__rank = rank.upper()", "        while True: pass"),
        {"rules.provided_unchanged"},
    ),
    "clearing the screen": (
        REFERENCE.in_main(
            "    printTitle()\n", "    __import__('os').system('cls')\n    printTitle()\n"
        ),
        {"rules.imports"},
    ),
    "a huge number beside __import__": (
        REFERENCE.in_main("TITLE =", f"import os\n'__import__'\nabs(0x{'f' * 4000})\nTITLE ="),
        {"rules.imports"},
    ),
    "a slip in the main guard": (REFERENCE.in_main('"__main__":', '"__main__"'), {"rules.runs"}),
    "a wrong table of suits": (
        CORRECT["second_list_sort_table_prints_everything"].in_lib(
            "'S': self.__spades", "'S': self.__hearts"
        ),
        {"Table.dealGame"},
    ),
    "a fault that an unwritten method keeps out of reach": (
        REFERENCE.with_body("CardStack.push", "pass").in_lib(
            "in [self.__clubs, self.__hearts,", "in [self.__clubs,"
        ),
        {"CardStack.push", "Table.gameWon"},
    ),
    "dealGame crashes before it sets an attribute": (
        FREE_CHOICES["an attribute first set in dealGame"].in_lib(
            "        self.__bySuit =", "        1 / 0\n        self.__bySuit ="
        ),
        {"Table.dealGame"},
    ),
}
