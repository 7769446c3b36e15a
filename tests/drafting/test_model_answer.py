"""Which of an author's files `new` takes."""

from pathlib import Path

import pytest

from harness.drafting.model_answer import model_answer_in
from harness.drafting.samples import Sample
from harness.model.messages import InputError

ANSWER = '''
def words(level: int):
    """See "answer.py.orig", and notes.txt."""
    return open("index.txt").read().split() + open(f"levels/{level}.txt").read().split()
'''


def taken_from(folder, files):
    for name, text in {"answer.py": ANSWER, **files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return model_answer_in([folder], None, [Sample(("typed.dat",))], Path("out"))


def test_only_what_is_used_is_taken(tmp_path):
    used = {"index.txt": "more.txt", "more.txt": "", "levels/1.txt": "", "typed.dat": ""}
    unused = {"notes.txt": "x" * (2 << 20), "old/answer_v1.py": ANSWER, "solution.ipynb": "{}"}
    model = taken_from(tmp_path, {**used, **unused, "answer.py.orig": ANSWER})
    assert sorted(model.folder.part("files")) == sorted(used)
    assert (model.unused, model.copies) == (list(unused), ["answer.py.orig"])


def test_an_old_version_is_not_taken_for_a_second_file(tmp_path):
    with pytest.raises(InputError, match="one may be an old version"):
        taken_from(tmp_path, {"answer_v1.py": ANSWER})
