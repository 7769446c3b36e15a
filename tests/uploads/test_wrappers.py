"""Code in the wrong wrapper is graded, and what cannot be read is held."""

import html
import io
import json
import zipfile

import pytest

from harness.feedback.advice import advise
from harness.reports.feedback_text import feedback_lines
from harness.reports.terminal import plain
from harness.uploads.documents import unwrap
from harness.uploads.downloads import read_submission
from harness.uploads.items import UnreadableError
from harness.uploads.limits import TooLargeError
from tests.support.grading import lost, text_of
from tests.support.programs import HANDOUT, LIBRARY, PROGRAM, REFERENCE

LIB, MAIN = REFERENCE.lib, REFERENCE.main


def notebook(text):
    cells = [{"cell_type": "markdown", "source": ["Assignment 3"]}]
    cells += [{"cell_type": "code", "source": "%%time\n" + text}]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1).encode()


def zipped(name, xml):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, xml)
    return buffer.getvalue()


def docx(text):
    rows = (f"<w:p><w:r><w:t>{html.escape(line)}</w:t></w:r></w:p>" for line in text.split("\n"))
    return zipped("word/document.xml", f'<w:document xmlns:w="w">{"".join(rows)}</w:document>')


def odt(text):
    lines = (html.escape(line).replace("    ", '<t:s t:c="4"/>') for line in text.split("\n"))
    rows = "".join(f"<t:p>{line}</t:p>" for line in lines)
    return zipped("content.xml", f'<t:text xmlns:t="t">{rows}</t:text>')


def rtf(text):
    escaped = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}")
    return (
        "{\\rtf1\\ansi{\\fonttbl\\f0 Menlo;}\\f0 " + escaped.replace("\n", "\\\n") + "}"
    ).encode()


def page(text):
    return f"<!DOCTYPE html><title>a</title><h1>Code</h1><pre>{html.escape(text)}</pre>".encode()


def paragraphs(text):
    rows = (html.escape(line).replace("  ", "&nbsp; ") or "<br>" for line in text.split("\n"))
    return ("<html><style>p {}</style>\n" + "".join(f"<p>{row}</p>\n" for row in rows)).encode()


def upload(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_submission([tmp_path], HANDOUT, working_folder=False)


@pytest.mark.parametrize("wrap", [notebook, docx, odt, rtf, page, paragraphs])
def test_the_code_comes_out_whole(wrap):
    data, wrapper = unwrap(wrap(LIB))
    assert wrapper and LIB.strip() in data.decode()


@pytest.mark.parametrize(
    "files",
    [
        {"riggedSolitaire.ipynb": notebook(LIB), PROGRAM: MAIN},
        {"riggedSolitaire.docx": docx(LIB), PROGRAM: MAIN},
        {LIBRARY: rtf(LIB), PROGRAM: page(MAIN)},
        {LIBRARY: MAIN, PROGRAM: LIB},
        {LIBRARY: MAIN.replace("from riggedSolitaire", "from assignment3"), PROGRAM: LIB},
        {PROGRAM: LIB + MAIN},
        {LIBRARY: LIB + MAIN.replace("from riggedSolitaire import", "#")},
        {"Untitled.ipynb": notebook(LIB + MAIN)},
        {LIBRARY: LIB, PROGRAM: LIB + MAIN.replace("from riggedSolitaire import", "#")},
    ],
    ids=lambda files: "+".join(files),
)
def test_the_wrong_wrapper_costs_one_rule(grader, tmp_path, files):
    result = grader.grade(upload(tmp_path, files))
    assert (lost(result), result.flags) == ({"rules.files"}, ())


def test_a_pause_in_the_tests_is_no_program(grader, tmp_path):
    paused = LIB.replace("    table.rigGame()", '    input("Press Enter")\n    table.rigGame()')
    result = grader.grade(upload(tmp_path, {LIBRARY: paused}))
    assert lost(result) == {"main.reprompt", "main.play", "main.transcript"}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (LIBRARY, b""),
        (LIBRARY, bytes(4000)),
        (LIBRARY, b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"),
        (LIBRARY, notebook(LIB)[:-40]),
        (LIBRARY, b"public class CardNode {\n  int rank;\n}\n"),
        ("riggedSolitaire.pdf", b"%PDF-1.7\n"),
        ("my code.pages", b"\1\2\3"),
    ],
    ids=["empty", "NUL", "LFS", "cut short", "Java", "PDF", "unknown"],
)
@pytest.mark.slow
def test_what_cannot_be_read_is_held(grader, tmp_path, name, data):
    result = grader.grade(upload(tmp_path, {name: data, PROGRAM: MAIN}))
    assert "unreadable" in result.flags
    assert f"There is no {LIBRARY}" not in text_of(result) and "has no `" not in text_of(result)


