"""No zero for a slip."""

import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.source.read import read_source
from tests.support.grading import lost
from tests.support.programs import CORRECT, METHODS, REFERENCE, find_function

POP, RUNS = "CardList.pop", "rules.runs"
POP_DOCSTRING = 'The list must not be empty."""'
POP_IF = "        if self.__tail is None:\n            self.__head = None"
SLIPS_IN_POP = {
    "a colon": (POP_IF, POP_IF.replace(":", "")),
    "the def's colon": (
        'def pop(self):\n        """Remove and return the card at',
        'def pop(self)\n        """Remove and return the card at',
    ),
    "a misspelled def": (
        'def pop(self):\n        """Remove and return the card at',
        'deff pop(self):\n        """Remove and return the card at',
    ),
    "an unclosed bracket": ("self.__tail = card.getPrevious()", "self.__tail = card.getPrevious("),
    "a stray bracket": ("self.__size -= 1", "self.__size -= 1)"),
    "an unclosed string": ('an empty list"', "an empty list"),
    "an unclosed docstring": (POP_DOCSTRING, POP_DOCSTRING[:-3]),
    "too much indentation": ("        self.__size -= 1", "          self.__size -= 1"),
    "too little indentation": ("        self.__size -= 1", "      self.__size -= 1"),
    "a line at the class's level": ("        self.__size -= 1", "    self.__size -= 1"),
    "a line at the margin": ("        self.__size -= 1", "self.__size -= 1"),
    "a return outside": ("-= 1\n        return card", "-= 1\n    return card"),
    "a def out of line": (
        '    def pop(self):\n        """Remove and return the card at',
        '     def pop(self):\n        """Remove and return the card at',
    ),
    "a def at the margin": (
        '    def pop(self):\n        """Remove and return the card at',
        'def pop(self):\n        """Remove and return the card at',
    ),
    "a NUL": ("self.__size -= 1", "self.__size -= 1\0"),
    "deep nesting": ("self.__size -= 1", "self.__size -= " + "(" * 500 + "1" + ")" * 500),
    "a long chain": ("self.__size -= 1", "self.__size -= " + "+".join(["1"] * 9000)),
}
ALL_FUNCTIONS = set(read_source("lib", REFERENCE.lib.encode()).functions)


def read(text):
    return read_source("riggedSolitaire.py", text.encode())


@pytest.mark.parametrize("slip", SLIPS_IN_POP)
def test_only_the_method_with_the_slip_is_set_aside(slip):
    source = read(REFERENCE.in_lib(*SLIPS_IN_POP[slip]).lib)
    assert [slip.function for slip in source.set_aside] == [POP]
    assert set(source.functions) == ALL_FUNCTIONS - {POP}
    pop, sort = (find_function(REFERENCE.lib, name) for name in (POP, "CardList.sort"))
    assert pop.lineno <= source.set_aside[0].line <= pop.end_lineno
    assert source.functions["CardList.sort"].lineno == sort.lineno


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class CardStack:", "class CardStack"),
        ("class CardStack:", "Class CardStack:"),
        ("class CardStack:", "my notes go here\nand here\n\nclass CardStack:"),
        ("    def sort(self):", 'print("here")\n\n    def sort(self):'),
        ('"""A doubly linked list of cards."""', '"""A doubly linked list of cards.'),
        ("# Rigged Solitaire:", '"""Rigged Solitaire:'),
        ("CARDS_PER_DRAW = 3\n", "CARDS_PER_DRAW = 3\n  STRAY = 1\n"),
        ('== "__main__":', '= "__main__":'),
    ],
)
def test_a_slip_outside_the_methods_costs_no_method(old, new):
    source = read(REFERENCE.in_lib(old, new).lib)
    assert [slip.function for slip in source.set_aside] == [None]
    assert set(source.functions) == ALL_FUNCTIONS


@pytest.mark.parametrize("name", CORRECT)
@pytest.mark.slow
def test_a_slip_in_any_method_of_any_style_is_pinned_to_it(name):
    everything = set(read(CORRECT[name].lib).functions)
    for member in list(METHODS)[len(name) % 3 :: 3]:
        source = read(CORRECT[name].with_body(member, "print((1, 2)").lib)
        assert everything - set(source.functions) == {member}


def test_code_inside_a_string_is_not_taken_for_a_method():
    quoted = "'''\n    def old(self:\n        pass\n'''\n\nclass CardStack:"
    source = read(REFERENCE.in_lib("class CardStack:", quoted).in_lib(*SLIPS_IN_POP["a colon"]).lib)
    assert [slip.function for slip in source.set_aside] == [POP]


