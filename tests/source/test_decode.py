"""Bytes to text, in the encodings that editors and spreadsheets save."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.source.decode import decode_python, decode_text
from harness.uploads.tables import read_table

CODE = "def mean(xs):\n    return sum(xs) / len(xs)\n"


def class_list(*names):
    rows = enumerate(["Ada Byron", "Tom Hill", *names, "Sam Reed"], 501)
    return "Name,ID,Email\n" + "".join(f"{name},{who},s{who}@uni.edu\n" for who, name in rows)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Jürgen Müller", "François Côté"]),
        ("mac_roman", ["José García", "María Núñez"]),
        ("cp1250", ["Łukasz Wójcik", "Paweł Zieliński"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("cp1255", ["דוד כהן", "שרה לוי"]),
        ("cp1256", ["محمد علي", "فاطمة حسن"]),
        ("cp1257", ["Jānis Bērziņš", "Līga Kalniņa"]),
        ("cp932", ["山田 太郎", "佐藤 花子"]),
        ("cp949", ["김민준", "이서연"]),
        ("cp950", ["陳怡君", "林志明"]),
        ("utf-16-le", ["김민준", "Zoë"]),
        ("utf-16-be", ["김민준", "Zoë"]),
    ],
)
def test_a_class_list_keeps_its_two_names(encoding, names):
    assert decode_text(class_list(*names).encode(encoding)) == class_list(*names)


@pytest.mark.parametrize(("encoding", "warnings"), [("cp949", 1), ("utf-8", 0), ("utf-16", 0)])
def test_a_guess_is_shown_to_the_person(encoding, warnings):
    table = read_table(class_list("김민준", "이서연").encode(encoding), "s.csv", bool)
    assert ['gives "김민준"' in warning for warning in table.warnings] == [True] * warnings


@given(st.text(st.characters(exclude_categories=["C"])))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode_text(class_list(name).encode()) == class_list(name)


@pytest.mark.parametrize(
    ("text", "encoding", "refused"),
    [
        ("# é\n", "utf-8-sig", ""),
        ("# é\n", "utf-16-le", "utf-16-le"),
        ("", "utf-16-be", "utf-16-be"),
        ("# é\n", "utf-32", "utf-32"),
        ("print(“café”)\n", "cp1252", "cp1252"),
        ("print('안녕하세요')\n", "cp949", "cp949"),
        ("# coding: latin-1\n# é\n", "latin-1", ""),
        ("#!/usr/bin/python\n# coding: koi8-r\n# я\n", "koi8-r", ""),
        ("# coding: nonsense\n# é\n", "utf-8", ""),
        ("# coding: utf-16\n\n", "utf-8", ""),
        ("# coding: hex\n", "utf-8", ""),
    ],
)
def test_sources_are_decoded_however_they_were_saved(text, encoding, refused):
    assert decode_python((text + CODE).encode(encoding)) == (text + CODE, refused)


@pytest.mark.parametrize("end", [b"\x1a", b"\0" * 20])
def test_what_old_editors_add_is_dropped(end):
    data = CODE.replace("\n", "\r\n").encode() + end
    assert (decode_python(data), decode_text(data)) == ((CODE, ""), CODE)
