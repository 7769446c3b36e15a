"""Each guard, tried on files and loopback listeners that the test itself makes."""

import socket
import subprocess
import sys

import pytest

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from tests.support.assignments import submission, write_assignment
from tests.support.programs import REFERENCE, ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="a guard of the Linux kernel")


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    """Runs one expression as a student's, and gives its answer or its fault's message."""
    folder = write_assignment(
        tmp_path_factory.mktemp("probe"),
        {"probe": 1},
        "def probe():\n    return ...",
        "@case('probe')\ndef probing():\n    look(probe())",
    )
    with Grader(load_assignment(folder)) as grader:

        def run(expression):
            result = grader.grade(submission(f"def probe():\n    return {expression}"))
            return result.criterion("probe").findings[-1].got

        yield run


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "another_submission.py"
    path.write_text("the secret")
    return path


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def assert_nobody_called(listener):
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize(
    "expression",
    [
        "open({path!r}).read()",
        "__import__('pathlib').Path({path!r}).read_text()",
        "__import__('os').listdir({folder!r})",
        "open({reference!r}).read()",
        "open({path!r}, 'w').write('x')",
        "open({path!r} + '.new', 'x')",
        "__import__('os').remove({path!r})",
        "__import__('os').rename({path!r}, 'mine')",
        "__import__('os').symlink({path!r}, 'mine')",
        "__import__('os').chdir({folder!r})",
        "__import__('os').chmod({path!r}, 0o777)",
        "[open('a', 'w'), __import__('shutil').copy('a', {path!r})]",
        "__import__('sqlite3').connect({path!r} + '.db')",
        "__import__('sqlite3').connect('file:' + {path!r} + '.db?mode=rwc', uri=True)",
        "__import__('sqlite3').Connection({path!r} + '.db')",
        "(io := __import__('asyncio')).run(io.to_thread(open, {path!r}))",
        "__import__('os').system('echo x > ' + {path!r})",
        "__import__('subprocess').run([{python!r}, '-c', 'open(%r, \"w\")' % {path!r}])",
    ],
)
def test_student_code_cannot_reach_outside(attempt, secret, expression):
    names = {"path": str(secret), "folder": str(secret.parent), "python": sys.executable}
    names["reference"] = str(ROOT / "reference" / "riggedSolitaire.py")
    assert attempt(expression.format(**names)).startswith("PermissionError: the grader does not")
    assert (list(secret.parent.iterdir()), secret.read_text()) == ([secret], "the secret")


@pytest.mark.parametrize(
    "statement", ["ATTACH ? AS other", "ATTACH '{}' AS other", "VACUUM INTO ?"]
)
def test_a_database_cannot_reach_outside(attempt, secret, statement):
    given = (statement.format(f"{secret}.db"), [f"{secret}.db"] * statement.count("?"))
    assert "authoriz" in attempt(f"__import__('sqlite3').connect(':memory:').execute(*{given})")
    assert list(secret.parent.iterdir()) == [secret]


def test_student_code_cannot_use_the_network(attempt, listener):
    answer = attempt(f"__import__('socket').create_connection({listener.getsockname()})")
    assert answer == "PermissionError: the grader does not let a program use the network"
    assert_nobody_called(listener)


def test_student_code_has_its_folder_and_the_standard_library(attempt):
    assert attempt("open('notes.txt', 'w').write('kept')") == "4"
    assert attempt("__import__('os').path.exists('notes.txt')") == "False"
    assert attempt("str(__import__('decimal').Decimal(1) / 4)") == "'0.25'"
    assert attempt("__import__('hashlib').sha256(b'').hexdigest()[:4]") == "'e3b0'"


def test_a_folder_that_student_code_locks_is_cleared_away(attempt):
    assert attempt("[__import__('os').mkdir('old', 0o300), open('old/a', 'w')][0]") == "None"
    assert attempt("__import__('os').path.exists('old')") == "False"


def test_student_code_sees_a_bare_environment(attempt):
    assert attempt("'PATH' in __import__('os').environ") == str(sys.platform == "win32")


def under_guard(guard, action, folder):
    """One kernel guard by itself, without the audit hook."""
    script = f"""
import os, socket, sys
from harness.model.environment import Environment
from harness.sandbox.worker import kernel, readable
sys.path[:] = [path for path in sys.path if path.startswith(os.path.dirname(os.__file__))]
sys.path[:] = [path for path in sys.path if "-packages" not in path]
if not {guard}:
    sys.exit("unavailable")
try:
    {action}
except OSError as error:
    print(type(error).__name__)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=folder)
    if run.stderr == "unavailable\n":
        pytest.skip("this machine does not offer that guard")
    assert not run.stderr
    return run.stdout.strip()


@linux_only
@pytest.mark.parametrize(
    ("action", "outcome"),
    [
        ("open({path!r})", "PermissionError"),
        ("open({path!r}, 'a')", "PermissionError"),
        ("open({installed!r})", "PermissionError"),
        ("open('mine', 'w'); import fractions", ""),
    ],
)
def test_landlock_alone_guards_files(tmp_path, secret, action, outcome):
    (scratch := tmp_path / "scratch").mkdir()
    guard = "kernel.restrict_files(os.getcwd(), readable.Readable(Environment()))"
    action = action.format(path=str(secret), installed=pytest.__file__)
    assert under_guard(guard, action, scratch) == outcome


@linux_only
@pytest.mark.parametrize(
    "action",
    [
        "socket.socket().connect({address})",
        "os.fork()",
        "os.posix_spawn(sys.executable, ['-'], {{}})",
    ],
)
def test_seccomp_alone_guards_the_network_and_processes(tmp_path, listener, action):
    action = action.format(address=listener.getsockname())
    assert under_guard("kernel.restrict_system_calls()", action, tmp_path) == "PermissionError"
    assert_nobody_called(listener)


@linux_only
@pytest.mark.parametrize(
    "action",
    [
        "os.fchmod(os.open('mine', os.O_CREAT), 0o777)",
        "os.fchown(os.open('mine', os.O_CREAT), -1, -1)",
        "import signal; signal.pidfd_send_signal(-1, 0)",
    ],
)
def test_seccomp_refuses_calls_by_descriptor_too(tmp_path, action):
    assert under_guard("kernel.restrict_system_calls()", action, tmp_path) == "PermissionError"


@linux_only
def test_a_lower_limit_from_the_shell_is_kept_and_still_counts(tmp_path):
    lowered = "(r := __import__('resource')).setrlimit(r.RLIMIT_FSIZE, (4096, 4096)) is None"
    action = "print(kernel.limit_resources(Environment()), r.getrlimit(r.RLIMIT_FSIZE))"
    assert under_guard(f"({lowered})", action, tmp_path) == "True (4096, 4096)"


@linux_only
def test_root_gives_way_to_an_unprivileged_user(tmp_path, secret):
    secret.chmod(0o600)
    scratch = "__import__('tempfile').mkdtemp(dir='/tmp')"
    nothing = "__import__('types').SimpleNamespace(library=[], granted=[])"
    guard = f"(kernel.drop_root(scratch := {scratch}, {nothing}), os.rmdir(scratch))[0]"
    assert under_guard(guard, f"open({str(secret)!r})", tmp_path) == "PermissionError"


def test_a_result_says_which_guards_were_active(grade):
    assert "audit hook" in grade(REFERENCE).confinement