def test_a_missing_colon_costs_its_method_and_the_rule(grade):
    result = grade(REFERENCE.in_lib(*SLIPS_IN_POP["a colon"]))
    assert (lost(result), result.score) == ({POP, RUNS}, 90)
    (finding,) = result.criterion(RUNS).findings
    assert "a colon is missing" in finding.message
    assert finding.code == "if self.__tail is None"


def test_a_slip_in_a_provided_method_costs_only_the_rule(grade):
    assert lost(grade(REFERENCE.in_lib("def getSize(self):", "def getSize(self)"))) == {RUNS}


def test_a_slip_in_the_program_costs_no_method(grade):
    result = grade(REFERENCE.in_main("while moved:", "while moved"))
    assert lost(result) == {RUNS, "main.play", "main.transcript"}


@pytest.mark.parametrize(
    "statement",
    [
        'input("Press enter")',
        "raise SystemExit",
        "print(1 / 0)",
        "while True: pass",
        "import maths",
    ],
)
@pytest.mark.parametrize("above", [True, False])
@pytest.mark.slow
def test_stray_top_level_code_costs_only_the_rule(grade, statement, above):
    anchor = "COLUMN_COUNT = 7\n" if above else "def testCardNode():\n"
    result = grade(REFERENCE.in_lib(anchor, f"{statement}\n{anchor}"))
    assert lost(result) - {"rules.imports"} == {RUNS}
    assert [finding.code for finding in result.criterion(RUNS).findings] == [statement]


@pytest.mark.skipif(sys.platform != "linux", reason="needs the CPU timer")
@pytest.mark.slow
def test_top_level_code_that_kills_the_worker_costs_only_the_rule(grade):
    assert lost(grade(replace(REFERENCE, lib=REFERENCE.lib + "sum(range(10**12))\n"))) == {RUNS}


def test_an_annotation_cannot_fail(grade):
    assert not lost(grade(REFERENCE.in_lib("def push(self, card)", "def push(self, card: Card)")))


def test_a_main_guard_straight_after_a_class_is_no_slip():
    text = "class A:\n    def f(self)\n        pass\n    def g(self):\n        pass\n"
    source = read(f'{text}if __name__ == "__main__":\n    A().g()\n')
    assert [slip.function for slip in source.set_aside] == ["A.f"]


def test_a_package_that_the_student_may_have_costs_only_the_import(grade):
    program = REFERENCE.in_lib("COLUMN_COUNT = 7", "import numpy\nCOLUMN_COUNT = 7")
    assert lost(grade(program.in_main("TITLE =", "import numpy, time\nTITLE ="))) == {
        "rules.imports"
    }


def test_syntax_of_a_newer_python_is_no_fault(grade):
    result = grade(REFERENCE.in_lib('"| " + " ".join(faces) + " |"', 'f"| {" ".join(faces)} |"'))
    assert (result.score, result.flags) == (100, ())


def test_a_long_chain_of_elifs_is_no_slip():
    chain = "if self is None: pass\n" + "elif self is None: pass\n" * 400
    assert read(REFERENCE.with_body(POP, chain).lib).set_aside == ()


def test_a_file_that_is_not_python_is_one_finding():
    source = read("Dear TA, my dog (really!) ate it.\n\nx = 1\n" * 200)
    assert (len(source.set_aside), source.functions) == (1, {})


@given(
    st.integers(0, len(REFERENCE.lib)), st.integers(0, 3), st.text("()[]'\"\\:\n\t #@x", max_size=3)
)
@pytest.mark.slow
def test_any_small_slip_leaves_the_methods_before_it(position, removed, inserted):
    source = read(REFERENCE.lib[:position] + inserted + REFERENCE.lib[position + removed :])
    line = REFERENCE.lib.count("\n", 0, position)
    functions = read(REFERENCE.lib).functions
    assert {name for name, function in functions.items() if function.end_lineno < line - 3} <= set(
        source.functions
    )


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="nothing here is newer")
def test_newer_syntax_is_no_second_slip():
    text = 'class A[T]:\n    def f(self):\n        return f"{\n1 + len("a")\n}"\n    def g(self)\n'
    source = read(f"{text}        pass\n")
    assert [(slip.function, slip.line) for slip in source.set_aside] == [("A.g", 6)]
    assert set(source.functions) == {"A.f"}


def test_a_slip_inside_many_nested_f_strings_costs_its_own_function():
    nested = 'f"{' * 40 + "+" + '}"' * 40
    text = f'def broken():\n    return {nested}\n\ndef whole(d):\n    return f"{{d["a"]}}"\n'
    assert [slip.function for slip in read_source("a.py", text.encode()).set_aside] == ["broken"]
