"""No kit is built that holds the reference's code."""

import gzip
import io
import json
import re
import textwrap
import zipfile
from dataclasses import replace

import pytest

from harness.assignment.loader import assignment_in, load_assignment
from harness.bundles.archive import build_kit
from harness.bundles.leaks import refuse_leaks
from harness.grading.grader import checked
from harness.model.messages import InputError
from tests.support.assignments import IMPORTS, write_assignment

MODEL = '''def longest(words: list[str]) -> str:
    """The first of the longest."""
    best = ""
    for word in words:
        if len(word) > len(best) and word.strip() != "":
            best = word
    return best.lower()
'''
CASES = '@case("longest", each=[[], ["a", "B"]])\ndef first(words):\n    look(longest(words))\n'
RENAMED = re.sub("longest|best|word", lambda name: f"my_{name[0]}", MODEL)
STUB = "def longest(words):\n    pass\n"


def zipped(text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", text)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def with_file(tmp_path_factory):
    home = write_assignment(tmp_path_factory.mktemp("task"), {"longest": 1}, MODEL, CASES)
    base = checked(load_assignment(home))

    def adding(path, data):
        files = {**base.folder.files, path: data if type(data) is bytes else data.encode()}
        return replace(assignment_in(replace(base.folder, files=files)), answers=base.answers)

    return adding


LEAKS = {
    "files/a.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": [RENAMED]}]}),
    "files/task.py.orig": MODEL,
    "files/old/v1.py": "def longest(words):\n    return max(words, key=len)",
    "files/notes.md": "Try:\n" + textwrap.indent(RENAMED.replace('"', "'"), "> "),
    "files/data.bin": zipped(zipped(MODEL)),
    "files/data.gz": gzip.compress(MODEL.encode()),
    "cases.py": IMPORTS + CASES + RENAMED,
    "hooks.py": RENAMED,
    "starter/task.py": MODEL,
}


@pytest.mark.parametrize("path", LEAKS)
def test_a_copy_is_refused_whatever_it_is_in(with_file, path):
    with pytest.raises(InputError, match=f"{path.rpartition('/')[2]} (holds|has) .*longest"):
        build_kit(with_file(path, LEAKS[path]))


def test_a_starter_may_be_begun_but_not_hide_the_rest(with_file):
    for fair in (STUB, MODEL.replace(") > len", ") >= len")):
        refuse_leaks(with_file("starter/task.py", fair))
    solved = "def longest(words):\n    return max(words, key=len, default='').lower()"
    for unfair in (STUB + textwrap.indent(MODEL, "# "), STUB + RENAMED, solved):
        with pytest.raises(InputError, match="starter"):
            refuse_leaks(with_file("starter/task.py", unfair))
