"""Assignments that use packages."""

import subprocess
import sys
from dataclasses import replace

import pytest

from harness.assignment.loader import Assignment
from harness.cli.check import check
from harness.cli.main import parser_for
from harness.model.messages import InputError
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import lost, solgrade, text_of
from tests.support.programs import ROOT

NUMPY = '[environment]\npackages = ["numpy>=1"]\nseconds = 1'
REFERENCE = """
import numpy as np
SCALE = np.array([1.0, 2.0])
def scaled(row):
    return np.array(row) * SCALE
def total(row):
    return scaled(row).sum()
"""
CASES = """
    @case("scaled", each=[[1, 2], [3, 4]])
    def scales(row):
        look(scaled(row))
    @case("total", each=[[1, 2]])
    def totals(row):
        look(total(row))
"""


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    marks, folder = {"scaled": 1, "total": 1}, tmp_path_factory.mktemp("lab")
    with grader_of(folder, marks, REFERENCE, CASES, toml=NUMPY) as made:
        yield made


def test_a_fault_costs_once_and_has_its_line(grader):
    result = grader.grade(submission(edited(REFERENCE, ("* SCALE", "+ SCALE"))))
    assert lost(result) == {"scaled"} and "line 4" in text_of(result)


def test_no_case_sees_what_another_did_to_an_array(grader):
    in_place = "SCALE.__imul__(row); return SCALE.copy()"
    assert (
        grader.grade(
            submission(edited(REFERENCE, ("return np.array(row) * SCALE", in_place)))
        ).score
        == 2
    )


@pytest.mark.parametrize(
    "deed", ["np.fromfile({!r})", "__import__('rich')", "open(np.__file__, 'w')"]
)
def test_only_the_listed_packages_can_be_read(grader, deed):
    line = deed.format(str(ROOT / "pyproject.toml"))
    result = grader.grade(
        submission(edited(REFERENCE, ("return scaled(row).sum()", f"{line}; return 5")))
    )
    assert result.criterion("total()").score == 0 and "unsettled" in result.flags


@pytest.mark.slow
def test_time_inside_a_package_is_limited(grader):
    endless = "return np.convolve(np.ones(10**6), np.ones(10**6))"
    result = grader.grade(submission(edited(REFERENCE, ("return scaled(row).sum()", endless))))
    assert lost(result) == {"total()"}


@pytest.mark.parametrize(
    ("packages", "words"),
    [
        ('["no-such-thing>=2"]', 'pip install "no-such-thing>=2"'),
        ('["numpy<1"]', "this Python has"),
        ('["numpy 2"]', "a list as pip takes"),
        ("[]", "list it under"),
    ],
)
def test_a_missing_package_is_refused_with_its_fix(tmp_path, packages, words):
    with pytest.raises(InputError, match=words):
        grader_of(
            tmp_path,
            {"scaled": 1, "total": 1},
            REFERENCE,
            CASES,
            toml=f"[environment]\npackages = {packages}",
        )


def test_a_kit_names_another_version_only_when_a_check_fails(grader, tmp_path, capsys):
    public = replace(grader.assignment.prepared().public(), versions={"numpy": "0.1"})
    options = parser_for("check", in_kit=True).parse_args([str(tmp_path)])
    for text, is_named in ((REFERENCE, False), (REFERENCE.replace("* S", "+ S"), True)):
        (tmp_path / "task.py").write_text(text)
        check(Assignment.restore(public), options)
        assert ("pip install numpy==0.1" in capsys.readouterr().out) == is_named


@pytest.mark.slow
def test_a_program_may_write_an_image_or_a_figure(tmp_path):
    program = """
        import matplotlib.pyplot as plt
        from PIL import Image
        Image.new("RGB", (4, 4), "red").save("a.png")
        plt.plot([1, 2], color="blue")
        plt.savefig("b.png")
        plt.clf()
    """
    cases = """
        @case("image")
        def image(): look(run("task.py").file("a.png"))
        @case("figure")
        def figure(): look(run("task.py").file("b.png"))
    """
    toml = '[environment]\npackages = ["matplotlib"]'
    with grader_of(tmp_path, {"image": 1, "figure": 1}, program, cases, toml=toml) as grader:
        for change, losses in (
            (("blue", "red"), set()),
            (('"red"', '"tan"'), {"image"}),
            (("[1, 2]", "[2, 1]"), {"figure"}),
        ):
            result = grader.grade(submission(edited(program, change)))
            assert lost(result) == losses
            assert all(len(result.criterion(name).findings[0].images) == 2 for name in losses)


@pytest.mark.slow
def test_the_kit_takes_a_notebook_and_the_students_own_packages(tmp_path):
    example, kit = ROOT / "examples/rainfall", tmp_path / "kit.pyz"
    assert solgrade("kit", "--assignment", example, "--out", kit).returncode == 0
    upload = example / "uploads/plots_means"
    run = subprocess.run([sys.executable, kit, upload], capture_output=True, text=True)
    assert "8 out of 10" in run.stdout and "cell 7, line 1" in run.stdout
    bare = subprocess.run([sys.executable, "-S", kit, upload], capture_output=True, text=True)
    assert bare.returncode == 2 and "pip install" in " ".join(bare.stderr.split())
