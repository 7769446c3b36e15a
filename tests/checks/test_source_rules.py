"""The restrictions and style, each with small right and wrong programs."""

import sysconfig
from dataclasses import replace
from pathlib import Path

import pytest

from harness.batch.similarity import prints_of
from harness.checks.comments import shared_comments
from harness.checks.tampering import find_tampering
from harness.checks.verdicts import CHECKS
from harness.model.evidence import Evidence
from harness.model.result import CriterionResult, Status
from harness.model.rubric_reader import parse_rubric
from harness.source.read import read_source
from tests.support.grading import STARTER, lost
from tests.support.programs import LIBRARY, REFERENCE, SOLITAIRE, Program

HEADER = "\n".join(REFERENCE.lib.split("\n")[:3])
DRAW = "self.__playingPile.append(card)"


def evidence_of(submission, starter=None):
    sources = {name: read_source(name, file.data) for name, file in submission.files.items()}
    behaviour = {
        name: CriterionResult(name, Status.PASS, 1, 1) for name in (*CHECKS, "CardList.sort")
    }
    given = {LIBRARY: read_source(LIBRARY, starter.lib.encode())} if starter else {}
    interface, rubric = SOLITAIRE.interface, SOLITAIRE.rubric
    return Evidence(submission, sources, interface, rubric, given, behaviour, lambda *_, **__: None)


def verdict(criterion, program, starter=None):
    return CHECKS[criterion](evidence_of(program.submission(), starter))


def outcome(criterion, program, starter=None):
    found = verdict(criterion, program, starter)
    assert bool(found.findings) == bool(found.lost or found.doubtful)
    return "fail" if found.lost else "review" if found.doubtful else "pass"


def with_main(code):
    return replace(REFERENCE, main=f"{REFERENCE.main}\n{code}\n")


def with_test(code):
    return replace(
        REFERENCE, lib=f"{REFERENCE.lib}\ndef testMore(table):\n    'Doc.'\n    {code}\n"
    )


def with_header(text):
    return REFERENCE.in_lib(HEADER, text)


def helper(class_name, name):
    return REFERENCE.with_method(class_name, f"def {name}(self):\n    'Doc.'\n    return 0")


def long_function(statements):
    return with_main("def long():\n    'Doc.'\n" + "    print()\n" * statements)


def without_comments(program):
    def strip(text):
        lines = text.split("\n")
        return "\n".join(lines[:3] + [line.partition("  # ")[0] for line in lines[3:]])

    return Program(strip(program.lib), strip(program.main))


def renamed(program, names):
    for old, new in names.items():
        program = program.in_lib(old, new)
    return program


