"""None, True and False, and numbers. 2 is 2.0, but True is not 1."""

import math
import zlib
from types import NoneType
from typing import Any

from harness.values.kind import Kind, Matching, Snapshot, Taker, Thawer
from harness.values.kinds.descriptions import Other

MAX_BITS = 10_000
# Tagged, since equal snapshots pass, and to Python True equals 1.
TRUE, FALSE = {"bool": True}, {"bool": False}
NARROW_TOLERANCE = 1e-6


class Narrow(float):
    """A float that was worked out in 32 bits, and so has only seven digits."""


class Plain(Kind):
    types = (NoneType, bool, int, float, Narrow)
    tags = ("bool", "none after printing", "narrow")

    def claims(self, value: Any) -> bool:
        return isinstance(value, int | float)

    def take(self, value: Any, taker: Taker) -> Snapshot:
        if value is None:
            return None
        if type(value) is bool:
            return TRUE if value else FALSE
        if isinstance(value, float):
            return float(value)
        return int(value) if value.bit_length() < MAX_BITS else _huge(int(value)).snapshot

    def thaw(self, tag: str, body: Any, thawer: Thawer) -> bool | float | None:
        if tag == "narrow":
            return Narrow(body)
        return bool(body) if tag == "bool" else None

    def same(self, expected: Any, got: Any, matching: Matching) -> bool:
        types = {type(expected), type(got)}
        if Narrow in types and types <= {int, float, Narrow}:
            return _is_close(expected, got, max(matching.tolerance, NARROW_TOLERANCE))
        if float in types and types <= {int, float}:
            return _is_close(expected, got, matching.tolerance)
        return super().same(expected, got, matching)


def _huge(number: int) -> Other:
    """Python refuses to write such a number out."""
    bits, ending = number.bit_length(), abs(number) % 10**30
    checksum = zlib.crc32(hex(number).encode())
    return Other(f"a number of {bits} bits, ending in {ending}, with checksum {checksum}")


def _is_close(expected: float, got: float, tolerance: float) -> bool:
    try:
        both_nan = math.isnan(expected) and math.isnan(got)
        return both_nan or math.isclose(expected, got, rel_tol=tolerance, abs_tol=tolerance)
    except OverflowError:
        return False
