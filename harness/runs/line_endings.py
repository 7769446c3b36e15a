"""Undoing what git, FTP or an archiver may do to a stored upload's line endings."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, product

MAX_TRIES = 256
_ENDING = re.compile(rb"\r{0,2}\n")  # A careless copy doubles the return.


def mixed_endings(data: bytes) -> str:
    """For a file with both kinds, which cannot be guessed: a bit for each, in hexadecimal."""
    if data.count(b"\r\n") in (0, data.count(b"\n")):
        return ""
    bits = "".join("0" if ending == b"\n" else "1" for ending in _ENDING.findall(data))
    return f"{int(bits[::-1], 2):x}"


def as_they_may_have_been(
    files: Mapping[str, bytes], mixed: Mapping[str, str]
) -> Iterator[dict[str, bytes]]:
    """As they are, then with one ending throughout, and then in each mixture."""
    yield dict(files)
    ways = [_both_ways(data, mixed.get(name, "")) for name, data in files.items()]
    for chosen in (*zip(*ways, strict=True), *islice(product(*ways), MAX_TRIES)):
        yield dict(zip(files, chosen, strict=True))


def _both_ways(data: bytes, mixed: str) -> tuple[bytes, bytes]:
    if not re.fullmatch("[0-9a-f]+", mixed):
        return _ENDING.sub(b"\n", data), _ENDING.sub(b"\r\n", data)
    bits = reversed(f"{int(mixed, 16):b}")
    original = _ENDING.sub(lambda _: b"\r\n" if next(bits, "0") == "1" else b"\n", data)
    return original, original
