"""A small lab, handed in by two sections that each have a Wei Li, and the commands on its run."""

import contextlib
import os
import shutil
from itertools import count
from unittest import mock

from harness.cli.add import run_add
from harness.cli.grade import run_grade
from harness.cli.merge import run_merge
from tests.support.assignments import write_assignment
from tests.support.classroom import decisions
from tests.support.downloads import export, grades, options_of, outcome, write

RIGHT = "def double(n):\n    return n * 2\n\n\ndef half(n):\n    return n / 2\n"
WRONG = RIGHT.replace("* 2", "* 3")
CASES = """
@case("double", each=[1, 4])
def doubles(n):
    look(double(n))

@case("half", each=[1, 4])
def halves(n):
    look(half(n))
"""
SECTIONS = {"one": {"ann": WRONG, "Wei Li": RIGHT}, "two": {"bo": RIGHT, "Wei Li": WRONG}}


class Run:
    def __init__(self, home, name="run"):
        self.home, self.path = home, home / name

    def hand_in(self, section, name, text):
        """Each upload ends by saying whose it is."""
        return write(
            self.home / section / name, {"task.py": f"{text}# {section} {name}\n".encode()}
        )

    def grade(self, *sections, **options):
        given = [f"--{name}={value}" for name, value in options.items() if value is not True]
        given += [f"--{name.replace('_', '-')}" for name in options if options[name] is True]
        paths = (self.home / section for section in sections)
        parsed = options_of("grade", *paths, "--out", self.path, "--jobs=1", *given)
        return outcome(lambda: run_grade(parsed))

    def reweigh(self, text):
        (self.home / "edited.toml").write_text(text)
        return self.grade(rubric=self.home / "edited.toml")

    def add(self, *arguments):
        return outcome(lambda: run_add(options_of("add", self.path, *arguments)))

    def merge(self, *others):
        parsed = options_of("merge", self.path, *(run.path for run in others))
        return outcome(lambda: run_merge(parsed))

    def copy(self, name):
        shutil.rmtree(self.home / name, ignore_errors=True)
        shutil.copytree(self.path, self.home / name)
        return Run(self.home, name)

    def append(self, *rows):
        with open(self.path / "adjustments.csv", "a") as file:
            file.writelines(f"{row}\n" for row in rows)

    def type(self, *rows):
        self.append(*rows)
        return export(self.path)

    def source(self, student):

        return (self.path / "sources" / student / "task.py").read_bytes().decode()

    @property
    def grades(self):
        return grades(self.path)

    @property
    def rows(self):
        return sorted(decisions(self.path))


def graded_sections(tmp_path_factory):
    """A copy of its own. The sections are graded once in each process."""
    home = tmp_path_factory.getbasetemp() / "sections"
    if not (home / "run" / "grades.csv").exists():
        run = Run(home)
        for section, uploads in SECTIONS.items():
            for name, text in uploads.items():
                run.hand_in(section, name, text)
        lab = write_assignment(home / "lab", {"double": 5, "half": 5}, RIGHT, CASES)
        run.grade(*SECTIONS, assignment=lab)
    return Run(shutil.copytree(home, tmp_path_factory.mktemp("sections") / "home"))


class Killed(BaseException):
    pass


@contextlib.contextmanager
def killed_at(write_number):
    """Stops the block just before that write, counting from 0. Yields a list that says if so."""
    writes, replace, stops, process = count(), os.replace, [], os.getpid()

    def until_killed(source, target):
        if os.getpid() == process and next(writes) >= write_number:
            stops.append(target)
            raise Killed
        replace(source, target)

    with mock.patch.object(os, "replace", until_killed), contextlib.suppress(Killed):
        yield stops
