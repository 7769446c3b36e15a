"""What a file's name says: that it is litter, an archive, or a copy of a required file."""

import re
from typing import NamedTuple

from harness.model.submission import Handout
from harness.uploads.items import Item

_LITTER = re.compile(
    r"\..*|~\$.*|#.*#|.*~|__macosx|__pycache__|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|nbproject"
    r"|v?env|node_modules|site-packages|tempcoderunnerfile\.py"
    r"|.*\.(?:py[co]|sw[nop]|bak|tmp|iml|wp[ru]|code-workspace|sublime-\w+|pyproj|sln|lnk)"
    r"|.*:zone\.identifier",
    re.IGNORECASE | re.DOTALL,
)
_ADDED_BY_MACHINE = r"(?: ?\(\d+\)| ?\[\d+\]|-\d+|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})*"
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zipx")


class NameMatch(NamedTuple):
    misnamed: bool
    copy_number: int  # The higher, the later the upload.


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def is_other_archive(name: str) -> bool:
    return name.lower().endswith(_OTHER_ARCHIVES)


def may_be_source(name: str) -> bool:
    return name.lower().endswith((".py", ".pyw", ".txt")) or "." not in name


def match_name(name: str, required: str) -> NameMatch | None:
    stem, _, extension = required.rpartition("/")[2].rpartition(".")
    pattern = (
        rf"(?P<stem>{re.escape(stem)})(?P<added>{_ADDED_BY_MACHINE})"
        rf"(?P<copy>(?: -)? copy(?: \d+)?)?(?P<extension>(?:\.{extension}|\.txt)*?)"
        rf"(?P<after>{_ADDED_BY_MACHINE})(?P<last>\.{extension}|\.txt)?"
    )
    match = re.fullmatch(pattern, name[:200], re.IGNORECASE)
    if not match:
        return None
    chosen = match["stem"] + (match["copy"] or "") + match["extension"] + (match["last"] or "")
    numbers = re.findall(r"\d+", match["added"] + match["after"])
    return NameMatch(chosen != required, int(numbers[-1][:9]) if numbers else 0)


def is_required(item: Item, handout: Handout) -> bool:
    return not item.is_folder and any(
        match_name(item.name, required.name) for required in handout.required
    )