POOR = {
    "lower": "l",
    "following": "f",
    "faces": "ff",
    "ownPlace": "x1",
    "higher": "h",
    "foundations": "stuff",
}
BARE = Program(HEADER, HEADER + "\ndef show():\n    'Doc.'\n")
PROGRAMS = {
    "rules.break_continue": {
        "fail": [
            with_main("while True: break"),
            with_test("for _ in []: continue"),
            with_main("for x in []: break").in_lib("def getSize(self):", "def getSize(self)"),
        ],
        "pass": [with_main("breakTime = 'break'  # continue")],
    },
    "rules.imports": {
        "fail": [
            with_main("import os"),
            with_main("from os import path"),
            with_main("__import__('os')"),
            with_test("import random"),
            with_main("import riggedSolitaire, sys"),
            with_main("from . import other"),
        ],
        "pass": [
            with_main("import riggedSolitaire as rs"),
            with_main("__import__('riggedSolitaire')"),
            with_main("print('import os')"),
        ],
    },
    "rules.signatures": {
        "fail": [
            REFERENCE.in_lib("drawThree(self)", f"drawThree(self, {more})")
            for more in ("n", "n=3", "*rest", "*, n=3")
        ]
        + [REFERENCE.in_lib("(self, fromIndex)", "(self)")],
        "pass": [
            REFERENCE.in_lib("fromIndex", "place"),
            REFERENCE.in_lib("(self, fromIndex)", "(self, fromIndex: int) -> bool"),
        ],
    },
    "rules.helpers_private": {
        "fail": [
            with_main("print(Table()._Table__deck)"),
            with_main("print(getattr(Table(), '_Table__deck'))"),
            REFERENCE.in_lib(DRAW, "self.__deck._CardList__size"),
            helper("Table", "getCard").in_main(
                "showTable(table)\n    playGame", "table.getCard()\n    playGame"
            ),
            helper("CardStack", "count").in_lib("foundation.peak()", "foundation.count()"),
            helper("CardList", "isEmpty").in_lib(DRAW, "self.__deck.isEmpty()"),
            helper("CardList", "insert").in_lib("column.getTail().turnOver()", "column.insert()"),
        ],
        "pass": [
            with_test("print(table._Table__deck)"),
            helper("Table", "getCard").in_lib(DRAW, "self.getCard()"),
            helper("CardList", "isEmpty"),
            helper("CardList", "insert").in_lib(DRAW, "[].insert(0, card)"),
            REFERENCE.in_lib("anotherCardNode.getRank()", "anotherCardNode.__rank"),
            REFERENCE.in_lib("peak(", "peek("),
            with_main("class Oops(Exception):\n    pass"),
        ],
    },
    "style.header": {
        "fail": [
            with_header(text)
            for text in (
                "",
                "# Author:\n# Collaborators/References:",
                "# Author: Ada",
                "# Collaborators: none",
                "# Author: your name here\n# References: none",
                "# File name: lib.py\n# References: none",
                "# Wins by sorting\n# References: none",
            )
        ],
        "review": [with_header("# Author: Ada\n# Collaborators/References:")],
        "pass": [
            with_header(text)
            for text in (
                "#!/usr/bin/env python3\n# Name: Zoë\n# Collaborators: none",
                '"""Written by Ada.\n\nI worked alone."""',
                "# Author:\n#   Ada Quill\n# References:\n#   lecture 12",
                "# Ada Quill, 1234567\n# No collaborators",
                "'''\n@author: ada\nReferences: https://example.org\n'''",
                *(
                    f"# {name}\n# refs: none"
                    for name in (
                        "Ricardo Diaz",
                        "Ada van Quill - 1234567",
                        "CMPUT 175, Ada Quill",
                        "王小明 1234567",
                        "by ada quill",
                    )
                ),
                "# By Ada Quill\n# Collaborators/References: N/A",
            )
        ],
    },
    "style.docstrings": {
        "fail": [
            with_main("def extra():\n    print()"),
            REFERENCE.in_lib(
                '"""Sort the deck, so that the highest cards are dealt first."""', "# Sort"
            ),
        ],
        "pass": [
            REFERENCE.in_lib('"""Flip the card."""', ""),
            REFERENCE.in_lib('"""Check the comparisons between cards."""', ""),
        ],
    },
    "style.comments": {
        "fail": [
            without_comments(REFERENCE),
            without_comments(REFERENCE).in_lib(
                DRAW, f"{DRAW}  # TO DO: finish this\n            # print(card)"
            ),
        ],
        "review": [without_comments(REFERENCE).in_lib(DRAW, f"{DRAW}  # The tail is the top.")],
        "pass": [STARTER.with_body("Table.rigGame", "self.__deck.sort()")],
    },
    "style.names": {
        "fail": [
            renamed(REFERENCE, POOR | {"card ": "c ", "(card)": "(c)", "top ": "t ", "row": "r"})
        ],
        "review": [renamed(REFERENCE, POOR | {"top ": "t "})],
        "pass": [
            renamed(REFERENCE, {"index": "i", "row": "j", "lower": "l"}),
            with_main("".join(f"def f{n}(x, y):\n    print(x, y)\n" for n in range(30))),
        ],
    },
    "style.constants": {
        "fail": [replace(BARE, main=BARE.main + "    print(range(7))\n" * 3)],
        "review": [replace(BARE, main=BARE.main + "    print(3, 4, 7, 13, 24, 25, 52)\n")],
        "pass": [
            replace(BARE, main=BARE.main + "    print('----------')\n" * 12),
            replace(BARE, main=BARE.main + "    print(0, 1, 2, -1, 'A')\n" * 9),
            with_test("print(7, 7, 13, 13, 52, 52)\n" + "    print(7, 7, 13)\n" * 9),
        ],
    },
    "style.decomposition": {
        "fail": [
            long_function(60),
            with_main(
                "t = Table()\ninput()\nt.dealGame()\nt.drawThree()\n"
                + "t.playPileToFoundation()\nt.columnToFoundation(0)\n"
                + "print()\n" * 36
            ),
        ],
        "review": [long_function(45)],
        "pass": [long_function(44), with_test("print()\n" + "    print()\n" * 90)],
    },
}


