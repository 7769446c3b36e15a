"""Taking code out of a notebook, a page or a document. The content tells which."""

import io
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

from harness.source.decode import decode_text
from harness.source.notebooks import notebook_code
from harness.uploads import limits
from harness.uploads.items import Item, UnreadableError

A_NOTEBOOK = "a notebook"
SUFFIXES = (".ipynb", ".html", ".htm", ".rtf", ".docx", ".odt")
_NOT_CODE = (
    (b"%PDF", "is a PDF, from which code cannot be read"),
    (b"\xd0\xcf\x11\xe0", "is an old Word document, from which code cannot be read"),
    (b"version https://git-lfs", "is a Git LFS pointer, and not the file that it points to"),
    (b"\x89PNG", "is a picture"),
    (b"\xff\xd8\xff", "is a picture"),
)
_PAGE = re.compile(
    r"\s*+(?:<\?xml[^>]*>\s*+)?<(?:!doctype|!--|html|head|meta|body|pre|div)\b", re.I
)
# Hexadecimal digits that end a group, and are more than Python allows in a number.
_RTF_PICTURE = re.compile(r"(?<![0-9a-fA-F\n])[0-9a-fA-F\n]{5000,}+\}")
_RTF_FONT = re.compile(r"\\f(\d{1,9})(?: ?\\[a-z]+\d*){0,4}? ?\\fcharset(\d{1,3})")
_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AssertionError,
    RecursionError,
    SyntaxError,
    OverflowError,
)
_BLOCKS = frozenset({"p", "div", "tr", "li", "pre", "h1", "h2", "h3"})
_UNSEEN = frozenset({"script", "style", "title"})
_MAX_REREAD = 100_000_000  # Characters: under a second's work.


def unwrap(data: bytes) -> tuple[bytes, str]:
    """The code, and what it was in, such as "a notebook". Plain text comes back as it is."""
    for start, why in _NOT_CODE:
        if data.startswith(start):
            raise UnreadableError(why)
    try:
        if data.startswith(b"PK\x03\x04"):
            text, wrapper = _from_document(data), "a document"
        elif (text := decode_text(data)).startswith("{\\rtf"):
            text, wrapper = _from_rich_text(text), "rich text"
        elif re.match(r'\s*\{\s*"', text) and '"cell_type"' in text:
            text, wrapper = notebook_code(text), A_NOTEBOOK
        elif _PAGE.match(text):
            text, wrapper = _Page(text).code, "a web page"
        else:
            wrapper = ""
    except _DAMAGE:
        raise UnreadableError("is a damaged notebook or document") from None
    if not text.strip("\0 \t\n"):
        raise UnreadableError("holds nothing but NUL bytes" if set(data) == {0} else "is empty")
    if not wrapper:
        return data, ""
    # These programs keep a run of spaces by making some of them hard.
    return text.replace("\xa0", " ").replace("\u2028", "\n").encode("utf-8", "replace"), wrapper


def _from_rich_text(text: str) -> str:
    from striprtf.striprtf import rtf_to_text

    text = _RTF_PICTURE.sub("}", text)
    if len(text) > limits.MAX_RICH_TEXT_BYTES:
        most = limits.size_in_words(limits.MAX_RICH_TEXT_BYTES)
        raise limits.TooLargeError(f"a file of rich text is over {most} without its pictures")
    # The space changes nothing, but keeps striprtf from writing a link's address into the code.
    text = text.replace("{\\field{", "{\\field {")
    # It takes encodings from the first table of fonts, and can take hours over an untidy one.
    fonts = "".join(f"\\f{font}\\fcharset{charset} ;" for font, charset in _RTF_FONT.findall(text))
    return str(rtf_to_text("{{\\fonttbl" + fonts + "}" + text[1:], errors="replace"))  # type: ignore[no-untyped-call]


def _from_document(data: bytes) -> str:
    parts = Item("", opener=lambda: io.BytesIO(data)).unzipped().children()
    parts = [*parts, *(child for part in parts if part.name == "word" for child in part.children())]
    body = next((part for part in parts if part.name in ("document.xml", "content.xml")), None)
    if body is None:
        raise UnreadableError("is a zip under another name")
    xml = body.read(limits.MAX_WRAPPER_BYTES)
    if b"<!DOCTYPE" in xml or b"\0" in xml:  # No editor declares entities, and they can be a bomb.
        raise ValueError
    return _text_in(ElementTree.fromstring(xml))


def _text_in(element: ElementTree.Element) -> str:
    """Word's and OpenDocument's paragraphs, which have the same few tags."""
    tag = element.tag.rpartition("}")[2]
    if tag in ("pPr", "delText", "instrText", "annotation"):
        return ""
    if tag == "s":
        return " " * min(200, int(next(iter(element.attrib.values()), 1)))
    inside = (element.text or "") + "".join(
        _text_in(child) + (child.tail or "") for child in element
    )
    return inside + ("\n" if tag in ("p", "h", "br", "cr", "line-break") else "\t" * (tag == "tab"))


class _Page(HTMLParser):
    """Where a page has <pre> blocks, they are its code."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._parts: dict[bool, list[str]] = {False: [], True: []}  # By whether it is in <pre>.
        self._pre_depth, self._is_unseen = 0, False
        self.feed(text)
        # After a tag that never ends, Python's parser reads all the rest again at each "<".
        if self.rawdata.count("<") * len(self.rawdata) > _MAX_REREAD:
            raise ValueError
        self.close()
        self.code = "".join(self._parts[True] or self._parts[False])

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_unseen = tag in _UNSEEN
        if tag in _BLOCKS:
            self._end_line()
        self._pre_depth += tag == "pre"
        if tag == "br":
            self._parts[self._pre_depth > 0].append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen = False
        if tag in _BLOCKS:
            self._end_line()
        self._pre_depth = max(0, self._pre_depth - (tag == "pre"))

    def handle_data(self, data: str) -> None:
        if not self._pre_depth:
            is_layout = "\n" in data and not data.strip(" \t\n")
            data = "" if is_layout else re.sub(r"(?<!\s)\s*\n[ \t]*", " ", data)
        if data and not self._is_unseen:
            self._parts[self._pre_depth > 0].append(data)

    def _end_line(self) -> None:
        parts = self._parts[self._pre_depth > 0]
        if parts and not parts[-1].endswith("\n"):
            parts.append("\n")