def test_a_page_of_tags_that_never_end_is_called_damaged():
    with pytest.raises(UnreadableError, match="damaged"):
        unwrap(b"<html>" + b"<a b='" * 20_000)


def test_a_page_keeps_a_long_run_of_spaces():
    line = b"x =" + b" " * 400_000 + b"1"
    assert unwrap(b"<html><p>" + line + b"\n  + 2</p>") == (line + b" + 2\n", "a web page")


def test_the_pictures_in_rich_text_do_not_count_towards_its_limit():
    picture = b"{\\pict\\pngblip\r\n" + (b"89504e47" * 16 + b"\r\n") * 54_000 + b"}"
    assert unwrap(rtf(LIB)[:-1] + picture + b"}") == unwrap(rtf(LIB))


def test_rich_text_that_would_be_slow_to_read_is_held(tmp_path):
    files = {"riggedSolitaire.rtf": rtf("x = 1\n" * 1_000_000), PROGRAM: MAIN}
    assert upload(tmp_path, files).is_unreadable
    with pytest.raises(TooLargeError, match="over 2 MB without its pictures"):
        unwrap(files["riggedSolitaire.rtf"])


def test_an_address_that_a_word_processor_made_a_link_is_read_as_typed():
    link = rb'{\field{\*\fldinst{HYPERLINK "http://a.example"}}{\fldrslt http://a.example}}'
    assert unwrap(rb"{\rtf1 home = '" + link + b"'}")[0] == b"home = 'http://a.example'"


def test_rich_text_is_decoded_as_its_fonts_say():
    fonts = rb"{\fonttbl{\f0\fnil\fcharset0 Menlo;}{\f1\fbidi \froman\fcharset204\fprq2 Times;}}"
    assert unwrap(rb"{\rtf1" + fonts + rb"\f0 # \'e9\f1 \'e9.}")[0].decode() == "# éй."


def test_a_table_of_fonts_that_never_end_is_passed_over():
    assert unwrap(rb"{\rtf1{\fonttbl" + rb"\f1\fcharset0 a" * 5_000 + b"}x = 1}")[0] == b"x = 1"


@pytest.mark.slow
def test_an_empty_file_is_neither_extra_nor_missing(grader, tmp_path):
    result = grader.grade(upload(tmp_path, {LIBRARY: LIB, PROGRAM: b""}))
    said = plain(feedback_lines(advise(result, HANDOUT.names), "Lab"))
    assert result.flags == ("unreadable",) and "rules.files" not in lost(result)
    assert f'"{PROGRAM}" is empty' in said and "missing" not in said


@pytest.mark.parametrize("name", ["work.ipynb", "assignment3.ipynb", "work.docx"])
@pytest.mark.parametrize("others", [{}, {LIBRARY: LIB}], ids=["alone", "with the module"])
def test_a_wrapper_past_its_limit_is_too_large(tmp_path, monkeypatch, name, others):
    monkeypatch.setattr("harness.uploads.limits.MAX_WRAPPER_BYTES", 1 << 10)
    found = upload(tmp_path, others | {name: notebook(MAIN)})
    (problem,) = found.problems
    assert problem.kind == "too-large" and f'"{name}" is larger than 1 KB' in problem.message
    assert not found.extra_files
