"""Drafts with packages, of a package, and of a notebook."""

import textwrap

import pytest

import harness
from tests.support.grading import solgrade
from tests.support.notebooks import notebook
from tests.support.programs import ROOT

pytestmark = pytest.mark.slow
ANSWER = """
import numpy as np
import pandas as pd

def centred(values: np.ndarray):
    return values - values.mean()

def column_sums(grid):
    return grid.sum(axis=0)

def load(path):
    return pd.read_csv(path).dropna()

def total_for(df: pd.DataFrame, town: str):
    return df[df["town"] == town]["mm"].sum()
"""


def failed(result):
    return {criterion["id"] for criterion in result["criteria"] if criterion["status"] != "pass"}


def test_arrays_frames_and_data_files_are_drafted(tmp_path):
    (tmp_path / "answer.py").write_text(ANSWER)
    (tmp_path / "rain.csv").write_text(
        (ROOT / "examples/rainfall/files/rain.csv").read_text() + "Avon,7,\n"
    )
    run = solgrade("new", tmp_path / "answer.py", "--out", tmp_path / "lab")
    assert "4 criteria" in " ".join(run.stdout.split()), run.stderr
    assert 'packages = ["numpy", "pandas"]' in (tmp_path / "lab/assignment.toml").read_text()
    assert not failed(harness.check(tmp_path / "answer.py", assignment=tmp_path / "lab"))
    for old, new in (
        ("values.mean()", "np.median(values)"),
        ("=0", "=1"),
        (".dropna()", ""),
        ("==", "!="),
    ):
        (tmp_path / "answer.py").write_text((tmp_path / "answer.py").read_text().replace(old, new))
    assert len(failed(harness.check(tmp_path / "answer.py", assignment=tmp_path / "lab"))) == 4


def test_a_package_is_drafted(tmp_path):
    files = {
        "__init__.py": "",
        "units.py": "def pence(pounds: int):\n    return pounds * 100",
        "bills.py": "from .units import pence\ndef bill(cost: int):\n    return pence(cost) + 5",
    }
    (tmp_path / "shop").mkdir()
    for name, text in files.items():
        (tmp_path / "shop" / name).write_text(textwrap.dedent(text))
    assert solgrade("new", tmp_path / "shop", "--out", tmp_path / "lab").returncode == 0
    assert solgrade("validate", tmp_path / "lab").returncode == 0
    (tmp_path / "shop/units.py").write_text(files["units.py"].replace("100", "10"))
    assert failed(harness.check(tmp_path / "shop", assignment=tmp_path / "lab")) == {"pence"}


def test_a_notebooks_variables_and_plot_are_drafted_from_its_starter(tmp_path):
    start = "%matplotlib inline\nimport matplotlib.pyplot as plt\nsizes = [3, 1]"
    (tmp_path / "lab.ipynb").write_text(notebook(start, "top = max(sizes)", "plt.plot(sizes)"))
    (tmp_path / "given").mkdir()
    (tmp_path / "given/lab.ipynb").write_text(notebook(start, "top = ...", "# Draw it."))
    run = solgrade(
        "new", tmp_path / "lab.ipynb", "--starter", tmp_path / "given", "--out", tmp_path / "lab"
    )
    assert run.returncode == 0, run.stderr
    assert not failed(harness.check(tmp_path / "lab.ipynb", assignment=tmp_path / "lab"))
    assert failed(harness.check(tmp_path / "given", assignment=tmp_path / "lab")) == {
        "top",
        "plots",
    }
    assert (
        solgrade("kit", "--assignment", tmp_path / "lab", "--out", tmp_path / "k.pyz").returncode
        == 0
    )
