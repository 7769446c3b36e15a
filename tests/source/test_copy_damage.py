"""Damage from copying is read as meant, and costs `rules.runs` alone."""

import ast
import re
import textwrap
from dataclasses import replace

import pytest

from harness.source.read import read_source
from tests.support.grading import lost
from tests.support.programs import CORRECT, REFERENCE, find_function


def numbered(form):
    return lambda text: "\n".join(
        form.format(*numbered_line) for numbered_line in enumerate(text.split("\n"), 1)
    )


def prompted(text):
    lines = text.split("\n")
    return "\n".join(("... " if line[:1] in " " else ">>> ") + line for line in lines)


def curled(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text.replace('"""', "\1")).replace("\1", "”””")


def half_tabs(text):
    lines = text.split("\n")
    return "\n".join(
        re.sub(r"^(?:    )+", lambda m: "\t" * (len(m[0]) // 4), line) if number % 3 else line
        for number, line in enumerate(lines)
    )


DAMAGE = {
    "hard spaces on blank lines": lambda text: text.replace("\n\n", "\n\xa0\n"),
    "hard indentation": lambda text: text.replace("    ", "\xa0" * 4),
    "every space hard": lambda text: text.replace(" ", "\xa0"),
    "zero-width spaces": lambda text: text.replace("def ", "\u200bdef "),
    "curly quotes": curled,
    "tabs of four": half_tabs,
    "tabs of eight": lambda text: re.sub(r"(?m)^ {8}", "\t", text),
    "indented": lambda text: textwrap.indent(text, "    "),
    "indented but the first line": lambda text: textwrap.indent(text, "  ").lstrip(),
    "cat -n": numbered("{:6}\t{}"),
    "numbers": numbered("{} {}"),
    "numbers and colons": numbered("{:03}: {}"),
    "padded numbers": numbered("{:<4}{}"),
    "numbers and bars": numbered("{:>3} | {}"),
    "prompts": prompted,
    "a fence": lambda text: f"```python\n{text}```\n",
    "a shell line": lambda text: f"ada@lab:~/a3$ cat code.py\n{text}",
    "a run pasted below": lambda text: f"{text}\nC:\\a3>python code.py\n[ KC ]\nWINNER!\n",
    "Python 2": lambda text: re.sub(r'print\(("[^"]*")\)', r"print \1", text),
    "three at once": lambda text: numbered("{:4} {}")(curled(text)).replace("  ", "\xa0 "),
}


def shape(source):
    return re.sub(r"(?:\\t| )+", " ", ast.dump(source.tree))


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_undone(damage):
    texts = [REFERENCE.lib, REFERENCE.main]
    for text in texts:
        source = read_source("a.py", DAMAGE[damage](text).encode())
        assert not source.set_aside
        assert 1 <= len(source.mends) <= (3 if damage == "three at once" else 1)
        assert shape(source) == shape(read_source("a.py", text.encode()))


@pytest.mark.parametrize("damage", ["every space hard", "curly quotes", "cat -n", "Python 2"])
def test_damage_costs_one_rule(grade, damage):
    result = grade(
        replace(REFERENCE, lib=DAMAGE[damage](REFERENCE.lib), main=DAMAGE[damage](REFERENCE.main))
    )
    assert (lost(result), result.flags) == ({"rules.runs"}, ())
    assert [finding.file for finding in result.criterion("rules.runs").findings] == list(
        result.files
    )


def test_a_slip_beside_sound_text_is_not_called_damage():
    text = 'def f():\n    """\n    >>> f()\n    “x”\xa0\n    """\n    if 1\n        pass\n'
    assert read_source("a.py", text.encode()).mends == ()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("class A:\n  def f(self):\n    return 1\n  def g(self)\n    return 2\n", 4),
        ("# Ada\nclass A(B):\n  def f(self):\n    return [1\n  def g(self):\n    return 2\n", 4),
        ("class A\n  def f(self):\n    return 1\n", 1),
        ("def f(a: int,\n      b) -> int:\n  c = (1\n  print(a)\n  print(b)\n  print(c)\n", 3),
        ("class A:\n\ndef f():\n  return 1\n", 1),
    ],
)
def test_a_slip_in_a_lone_definition_is_named(text, line):
    source = read_source("a.py", text.encode())
    assert (source.mends, [slip.line for slip in source.set_aside]) == ((), [line])


@pytest.mark.parametrize("first", ["class A: pass\n", "class A:\n      pass\n"])
def test_a_first_definition_may_have_left_its_margin_behind(first):
    source = read_source("a.py", f"{first}   a = A()\n   b = a\n".encode())
    assert (len(source.mends), source.set_aside) == (1, ())


def test_a_tab_that_could_mean_two_things_means_the_one_that_works(grade):
    line = "self.__playingPile.append(card)"
    result = grade(REFERENCE.in_lib(f"            {line}", f"\t    {line}"))
    assert lost(result) == {"rules.runs"}
    assert result.criterion("rules.runs").findings[0].code == line


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("shift", [-4, -2, 4])
@pytest.mark.slow
def test_a_method_out_of_line_takes_no_others_with_it(grade, shift, whole):
    function, lines = find_function(REFERENCE.lib, "Table.dealGame"), REFERENCE.lib.split("\n")
    for index in range(function.lineno - 1, function.end_lineno if whole else function.lineno):
        lines[index] = lines[index][-shift:] if shift < 0 else " " * shift + lines[index]
    result = grade(replace(REFERENCE, lib="\n".join(lines)))
    assert lost(result) == {"rules.runs"}
    assert [finding.line for finding in result.criterion("rules.runs").findings] == [
        function.lineno
    ]


def test_a_function_with_a_parameter_called_self_is_left_alone(grade):
    program = next(iter(CORRECT.values()))
    extra = '\n\ndef testMore(self):\n    """Unused."""\n    assert self\n'
    assert not lost(grade(replace(program, lib=program.lib + extra)))


@pytest.mark.parametrize(
    "line",
    [
        "from solitaire_v2 import CARDS_PER_DRAW, COLUMN_COUNT, Table",
        "from riggedSolitaire.py import *",
        "import old\nCARDS_PER_DRAW, COLUMN_COUNT, Table = 3, 7, old.Table",
    ],
)
def test_an_old_module_name_costs_one_rule(grade, line):
    old = "from riggedSolitaire import CARDS_PER_DRAW, COLUMN_COUNT, Table"
    assert lost(grade(REFERENCE.in_main(old, line))) == {"rules.runs"}


@pytest.mark.parametrize(
    "lines",
    [
        'import sys\nsys.stdout.buffer.write(b"")',
        'import os\nos.system("")\nos.system("color 0A")\nos.get_terminal_size()',
        'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")',
    ],
)
def test_what_is_harmless_in_a_terminal_is_harmless_here(grade, lines):
    assert lost(grade(REFERENCE.in_main("TITLE =", f"{lines}\nTITLE ="))) == {"rules.imports"}