@pytest.mark.parametrize(
    ("criterion", "wanted", "program"),
    [
        (criterion, wanted, program)
        for criterion, by_outcome in PROGRAMS.items()
        for wanted, programs in by_outcome.items()
        for program in programs
    ],
)
def test_a_rule_judges_a_small_program(criterion, wanted, program):
    assert outcome(criterion, program) == wanted
    assert all(finding.file and finding.line for finding in verdict(criterion, program).findings)


@pytest.mark.parametrize("criterion", [name for name in CHECKS if name.startswith("style.")])
def test_an_untouched_starter_earns_no_style_marks(criterion):
    assert verdict(criterion, STARTER).lost == 1


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("not self.__faceUp", "self.__faceUp is False", "fail"),
        (
            "        self.__size = 0\n\n",
            "        self.__size = 0\n        print(end='')\n\n",
            "fail",
        ),
        ("cardNode", "node", "pass"),
        ("def getSize(self):", "def getSize(self) -> int:", "pass"),
        ("Flip the card.", "Other words.", "pass"),
        (
            "        self.__size = 0\n\n",
            "        self.__size: int = 0\n        self.extra = []\n\n",
            "pass",
        ),
    ],
)
def test_with_the_courses_starter_structure_is_compared(old, new, wanted):
    program = REFERENCE.in_lib(old, new)
    assert outcome("rules.provided_unchanged", program, STARTER) == wanted
    assert outcome("rules.provided_unchanged", program) == "pass"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('assert isinstance(faceUp, bool), "faceUp must be True or False"', "pass"),
        ("        cardNode.setNext(None)\n", ""),
        ('return "[ ]"', 'return "[  ]"'),
        ('["D", "S", "H", "C"]', '["C", "D", "H", "S"]'),
        ("name[1], False", "name[1]"),
        (
            "        self.__size += 1\n\n    def append",
            "        self.__size += 1\n        print(cardNode)\n\n    def append",
        ),
    ],
)
@pytest.mark.slow
def test_a_changed_provided_method_costs_only_its_rule(grade, old, new):
    assert lost(grade(REFERENCE.in_lib(old, new))) == {"rules.provided_unchanged"}


def test_files_cost_a_mark_in_an_upload_and_only_warn_in_a_working_folder():
    upload = replace(REFERENCE.submission(), extra_files=("notes.txt",))
    judge = CHECKS["rules.files"]
    assert judge(evidence_of(upload)).lost
    at_home = judge(evidence_of(replace(upload, in_working_folder=True)))
    assert not at_home.lost and "notes.txt" in at_home.findings[0].message


@pytest.mark.parametrize(
    ("code", "pries"),
    [
        ("import sys; sys._getframe(1).f_back", True),
        ("open('../other/riggedSolitaire.py')", True),
        ("__builtins__", True),
        ("open('../startDeck.txt')", False),
        ("modules = 'see the reference'", False),
    ],
)
def test_prying_is_flagged_for_a_person(code, pries):
    assert bool(find_tampering([read_source("a.py", code.encode())])) == pries


TESTS_START = REFERENCE.lib.index("def testCardNode")
SKELETON = STARTER.lib[STARTER.lib.index("def testCardNode") :]
OWN_TESTS = REFERENCE.lib[TESTS_START:]
LOOSE = """if __name__ == "__main__":
    assert CardNode("2", "H") < CardNode("A", "H")
    print(CardList().sort(), "should be None")
    print(CardStack().isEmpty(), "should be True")
"""


@pytest.mark.parametrize(
    ("tests", "score", "status"),
    [
        (SKELETON, 0, Status.FAIL),
        (SKELETON.replace("cards = CardList()", "print(CardList())"), 0, Status.FAIL),
        (
            SKELETON.replace("stack = CardStack()", "assert True or CardStack().isEmpty()"),
            0,
            Status.FAIL,
        ),
        (
            SKELETON.replace("stack = CardStack()", "assert CardStack().isEmpty()"),
            1.25,
            Status.FAIL,
        ),
        (LOOSE, 3.75, Status.FAIL),
        (
            OWN_TESTS.replace("def test", "def check").replace("    test", "    check"),
            5,
            Status.PASS,
        ),
        (OWN_TESTS.replace("startDeck.txt", "C:/mine/deck.txt"), 5, Status.PASS),
        ("".join(f"# {line}\n" for line in OWN_TESTS.split("\n")), 5, Status.REVIEW),
        (f"'''\n{OWN_TESTS}'''\n", 5, Status.REVIEW),
    ],
    ids=range(9),
)
def test_own_tests_earn_credit_for_each_class_that_they_really_call(grade, tests, score, status):
    own = grade(replace(REFERENCE, lib=REFERENCE.lib[:TESTS_START] + tests)).criterion("tests.own")
    assert (own.score, own.status) == (score, status)


