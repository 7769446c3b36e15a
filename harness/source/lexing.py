"""Finding comments without `tokenize`, which is slow and stops at the first slip."""

import re
from collections.abc import Iterator

STRING_OR_COMMENT = re.compile(
    r"""(?P<comment>#[^\n]*)|"{3}[^"\\]*+(?:(?:\\.|"(?!""))[^"\\]*+)*+"{3}"""
    r"""|'{3}[^'\\]*+(?:(?:\\.|'(?!''))[^'\\]*+)*+'{3}"""
    r"""|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?|'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'?""",
    re.DOTALL,
)


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each comment's line and words."""
    line, position = 1, 0
    for match in STRING_OR_COMMENT.finditer(text):
        if match["comment"]:
            line += text.count("\n", position, match.start())
            position = match.start()
            yield line, match["comment"].strip("# \t")[:300]
