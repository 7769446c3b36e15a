"""Typing the manual's commands into a terminal, as a reader would."""

import contextlib
import io
import os
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import urllib.request
from argparse import ArgumentParser
from unittest import mock

import pytest

import bootstrap
from harness.cli.main import main
from tests.support.programs import ROOT

_PROGRAMS = {
    "solgrade": [sys.executable, "-m", "harness"],
    "pytest": [sys.executable, "-m", "pytest"],
    "python": [sys.executable],
}
# These exit with 1 when the work that they are shown loses marks.
_SELF_CHECKS = ("solgrade check", "python solcheck.pyz")
_ENVIRONMENT = {
    "PYTHONPATH": str(ROOT),
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "",  # Or each process would compile solgrade again.
    "BROWSER": "true",  # It does nothing. The desk is fetched here instead.
}


def _ci_runs(line):
    def check(words):
        assert line in (ROOT / ".ci/run").read_text()

    return check


def _bootstrap_has_the_task(words):
    assert words[2] in bootstrap.TASKS
    _ci_runs(f"python3 bootstrap.py {words[2]}")(words)


def _benchmark_takes_the_arguments(words):
    """It is stopped as soon as it has read them."""
    parse = ArgumentParser.parse_args

    def parse_and_stop(parser):
        parse(parser, words[3:])
        sys.exit(0)

    with (
        mock.patch.object(ArgumentParser, "parse_args", parse_and_stop),
        pytest.raises(SystemExit) as stop,
    ):
        runpy.run_module(words[2], run_name="__main__")
    assert stop.value.code == 0


# How each command starts that needs the network or many minutes, and what is checked instead.
NOT_RUN = {
    "python bootstrap.py ": _bootstrap_has_the_task,
    "python -m benchmarks.": _benchmark_takes_the_arguments,
    "python -m venv .venv": _ci_runs("python3 -m venv .venv"),
    "source .venv/bin/activate": _ci_runs("source .venv/bin/activate"),
    "pip install .": _ci_runs("pip install ."),
}


class Terminal:
    def __init__(self, folder):
        self.folder = folder

    def type(self, command):
        """Returns what it printed, or None if it is one that cannot be run here."""
        words = shlex.split(command, comments=True)
        for start, check_instead in NOT_RUN.items():
            if command.startswith(start):
                check_instead(words)
                return None
        match words:
            case ["cd", folder]:
                self.folder /= folder
                return ""
            case ["cp", "-r", original, copy]:
                shutil.copytree(self.folder / original, self.folder / copy)
                return ""
            case ["solgrade", "review", *_]:
                return self._open_and_close_the_desk(words)
            case ["solgrade", *arguments]:
                status, printed = self._call_solgrade(arguments)
            case _:
                with self._start(words) as process:
                    printed = process.stdout.read()
                status = process.returncode
        allowed = (0, 1) if command.startswith(_SELF_CHECKS) else (0,)
        assert status in allowed and "Traceback" not in printed, f"{command}\n{printed}"
        return printed

    def _call_solgrade(self, arguments):
        """The command's own entry point, without the cost of a new Python."""
        with (
            contextlib.chdir(self.folder),
            contextlib.redirect_stdout(io.StringIO()) as screen,
            contextlib.redirect_stderr(screen),
            pytest.raises(SystemExit) as stop,
        ):
            main(arguments)
        return stop.value.code, screen.getvalue()

    def _open_and_close_the_desk(self, words):
        with self._start(words) as process:
            try:
                address = process.stdout.readline()
                assert address.startswith("http://127.0.0.1:"), address
                greeting = process.stdout.readline()
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address.strip()) as reply:
                    assert b"Queue" in reply.read()
            finally:
                process.send_signal(signal.SIGTERM)
                process.communicate()
        assert process.returncode == 0
        return address + greeting

    def _start(self, words):
        assert words[0] in _PROGRAMS, f"No rule says how to test `{shlex.join(words)}`."
        return subprocess.Popen(
            [*_PROGRAMS[words[0]], *words[1:]],
            cwd=self.folder,
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
