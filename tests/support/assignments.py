"""Small assignments and uploads, written in a test."""

import json
import textwrap

from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader
from harness.model.result import Student
from harness.model.submission import Submission, SubmittedFile

IMPORTS = "from task import *\nfrom harness.authoring import case, look, raises, run, unchanged\n"


def _texts(files):
    named = files if isinstance(files, dict) else {"task.py": files}
    return {name: textwrap.dedent(text).strip("\n") + "\n" for name, text in named.items()}


def write_assignment(folder, marks, reference, cases, starter=None, toml="", files=None):
    """`reference` and `starter` are the text of task.py, or a dictionary of files."""
    lines = [f"{json.dumps(name)} = {worth}" for name, worth in marks.items()]
    cases = textwrap.dedent(cases).strip("\n")
    texts = {
        "assignment.toml": "\n".join(['title = "Task"', "[marks]", *lines, textwrap.dedent(toml)]),
        "cases.py": cases if "harness.authoring" in cases else IMPORTS + cases,
        **{f"reference/{name}": text for name, text in _texts(reference).items()},
        **{f"starter/{name}": text for name, text in _texts(starter or {}).items()},
        **_texts(files or {}),
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def grader_of(*arguments, locating=True, **options):
    return Grader(load_assignment(write_assignment(*arguments, **options)), locating=locating)


def submission(files):
    given = {name: SubmittedFile(text.encode(), name) for name, text in _texts(files).items()}
    return Submission(Student("ada", "ada"), given)


def edited(text, *changes):
    """Each change is the old text and the new."""
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text
