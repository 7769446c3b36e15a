"""Text from bytes, however an editor or a spreadsheet saved them."""

import codecs
import contextlib
import io
import re
import tokenize

# What editors and spreadsheets save. Left to consider every encoding that there has ever been, the
# detector takes a pair of curly quotes for letters from DOS.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman", "cp1252"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_CELL = re.compile(rb"[^\n,;\t]+[\n,;\t]?")


def decode(data: bytes) -> tuple[str, str]:
    """Text, with "\\n" line ends and no byte order mark, and the encoding. Never raises."""
    encoding = "utf-8"
    if evidence := _evidence(data):
        import chardet  # Most files are ASCII, and `check` should not wait for this.

        encoding = chardet.detect(evidence, include_encodings=_ENCODINGS)["encoding"] or encoding
    return _tidy(data.decode(encoding, "replace")), codecs.lookup(encoding).name


def decode_text(data: bytes) -> str:
    return decode(data)[0]


def decode_python(data: bytes) -> tuple[str, str]:
    """A source file's text, and its encoding if Python itself would refuse that."""
    with contextlib.suppress(SyntaxError, LookupError, ValueError):
        declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        text = _tidy(data.decode(declared))
        # Python refuses NULs, and an encoding in which the coding line itself is not a comment.
        if "\0" not in text and b"# x".decode(declared) == "# x":
            return text, ""
    text, encoding = decode(data)
    return text, "" if encoding.startswith("utf-8") else encoding


def _evidence(data: bytes) -> bytes:
    """The cells that encodings differ on. The rest of a class list would drown out two names."""
    if b"\0" in data:
        return data  # In UTF-16 and UTF-32, a byte's position counts too.
    return b"" if data.isascii() else b"".join(c for c in _CELL.findall(data) if not c.isascii())


def _tidy(text: str) -> str:
    # Old editors end a file with Ctrl-Z or pad it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
