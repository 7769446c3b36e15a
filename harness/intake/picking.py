"""Finding the required files in one student's upload, by name or else by content."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch

from harness.intake import limits
from harness.intake.items import Item, UnreadableError
from harness.intake.limits import TooLargeError, size_in_words
from harness.model.flags import Flag
from harness.model.messages import clipped, listed
from harness.model.result import Finding, Student
from harness.model.submission import Handout, RequiredFile, Submission, SubmittedFile
from harness.source.decode import decode_text

MAX_EXTRA_FILES_NAMED = 50


_LITTER = re.compile(
    r"\..*|~\$.*|#.*#|.*~|__macosx|__pycache__|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|nbproject"
    r"|v?env|node_modules|site-packages|tempcoderunnerfile\.py"
    r"|.*\.(?:py[co]|sw[nop]|bak|tmp|iml|wp[ru]|code-workspace|sublime-\w+|pyproj|sln|lnk)"
    r"|.*:zone\.identifier",
    re.IGNORECASE | re.DOTALL,
)
_ADDED_BY_MACHINE = r"(?: ?\(\d+\)| ?\[\d+\]|-\d+|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})*"
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zipx")


@dataclass(frozen=True)
class NameMatch:
    misnamed: bool
    copy_number: int  # The higher, the later the upload.


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def is_other_archive(name: str) -> bool:
    return name.lower().endswith(_OTHER_ARCHIVES)


def may_be_source(name: str) -> bool:
    return name.lower().endswith((".py", ".pyw", ".txt")) or "." not in name


def match_name(name: str, required: str) -> NameMatch | None:
    stem, _, extension = required.rpartition(".")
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


@dataclass(frozen=True, eq=False)
class _Found:
    path: str
    item: Item
    depth: int


@dataclass
class _Contents:
    """An upload's files, through its folders and zips."""

    files: list[_Found] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)  # Things that might have held the code.
    entries: int = 0
    unpacked_bytes: int = 0

    def add(self, items: Iterable[Item], prefix: str = "", depth: int = 0, zips: int = 0) -> None:
        if depth > limits.MAX_FOLDER_DEPTH:
            raise TooLargeError(f"its folders are nested more than {limits.MAX_FOLDER_DEPTH} deep")
        items = list(items)
        is_repository = any(item.name == ".git" for item in items)
        for item in items:
            self._count(1, item.size)
            if not is_litter(item.name) and not (is_repository and item.name == "README.md"):
                self._add_one(_Found(prefix + item.name, item, depth), zips)

    def _count(self, entries: int, size: int) -> None:
        self.entries += entries
        self.unpacked_bytes += size
        if self.entries > limits.MAX_ENTRIES:
            raise TooLargeError(f"it holds more than {limits.MAX_ENTRIES:,} entries")
        if self.unpacked_bytes > limits.MAX_UNPACKED_BYTES:
            raise TooLargeError(f"it unpacks to over {size_in_words(limits.MAX_UNPACKED_BYTES)}")

    def _add_one(self, found: _Found, zips: int) -> None:
        item = found.item
        if item.is_zip and zips >= limits.MAX_ARCHIVE_DEPTH:
            raise TooLargeError(f"its zips are nested more than {limits.MAX_ARCHIVE_DEPTH} deep")
        try:
            if item.is_folder or item.is_zip:
                folder = item.unzipped() if item.is_zip else item
                self._count(0, folder.size - item.size)  # A zip on disk is now in memory.
                prefix = (found.path + "/").lstrip("/")
                self.add(folder.children(), prefix, found.depth + 1, zips + item.is_zip)
                return
            if is_other_archive(item.name):
                raise UnreadableError("is not a zip, the one kind of archive that is opened")
            if item.opener is None:
                item.read(0)
        except UnreadableError as error:
            self.troubles.append(f'"{clipped(found.path, 120)}" {error}')
        self.files.append(found)


def is_required(item: Item, handout: Handout) -> bool:
    return not item.is_folder and any(match_name(item.name, one.name) for one in handout.required)


def pick_files(
    student: Student, items: Iterable[Item], handout: Handout, in_working_folder: bool = False
) -> Submission:
    contents = _Contents()
    try:
        contents.add(items)
        return _Picker(contents, handout, in_working_folder).pick(student)
    except TooLargeError as error:
        message = f"The upload was not graded, because {error}. Only the source files are needed."
        return Submission(student, problems=(Finding(message, kind=Flag.TOO_LARGE),))


