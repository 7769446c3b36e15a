"""One change to the `Environment` reaches every guard that it concerns."""

import sys

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.model.environment import Environment
from tests.support.assignments import submission, write_assignment


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("site-packages") / "site-packages"
    (home / "granted").mkdir(parents=True)
    (home / "granted" / "__init__.py").write_text("from granted.part import WORD")
    (home / "granted" / "part.py").write_text("WORD = 'inside'")
    for name in ("single.py", "neighbour.py", "table.txt"):
        (home / name).write_text("WORD = 'alone'")
    return home


@pytest.fixture(scope="module")
def attempt(home, tmp_path_factory):
    folder = write_assignment(
        tmp_path_factory.mktemp("probe"),
        {"probe": 1},
        "import granted\ndef probe():\n    return None",
        "@case('probe')\ndef probing():\n    look(probe())",
    )
    assignment = load_assignment(folder)
    assignment.environment = Environment(
        packages={"granted": str(home / "granted/__init__.py"), "single": str(home / "single.py")},
        other_readable_paths=(str(home / "table.txt"),),
        file_bytes=100,
        writes_per_case=3,
        now=86_400,
        variables={**Environment().variables, "COURSE": "one"},
    )
    with Grader(assignment, locating=False) as grader:

        def run(expression):
            text = f"""
            import datetime, os
            def probe():
                try:
                    return str({expression})
                except (OSError, ImportError) as error:
                    return type(error).__name__
            """
            return grader.grade(submission(text)).criterion("probe").findings[-1].got.strip("'\"")

        yield run


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("__import__('granted').WORD", "inside"),
        ("__import__('single').WORD", "alone"),
        ("__import__('neighbour').WORD", "ModuleNotFoundError"),
        ("len(open({home!r} + '/table.txt').read())", "14"),
        ("open({home!r} + '/neighbour.py')", "PermissionError"),
        ("open({home!r} + '/granted/part.py', 'a')", "PermissionError"),
        ("[open(name, 'w') for name in 'abcd']", "PermissionError"),
        ("datetime.date.today()", "1970-01-02"),
        ("os.environ['COURSE']", "one"),
    ],
)
def test_a_worker_lives_in_its_environment(attempt, home, expression, answer):
    assert attempt(expression.format(home=str(home))) == answer


@pytest.mark.skipif(sys.platform == "win32", reason="it has no rlimits")
def test_the_kernel_takes_its_limits_from_there(attempt):
    assert attempt("open('big', 'wb', 0).write(bytes(500))") == "100"
