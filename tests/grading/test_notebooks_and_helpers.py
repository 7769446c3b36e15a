"""Notebooks, and a student's own modules."""

import json

import pytest

import harness
from harness.source.notebooks import notebook_code
from tests.support.assignments import write_assignment
from tests.support.downloads import grade_class, write
from tests.support.grading import solgrade
from tests.support.notebooks import notebook

MODEL = (
    "prices = [3, 4]",
    "total = sum(prices)",
    "top = max(prices)",
    "def half(n):\n    return n / 2",
)
CASES = """
    import lab
    from harness.authoring import case, look
    @case("sum")
    def adds(): look(lab.total)
    @case("top")
    def tops(): look(lab.top)
    @case("half", each=[3, 4])
    def halves(n): look(lab.half(n))
"""
RULES = '[deductions]\n"rules.runs" = 1\n"rules.files" = 1\n"rules.imports" = 1'


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder, marks = tmp_path_factory.mktemp("lab"), {"sum": 2, "top": 2, "half": 2}
    write_assignment(folder, marks, {"lab.ipynb": notebook(*MODEL)}, CASES, toml=RULES)

    def checked(*cells):
        upload = write(tmp_path_factory.mktemp("up"), {"lab.ipynb": notebook(*cells).encode()})
        return harness.check(upload, assignment=folder)

    return checked


def findings(result):
    return {own["id"]: own["findings"][0] for own in result["criteria"] if own["status"] != "pass"}


def test_what_only_jupyter_and_colab_know_costs_nothing(check):
    result = check(
        "!pip install x\n%matplotlib inline\nnames = !ls",
        "pip install y",
        "%%bash\nfor x in a b; do echo $x; done",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "from IPython.display import HTML\ndisplay(HTML('<b>'))",
        "%%time\nprices = [3, 4]",
        "prices?",
        "%time total = sum(prices)\nif total:\n    %pwd\ntop = %time max(prices)",
        MODEL[3],
    )
    assert (result["score"], result["flags"], result["notes"]) == (6, [], [])


@pytest.mark.parametrize("cell", ["x = 1\ntotal = sum(prise)", "x = 1\ntotal = sum(prices"])
def test_a_cell_that_fails_costs_only_what_depends_on_it(check, cell):
    result = check(MODEL[0], cell, *MODEL[2:], "1 / 0")
    assert (result["score"], result["flags"], list(findings(result))) == (4, [], ["sum"])
    assert [2, 2] in [own.get("cell") for own in (*findings(result).values(), *result["notes"])]


def test_a_wrong_variable_is_traced_to_its_cell(check):
    finding = findings(check(*MODEL[:2], "best = min(prices)\ntop = best", MODEL[3]))["top"]
    assert finding["cell"] == [3, 1] and finding["calls"] == ["print(top)"]


def test_a_failing_cell_that_costs_nothing_is_still_named(check):
    result = check(*MODEL, 'text = """\nls\n"""\nassert len(text) == 4', "1 / 0")
    assert result["score"] == 6 and [note["cell"] for note in result["notes"]] == [[6, 1]]


@pytest.mark.parametrize("text", ["[]", "{}", '{"cells": [3]}', '{"cells": [{"cell_type": 1}]}'])
def test_what_is_no_notebook_is_refused(text):
    with pytest.raises(ValueError):
        notebook_code(text)


def test_helpers_are_graded_kept_and_compared(tmp_path):
    cases = '@case("mean", each=[[1, 2], [4, 8]])\ndef means(pair):\n    look(mean(pair))'
    reference = "def mean(pair):\n    return sum(pair) / 2"
    lab = write_assignment(
        tmp_path / "lab", {"mean": 3}, reference, cases, toml=f'{RULES}\n"rules.break_continue" = 1'
    )
    task = b"from tools.sums import half\ndef mean(pair):\n    return half(sum(pair))\n"
    helpers = {
        "right": b"def half(n):\n    return n / 2\n",
        "wrong": b"def half(n):\n    return n // 2\n",
        "breaks": b"def half(n):\n    while True:\n        break\n    return n / 2\n",
    }
    for name, helper in helpers.items():
        files = {"task.py": task, "tools/sums.py": helper, "tools/__init__.py": b""}
        write(tmp_path / "class" / name, files)
    assert grade_class(tmp_path / "class", tmp_path / "run", assignment=lab).status == 0
    results = {
        path.stem: json.loads(path.read_text()) for path in (tmp_path / "run/results").iterdir()
    }
    assert {name: list(findings(result)) for name, result in results.items()} == {
        "right": [],
        "wrong": ["mean"],
        "breaks": ["rules.break_continue"],
    }
    assert findings(results["wrong"])["mean"]["file"] == "tools/sums.py"
    assert "3 unchanged uploads" in solgrade("grade", "--out", tmp_path / "run").stdout
    assert "tools/sums.py" in (tmp_path / "run/report/students/wrong.html").read_text()