class _Picker:
    def __init__(self, contents: _Contents, handout: Handout, in_working_folder: bool) -> None:
        self._contents, self._handout = contents, handout
        self._in_working_folder = in_working_folder
        self._unclaimed = [
            found
            for found in contents.files
            if not any(fnmatch(found.item.name.lower(), one) for one in handout.never_extra)
        ]
        self._data: dict[_Found, bytes | None] = {}
        self._problems: list[Finding] = []

    def pick(self, student: Student) -> Submission:
        files: dict[str, SubmittedFile | None] = {}
        for find in (self._by_name, self._by_content):
            for required in self._handout.required:
                files[required.name] = files.get(required.name) or self._best(
                    required, find(required)
                )
        found = {name: file for name, file in files.items() if file}
        if len(found) < len(files):
            self._explain_absence(found)
        extra = [clipped(one.path, 120) for one in self._unclaimed[:MAX_EXTRA_FILES_NAMED]]
        problems = tuple(self._problems)
        return Submission(student, found, tuple(extra), problems, self._in_working_folder)

    def _by_name(self, required: RequiredFile) -> dict[_Found, NameMatch]:
        matches = ((found, match_name(found.item.name, required.name)) for found in self._unclaimed)
        named = {one: match for one, match in matches if match and self._read(one) is not None}
        # Notes called main.txt are no copy of the code, and no stand-in for it.
        return {
            found: match
            for found, match in named.items()
            if ".py" in found.item.name.lower() or _shows_signs(self._data[found] or b"", required)
        }

    def _by_content(self, required: RequiredFile) -> dict[_Found, NameMatch]:
        earlier = self._handout.required[: self._handout.required.index(required)]
        return {
            found: NameMatch(misnamed=True, copy_number=0)
            for found in self._unclaimed
            if may_be_source(found.item.name)
            and (data := self._read(found, optional=True))
            and (_shows_signs(data, required) or self._is_the_only_one(found))
            and not any(_shows_signs(data, other) for other in earlier)
        }

    def _is_the_only_one(self, found: _Found) -> bool:
        """One file is asked for, and one .py file was given."""
        given = [one for one in self._unclaimed if one.item.name.lower().endswith(".py")]
        return len(self._handout.required) == 1 and given == [found]

    def _best(
        self, required: RequiredFile, matches: dict[_Found, NameMatch]
    ) -> SubmittedFile | None:
        def preference(found: _Found) -> tuple[bool, int, int]:
            # Python itself runs the plain name; in an upload the highest number came last.
            number = matches[found].copy_number
            return (
                matches[found].misnamed,
                found.depth,
                number if self._in_working_folder else -number,
            )

        if not matches:
            return None
        best = min(matches, key=preference)
        data = self._data[best] or b""
        rivals = (
            [one for one in matches if decode_text(self._data[one] or b"") != decode_text(data)]
            if len(matches) > 1
            else []
        )
        claimed = set(matches) - set(rivals) if self._in_working_folder else set(matches)
        self._unclaimed = [found for found in self._unclaimed if found not in claimed]
        if rivals and not self._in_working_folder:
            others = listed([f'"{clipped(one.path, 120)}"' for one in rivals], most=4)
            message = (
                f'There are differing copies of {required.name}. "{clipped(best.path, 120)}" was '
                f"graded, not {others}. A person must confirm which one counts."
            )
            self._problems.append(Finding(message, kind=Flag.RIVAL_COPIES))
        return SubmittedFile(data, best.item.name, matches[best].misnamed)

    def _read(self, found: _Found, optional: bool = False) -> bytes | None:
        if found not in self._data:
            # A working folder holds other work, which is none of our business.
            may_pass_over = optional and self._in_working_folder
            if len(self._data) >= limits.MAX_CANDIDATES:
                if may_pass_over:
                    return None
                raise TooLargeError(f"over {limits.MAX_CANDIDATES} of its files might be the code")
            self._data[found] = None
            try:
                self._data[found] = found.item.read(limits.MAX_SOURCE_BYTES)
            except UnreadableError as error:
                self._contents.troubles.append(f'"{clipped(found.path, 120)}" {error}')
            except TooLargeError:
                if not optional or (found.item.name.lower().endswith(".py") and not may_pass_over):
                    raise
        data = self._data[found]
        if data and data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
            self._contents.troubles.append(f'"{clipped(found.path, 120)}" is a document, not text')
            data = self._data[found] = None
        return data

    def _explain_absence(self, found: dict[str, SubmittedFile]) -> None:
        absent = [one for one in self._handout.required if one.name not in found]
        wanted = listed([required.name for required in absent])
        first = self._handout.required[0]
        if troubles := list(dict.fromkeys(self._contents.troubles)):
            message = f"{wanted} could not be found: {listed(troubles, most=3)}."
        elif first in absent and any(_shows_signs(file.data, first) for file in found.values()):
            message = f"There is no {first.name}; its code seems to be inside another file."
        elif found:
            return
        elif self._contents.files:
            held = listed([f'"{clipped(one.path, 60)}"' for one in self._contents.files], most=4)
            message = f"The upload needs {wanted}. There is only {held}."
        else:
            self._problems.append(
                Finding(f"There are no files, and the upload needs {wanted}.", kind=Flag.EMPTY)
            )
            return
        self._problems.append(Finding(message, kind=Flag.UNREADABLE))


def _shows_signs(data: bytes, required: RequiredFile) -> bool:
    text = decode_text(data)
    return any(re.search(sign, text) for sign in required.signs)
