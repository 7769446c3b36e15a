"""Strings, less what differs from one run to the next."""

import re
import zlib
from typing import Any

from harness.values.kind import Kind, Snapshot, Taker

MAX_TEXT = 120_000
CHARACTERS_PER_VALUE = 16
SCRATCH_PREFIX = "solgrade-"
SCRATCH_PATHS: list[str] = []  # In a worker, the ways in which its folder is spelled.
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def without_addresses(text: str) -> str:
    """Remove memory addresses and the scratch folder's path."""
    for path in SCRATCH_PATHS if SCRATCH_PREFIX in text else ():
        text = text.replace(path, ".")
    return _ADDRESS.sub("", text) if "0x" in text else text


def comparable(text: str) -> str:
    """What is past the limit is not sent, but still counts."""
    text = without_addresses(text)
    if len(text) <= MAX_TEXT:
        return text
    rest = text[MAX_TEXT:]
    checksum = zlib.crc32(rest.encode(errors="surrogatepass"))
    return f"{text[:MAX_TEXT]}... [{len(rest)} more, with checksum {checksum}]"


class Text(Kind):
    types = (str,)

    def claims(self, value: Any) -> bool:
        return isinstance(value, str)

    def take(self, value: Any, taker: Taker) -> Snapshot:
        text = str(value)
        if len(text) >= CHARACTERS_PER_VALUE:
            taker.spend(len(text) // CHARACTERS_PER_VALUE)
        return comparable(text)
