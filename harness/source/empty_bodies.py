"""A starter's blocks that hold only a comment, such as `# TODO`, which Python refuses."""

import ast
import re
import warnings

from harness.source.code_text import indent_of
from harness.source.decode import decode_python
from harness.source.syntax_errors import COMPILE_ERRORS

_EMPTY = re.compile(r"expected an indented block after .* on line (\d+)")


def with_bodies(data: bytes) -> bytes:
    """Each gets a `pass`, and no line moves."""
    lines = decode_python(data)[0].split("\n")
    is_changed = False
    while (head := _empty_block(lines)) is not None:
        last = next((n for n in range(head, len(lines)) if re.search(r":\s*(#|$)", lines[n])), None)
        if last is None:
            break
        below = lines[last + 1] if last + 1 < len(lines) else ""
        if below.lstrip().startswith("#"):
            lines[last + 1] = f"{indent_of(lines[head])}    pass  {below.strip()}"
        else:
            lines[last] = re.sub(r":\s*(#|$)", r": pass  \1", lines[last], count=1).rstrip()
        is_changed = True
    return "\n".join(lines).encode() if is_changed else data


def _empty_block(lines: list[str]) -> int | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except COMPILE_ERRORS as error:
        found = _EMPTY.match(getattr(error, "msg", ""))
        return int(found[1]) - 1 if found else None
    return None
