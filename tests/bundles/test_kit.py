"""The students' self-check, here and on Windows."""

import ast
import json
import marshal
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from harness.assignment.loader import Assignment, load_assignment
from harness.assignment.plain_data import from_json
from harness.bundles.archive import build_kit
from harness.grading.grader import Grader, checked
from harness.model.result import Result, Status
from tests.support.grading import ENDLESS_SORT, STALE_HEAD, STARTER, WRONG_LT, having
from tests.support.programs import CORRECT, METHODS, REFERENCE, find_function
from tests.support.variants import CASES

WINDOWS_PYTHON = os.environ.get("SOLGRADE_WINDOWS_PYTHON", "")


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    path = tmp_path_factory.mktemp("kit") / "solcheck.pyz"
    path.write_bytes(build_kit(checked(load_assignment())))
    return path


@pytest.fixture(scope="module")
def kit_grader(kit):
    prepared, _ = from_json(zipfile.ZipFile(kit).read("harness/bundles/assignment.json"))
    with Grader(Assignment.restore(prepared)) as grader:
        yield grader


def run_kit(kit, folder, *arguments, python=(sys.executable, "-I", "-S"), **options):
    """With no site-packages, as on a student's laptop."""
    command = [*python, kit, *arguments]
    return subprocess.run(
        command, cwd=folder, capture_output=True, check=False, stdin=subprocess.DEVNULL, **options
    )


def test_the_kit_needs_only_python_and_writes_nothing(kit, tmp_path):
    shutil.copy(kit, REFERENCE.write(tmp_path))
    (tmp_path / "notes.txt").write_text("mine")
    before = sorted(os.listdir(tmp_path))
    run = run_kit("solcheck.pyz", tmp_path, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "100 out of 100" in run.stdout and 'Do not upload "notes.txt"' in run.stdout
    assert sorted(os.listdir(tmp_path)) == before
    assert kit.stat().st_size < 5_000_000


@pytest.mark.slow
def test_the_kit_holds_no_solution(kit):
    archive = zipfile.ZipFile(kit)
    contents = {name: archive.read(name) for name in archive.namelist()}
    assert not [name for name in contents if "reference" in name or name.endswith((".zip", ".pyz"))]
    prepared = from_json(contents["harness/bundles/assignment.json"])[0]
    assert not [path for path in prepared.files if path.startswith("reference")]
    # The starter's docstrings are the reference's, and students have those already.
    contents["harness/bundles/assignment.json"] = repr(replace(prepared, files={})).encode()
    everything = b"\n".join((contents | prepared.files).values()).replace(STARTER.lib.encode(), b"")
    names = {member.split(".")[1] for member in METHODS} - {"__str__"}
    for member in METHODS:
        function = find_function(REFERENCE.lib, member)
        lines = REFERENCE.lib.split("\n")[function.lineno : function.end_lineno]
        assert not [
            line for line in lines if len(line.strip()) > 24 and line.strip().encode() in everything
        ]
    for word in (b"moveToFoundation", b"sortingKey", b"linkAfter", b"loadTable"):
        assert word not in everything
    for name, data in contents.items():
        if name.startswith("harness/") and name.endswith(".py"):
            defined = {
                node.name for node in ast.walk(ast.parse(data)) if isinstance(node, ast.FunctionDef)
            }
            assert defined.isdisjoint(names), name
        elif name.endswith(".pyc"):
            assert marshal.loads(data[16:]) == compile(contents[name[:-1]], name[:-1], "exec")


@pytest.mark.slow
def test_a_failure_that_may_be_another_methods_is_blocked(kit, tmp_path):
    WRONG_LT.write(tmp_path)
    result = Result.from_dict(json.loads(run_kit(kit, tmp_path, "--json").stdout))
    sort = result.criterion("CardList.sort")
    assert (sort.status, sort.score, sort.waits_for) == (Status.BLOCKED, 4, ("CardNode.__lt__",))
    assert having(result, Status.FAIL) == {"CardNode.__lt__"}
    run = run_kit(kit, tmp_path, text=True)
    assert run.returncode == 1 and f"at least {result.score} out of 100" in run.stdout


@pytest.mark.parametrize("case", list(CASES)[::2])
@pytest.mark.slow
def test_what_the_kit_passes_or_fails_the_ta_does_too(kit_grader, grade, case):
    program = CASES[case][0]
    at_home, final = kit_grader.grade(program.submission()), grade(program)
    for status in (Status.PASS, Status.FAIL):
        assert having(at_home, status) <= having(final, status)
    assert at_home.score <= final.score


def test_a_method_is_not_blocked_by_the_task_after_it(kit_grader):
    program = REFERENCE.with_body("Table.columnToFoundation", "pass").with_body(
        "Table.gameWon", "pass"
    )
    assert "Table.playPileToFoundation" in having(
        kit_grader.grade(program.submission()), Status.PASS
    )


@pytest.mark.parametrize(
    ("version", "status", "message"),
    [
        ((3, 8), 2, "This needs Python 3.11 or newer, not 3.8.\n"),
        ((3, 99), 1, "(3.99) is newer than"),
    ],
)
def test_the_kit_speaks_up_about_pythons_version(kit, tmp_path, version, status, message):
    code = f"import sys, runpy; sys.version_info = {version} + (0,)\n"
    code += "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    run = run_kit(kit, tmp_path, python=(sys.executable, "-c", code), text=True)
    assert run.returncode == status and message in run.stderr
    ast.parse(zipfile.ZipFile(kit).read("__main__.py"), feature_version=(3, 4))


@pytest.mark.skipif(
    not (shutil.which("wine") and Path(WINDOWS_PYTHON).is_file()),
    reason="needs wine, and SOLGRADE_WINDOWS_PYTHON set to a Windows python.exe",
)
def test_windows_gives_linuxs_verdicts(kit, kit_grader, tmp_path):
    environment = os.environ | {"WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEDEBUG": "-all"}
    options = {"python": ("wine", WINDOWS_PYTHON), "env": environment, "timeout": 170}
    faulty = STALE_HEAD.with_body("CardStack.isEmpty", "raise ValueError('Zoë 李')")
    for index, program in enumerate([CORRECT["swap_sort_tops_at_head_tabs"], faulty, ENDLESS_SORT]):
        run = run_kit(kit, program.write(tmp_path / str(index)), "--json", **options)
        on_windows = Result.from_dict(json.loads(run.stdout))
        assert on_windows.criteria == kit_grader.grade(program.submission()).criteria
        assert on_windows.confinement == ("audit hook",)
    assert b"Zo\xeb \\u674e" in run_kit(kit, tmp_path / "1", **options).stdout