def test_own_tests_that_stop_at_a_wrong_method_still_count(grade):
    in_one = OWN_TESTS.replace("\n\ndef testCardList():", "").replace("    testCardList()\n", "")
    program = replace(REFERENCE, lib=REFERENCE.lib[:TESTS_START] + in_one)
    assert lost(grade(program.with_body("CardNode.__lt__", "return 1 / 0"))) == {"CardNode.__lt__"}


@pytest.mark.slow
def test_no_file_of_the_standard_library_crashes_an_analyser():
    root = Path(sysconfig.get_path("stdlib"))
    paths = [
        path
        for path in sorted([*root.glob("*.py"), *root.glob("*/*.py")])
        if "test" not in path.parts
    ]
    chosen = [path for path in paths if 500 < path.stat().st_size < 14_000][:300]
    assert len(chosen) >= 200
    for first, second in zip(chosen[::2], chosen[1::2], strict=False):
        program = Program(*(path.read_text("utf-8", "replace") for path in (first, second)))
        evidence = evidence_of(program.submission(), STARTER)
        assert not any(source.set_aside for source in evidence.sources.values()), (first, second)
        assert all(0 <= inspect(evidence).lost <= 1 for inspect in CHECKS.values())
        find_tampering(evidence.sources.values())
        prints_of(SOLITAIRE.interface, program.files())


RIG = """    def rigGame(self):
        \"""Sort the deck, so that the highest cards are dealt first.\"""
"""


def strictly(criterion, program):
    strict = "[style]\ndocstring_for_main = true\ncomment_as_docstring = false"
    rubric = parse_rubric(SOLITAIRE.toml, strict)
    return CHECKS[criterion](replace(evidence_of(program.submission()), rubric=rubric))


@pytest.mark.parametrize(
    ("program", "said"),
    [
        (REFERENCE.in_main('    """Rig, deal and play one game."""\n', ""), "`main` has no"),
        (
            REFERENCE.in_lib(RIG, "    # All there is to do: sort.\n    def rigGame(self):\n"),
            "comment above",
        ),
        (REFERENCE.in_lib(RIG, "    def rigGame(self):\n        # Sort it.\n"), "comment below"),
    ],
)
def test_docstrings_are_lenient_unless_the_rubric_says_otherwise(program, said):
    assert outcome("style.docstrings", program) == "pass"
    assert said in strictly("style.docstrings", program).findings[0].message


@pytest.mark.parametrize(
    ("header", "names_author"),
    [
        ("# Authour: Ada Quill", True),
        ("# Auther : Ada", True),
        ("# Ada Quill", True),
        ("# Grace King", True),
        ("# Klondike Card Game", False),
        ("# Sort By Rank", False),
        ("# Temperature Converter", False),
        ("# Name: Assignment 3", False),
    ],
)
def test_a_header_names_a_person_however_its_label_is_spelled(header, names_author):
    program = REFERENCE.in_lib(HEADER, f"{header}\n# Colaberators: none")
    assert outcome("style.header", program) == ("pass" if names_author else "fail")


def test_the_starters_comments_earn_nothing():
    bare = without_comments(REFERENCE)
    given = bare.in_lib("    def getRank(", "    # DO NOT CHANGE THIS METHOD\n    def getRank(")
    given = given.in_lib("    ten = CardNode", "    # test the init method\n    ten = CardNode")
    assert verdict("style.comments", given).lost == 1


def test_a_file_with_most_of_the_code_needs_comments_of_its_own():
    main = REFERENCE.main + "# The game ends here.\n"
    assert verdict("style.comments", replace(without_comments(REFERENCE), main=main)).lost == 0.5


def test_comments_that_most_of_a_class_has_are_found():
    uploads = [[f"x = 1  # keep these in order\n# my own words {n}\n"] for n in range(5)]
    assert shared_comments(uploads) == ["keep these in order"]
    assert shared_comments(uploads[:2]) == []
