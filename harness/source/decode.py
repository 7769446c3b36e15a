"""Text from bytes, however an editor or a spreadsheet saved them."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARATION = re.compile(rb"\A(?:[^\r\n]*\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_SNIFFED_BYTES = 512


def decode_text(data: bytes) -> str:
    """The text, with no byte order mark and with "\\n" line ends. Never raises."""
    return _tidy(data.decode(guess_encoding(data), "replace"))


def decode_python(data: bytes) -> tuple[str, str]:
    """A source file's text, and its encoding if Python itself would refuse that."""
    if declared := _DECLARATION.match(data):
        try:
            if "# x".encode(declared[1].decode()) == b"# x":
                return _tidy(data.decode(declared[1].decode())), ""
        except (LookupError, ValueError):
            pass
    encoding = guess_encoding(data)
    return decode_text(data), "" if encoding == "utf-8" else encoding


def guess_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:_SNIFFED_BYTES]
    for half, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if half.count(0) > len(half) // 2:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if data.startswith(codecs.BOM_UTF8) else "cp1252"
    return "utf-8"


def _tidy(text: str) -> str:
    # Old editors end a file with Ctrl-Z or pad it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
