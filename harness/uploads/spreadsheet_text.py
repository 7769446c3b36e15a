"""The text of a table, whether a spreadsheet saved it in its own format or in an old encoding."""

import re
from itertools import pairwise

from harness.model.messages import InputError, listed
from harness.source.decode import decode_text, guess_encoding
from harness.uploads.workbooks import workbook_text

_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gbk")
_COMMONER = {"Windows-1252": 1.8, "MacRoman": 1.6}
_LETTER = r"[^\W\d_]"
# What no one types: a sign or an opening quote inside a word, or a sign that is hardly ever used.
_GARBLED = re.compile(
    rf"{_LETTER}[‘“„‚¡¿«]|(?<![.\w])[’”»]{_LETTER}{{2}}|{_LETTER}[^\w\0-\x7f’–—…·\xa0´、。，]{_LETTER}"
    r"|[\x80-\x9f¤¦¨¬¯¶¸†‡ˆ˜‰ƒ˙˘˛˝˚ˇ∞∑∏∫≈∆◊⁄ﬁﬂ\uf8ff\ufffd\uff61-\uff9f]"
    r"|[A-Za-z][Ͱ-ԯ぀-鿿]|[Ͱ-ԯ぀-鿿][a-z]"
    rf"|[¹³¼½¾ªº]{_LETTER}|[£¥©®]{_LETTER}"
)


def table_text(data: bytes, origin: str) -> str:
    if data.startswith(b"PK\x03\x04"):
        return workbook_text(data, origin)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f'{origin} is an old spreadsheet. Save it again as "CSV UTF-8".')
    if guess_encoding(data) != "cp1252":
        return decode_text(data)
    return decode_text(data.decode(_old_encoding(data, origin), "replace").encode())


def _old_encoding(data: bytes, origin: str) -> str:
    """A few names are too little for a detector alone, so it chooses among the sane readings."""
    import chardet

    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:20_000]
    readings = {
        name: sample.decode(name, "replace").removesuffix("\ufffd") for name in _OLD_ENCODINGS
    }
    sane = {name: text for name, text in readings.items() if _is_sane(text)}
    if len(set(sane.values())) == 1:
        return next(iter(sane))
    foreign = b" ".join(cell for cell in re.split(rb"[\n,;\t]", sample) if not cell.isascii())
    guesses = chardet.detect_all(foreign, ignore_threshold=True, include_encodings=_OLD_ENCODINGS)
    guesses.sort(key=lambda guess: -guess["confidence"] * _COMMONER.get(guess["encoding"] or "", 1))
    for guess in guesses[:4]:
        text = sample.decode(guess["encoding"] or "ascii", "replace")
        if fitting := [name for name in sane if sane[name] == text]:
            return fitting[0]
    words = (
        [word for word in re.split(r"[\t-\r ,;]", text) if not word.isascii()]
        for text in (sane or readings).values()
    )
    shown = listed(list(dict.fromkeys(f'"{found[0][:30]}"' for found in words if found))[:3])
    raise InputError(
        f"{origin} is in an old encoding, in which one word could be "
        f"{shown.replace(' and ', ' or ')}. "
        'Open it, check that word, and save it as "CSV UTF-8".'
    )


def _is_sane(text: str) -> bool:
    has_odd_capital = any(
        a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(text)
    )
    is_one_run = re.search(r"[À-ÿ]{4}", text)
    return not (_GARBLED.search(text) or has_odd_capital or is_one_run)
