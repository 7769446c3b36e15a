"""Finding the required files in one student's upload, by name or else by content."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from itertools import islice, product

from harness.model.flags import Flag
from harness.model.messages import clipped, listed
from harness.model.required_interface import module_name
from harness.model.result import Finding, Student
from harness.model.submission import ONE_FILE, Handout, RequiredFile, Submission, SubmittedFile
from harness.source.decode import decode_text
from harness.source.notebooks import NOTEBOOK
from harness.source.read import read_source
from harness.uploads import limits
from harness.uploads.combined_file import divide, holds_module
from harness.uploads.contents import Contents, Found
from harness.uploads.documents import A_NOTEBOOK, SUFFIXES, unwrap
from harness.uploads.file_names import NameMatch, is_required, match_name, may_be_source
from harness.uploads.helpers import helpers_of
from harness.uploads.items import Item, UnreadableError
from harness.uploads.limits import TooLargeError, size_in_words

MAX_EXTRA_FILES_NAMED, MAX_RIVALS = 50, 8


def pick_files(
    student: Student, items: Sequence[Item], handout: Handout, in_working_folder: bool = False
) -> Submission:
    contents = Contents()
    try:
        contents.add(items)
        return _Picker(contents, handout, in_working_folder).pick(student)
    except TooLargeError as error:
        message = f"The upload was not graded, because {error}. Only the source files are needed."
        return Submission(student, problems=(Finding(message, kind=Flag.TOO_LARGE),))


class _Picker:
    def __init__(self, contents: Contents, handout: Handout, in_working_folder: bool) -> None:
        self._contents, self._handout = contents, handout
        self._in_working_folder = in_working_folder
        self._unclaimed = [
            found
            for found in contents.files
            if not any(fnmatch(found.item.name.lower(), pattern) for pattern in handout.never_extra)
        ]
        self._data: dict[Found, bytes] = {}  # Empty for one that cannot be read.
        self._wrappers: dict[Found, str] = {}
        self._unread: dict[Found, Flag] = {}  # Those that may be the code, and why not.
        self._problems: list[Finding] = []
        self._homes: set[str] = set()  # The folders from which the required files are imported.
        self._copies: dict[str, list[SubmittedFile]] = {}  # Where they differ, the best first.

    def pick(self, student: Student) -> Submission:
        found: dict[str, SubmittedFile] = {}
        for find in (self._by_name, self._by_content):
            for required in self._handout.required:
                if required.name not in found and (matches := find(required)):
                    found[required.name] = self._best(required, matches)
        self._divide(found)
        found = {name: found[name] for name in self._handout.names if name in found}
        is_whole = len(found) == len(self._handout.required)
        found |= self._helpers(found)
        if not is_whole:
            self._explain_absence(found)
            # What may be the absent file is not also an extra one.
            self._unclaimed = [file for file in self._unclaimed if file not in self._unread]
        extra = [file.shown for file in self._unclaimed[:MAX_EXTRA_FILES_NAMED]]
        problems = tuple(self._problems)
        submission = Submission(student, found, tuple(extra), problems, self._in_working_folder)
        choices = islice(product(*self._copies.values()), 1, MAX_RIVALS + 1)
        others = (found | dict(zip(self._copies, choice, strict=True)) for choice in choices)
        return replace(
            submission, rivals=tuple(replace(submission, files=files) for files in others)
        )

    def _helpers(self, found: Mapping[str, SubmittedFile]) -> dict[str, SubmittedFile]:
        """Their folder is the required files', or a misnamed file's."""

        def claim(path: str) -> bytes | None:
            folder, _, name = path.rpartition("/")
            places = {f"{home}/{folder}".strip("/") for home in self._homes}
            for file in self._unclaimed:
                match = match_name(file.item.name, name)
                if match and not match.misnamed and file.path.rpartition("/")[0] in places:
                    self._unclaimed.remove(file)
                    # An empty `__init__.py` is as it should be.
                    return self._read(file) if _is_written(file.item) else b""
            return None

        if not any(file.item.name.endswith(".py") for file in self._unclaimed):
            return {}
        given = {name: file.data for name, file in found.items()}
        taken = {*self._handout.given_modules, *map(module_name, self._handout.names)}
        helpers = helpers_of(given, taken, claim)
        return {path: SubmittedFile(data, path) for path, data in helpers.items()}

    def _by_name(self, required: RequiredFile) -> dict[Found, NameMatch]:
        folder, _, name = required.name.rpartition("/")
        # An LMS may have dropped the folders, so a file in the right one is only preferred.
        inside = [
            f
            for f in self._unclaimed
            if f"/{f.path.lower()}".rpartition("/")[0].endswith(f"/{folder.lower()}")
        ]
        is_placed = folder and any(match_name(found.item.name, name) for found in inside)
        matches = (
            (found, match_name(found.item.name, name))
            for found in (inside if is_placed else self._unclaimed)
        )
        named = {found: match for found, match in matches if match and self._read(found)}
        # Notes called main.txt are no copy of the code, and no stand-in for it.
        return {
            found: match
            for found, match in named.items()
            if re.search(r"\.i?py", found.item.name.lower())
            or _shows_signs(self._data[found], required)
            if not self._is_another(self._data[found], required)
        }

    def _is_another(self, data: bytes, required: RequiredFile) -> bool:
        """Whether it has this file's name and another's code, as when the two names are swapped."""
        shown = [candidate for candidate in self._handout.required if _shows_signs(data, candidate)]
        if not shown or shown[0] is required:
            return False
        # A file may hold a copy of an earlier one, or be the start of a module and ask for input.
        return required not in shown[1:] and bool(shown[0].defines or self._is_given(required))

    def _is_given(self, required: RequiredFile) -> bool:
        return any(
            _shows_signs(self._read(found), required)
            for found in self._unclaimed
            if is_required(found.item, self._handout)
        )

    def _divide(self, files: dict[str, SubmittedFile]) -> None:
        """Where a module and its program are in one file, each gets its own part."""
        modules = [required for required in self._handout.required if required.defines]
        if len(modules) != 1:
            return
        module = modules[0]
        for program in (
            required
            for required in self._handout.required
            if required.calls and not required.defines
        ):
            whole = files.get(program.name) or files.get(module.name)
            if not whole or not _shows_signs(whole.data, module):
                continue
            source = read_source(module.name, whole.data)
            texts = holds_module(source, module) and divide(source, module, program)
            if not texts:
                continue
            parts = [replace(whole, data=text.encode(), wrapper=ONE_FILE) for text in texts]
            # A module of its own counts, unless it is a mere start beside the copy.
            own = files.get(module.name, whole)
            if own is whole or 4 * len(own.data.split()) < 3 * len(parts[0].data.split()):
                files[module.name] = parts[0]
            files[program.name] = parts[1]

    def _by_content(self, required: RequiredFile) -> dict[Found, NameMatch]:
        earlier = self._handout.required[: self._handout.required.index(required)]
        return {
            found: NameMatch(misnamed=True, copy_number=0)
            for found in self._unclaimed
            if may_be_source(found.item.name) or self._may_wrap(found)
            if (data := self._read(found, optional=True))
            if _shows_signs(data, required) or self._is_the_only_one(found)
            if not any(_shows_signs(data, other) for other in earlier)
        }

    def _may_wrap(self, found: Found) -> bool:
        """A working folder may hold the handout, which quotes the starter."""
        suffixes = ".ipynb" if self._in_working_folder else SUFFIXES
        return self._is_named_like_code(found) or found.item.name.lower().endswith(suffixes)

    def _is_the_only_one(self, found: Found) -> bool:
        """One file is asked for, and one file of code was given. Grading tells if it is this."""
        endings = (".py", ".ipynb")
        given = [file for file in self._unclaimed if file.item.name.lower().endswith(endings)]
        return len(self._handout.required) == 1 and given == [found]

    def _best(self, required: RequiredFile, matches: dict[Found, NameMatch]) -> SubmittedFile:
        def preference(found: Found) -> tuple[bool, bool, int, int]:
            # Python itself runs the plain name; in an upload the highest number came last.
            misnamed, number = matches[found]
            is_unlike = required.name.lower().removesuffix(".py") not in found.item.name.lower()
            return misnamed, is_unlike, found.depth, number if self._in_working_folder else -number

        # A report that quotes the code is no rival to the code itself.
        matches = {found: m for found, m in matches.items() if not self._wrappers[found]} or matches
        best = min(matches, key=preference)
        self._homes.add("/".join(best.path.split("/")[: -1 - required.name.count("/")]))
        texts = {found: decode_text(self._data[found]) for found in matches}
        rivals = [found for found in matches if texts[found] != texts[best]]
        claimed = set(matches) - set(rivals) if self._in_working_folder else set(matches)
        self._unclaimed = [found for found in self._unclaimed if found not in claimed]
        if rivals and not self._in_working_folder:
            others = listed([f'"{rival.shown}"' for rival in rivals], most=4)
            message = (
                f'There are differing copies of {required.name}. "{best.shown}" was '
                f"graded, not {others}."
            )
            referral = "A person must confirm which one counts."
            self._problems.append(Finding(message, kind=Flag.RIVAL_COPIES, referral=referral))
            distinct = {self._data[rival]: rival for rival in sorted(rivals, key=preference)[::-1]}
            self._copies[required.name] = [
                replace(self._file(required, copy, matches[copy]), path=copy.shown)
                for copy in (best, *sorted(distinct.values(), key=preference))
            ]
            return self._copies[required.name][0]
        return self._file(required, best, matches[best])

    def _file(self, required: RequiredFile, found: Found, match: NameMatch) -> SubmittedFile:
        name, wrapper = found.item.name, self._wrappers[found]
        if "/" in required.name and not match.misnamed:
            name = required.name
        is_asked_for = wrapper == A_NOTEBOOK and required.name.endswith(NOTEBOOK)
        return SubmittedFile(
            self._data[found], name, match.misnamed, "" if is_asked_for else wrapper
        )

    def _read(self, found: Found, optional: bool = False) -> bytes:
        if found not in self._data:
            # A working folder holds other work, which is none of our business.
            may_pass_over = optional and self._in_working_folder
            if len(self._data) >= limits.MAX_CANDIDATES:
                if may_pass_over:
                    return b""
                raise TooLargeError(f"over {limits.MAX_CANDIDATES} of its files might be the code")
            self._data[found] = b""
            try:
                self._data[found], self._wrappers[found] = _code_in(found.item)
            except UnreadableError as error:
                if not optional or ".py" in found.item.name or self._is_named_like_code(found):
                    self._contents.troubles.append(f'"{found.shown}" {error}')
                    self._unread[found] = Flag.UNREADABLE
            except TooLargeError as error:
                if not optional or (found.item.name.lower().endswith(".py") and not may_pass_over):
                    raise
                if self._may_wrap(found):
                    self._contents.troubles.append(str(error))
                    self._unread[found] = Flag.TOO_LARGE
        return self._data[found]

    def _is_named_like_code(self, found: Found) -> bool:
        stems = tuple(name.lower().removesuffix("py") for name in self._handout.names)
        return found.item.name.lower().startswith(stems)

    def _explain_absence(self, found: dict[str, SubmittedFile]) -> None:
        absent = [required for required in self._handout.required if required.name not in found]
        wanted = listed([required.name for required in absent])
        first = self._handout.required[0]
        others = [file for file in self._unclaimed if not self._in_working_folder]
        others = [file for file in others if not file.item.name.lower().endswith((".txt", ".md"))]
        if troubles := list(dict.fromkeys(self._contents.troubles)):
            message = f"{wanted} could not be read: {listed(troubles, most=3)}."
        elif first in absent and any(_shows_signs(file.data, first) for file in found.values()):
            message = f"There is no {first.name}; its code seems to be inside another file."
        elif found and not others:
            return
        elif self._contents.files:
            paths = (file.path for file in (others if found else self._contents.files))
            held = listed([f'"{clipped(path, 60)}"' for path in paths], most=4)
            message = f"The upload needs {wanted}, and no such code could be found in {held}."
        else:
            self._problems.append(
                Finding(f"There are no files, and the upload needs {wanted}.", kind=Flag.EMPTY)
            )
            return
        kind = Flag.TOO_LARGE if Flag.TOO_LARGE in self._unread.values() else Flag.UNREADABLE
        self._problems.append(Finding(message, kind=kind))


def _code_in(item: Item) -> tuple[bytes, str]:
    is_wrapper = item.name.lower().endswith((*SUFFIXES, ".pdf"))
    data, wrapper = unwrap(
        item.read(limits.MAX_WRAPPER_BYTES if is_wrapper else limits.MAX_SOURCE_BYTES)
    )
    if len(data) > limits.MAX_SOURCE_BYTES:
        most = size_in_words(limits.MAX_SOURCE_BYTES)
        raise TooLargeError(f'"{item.name}" is larger than {most}')
    return data, wrapper


def _shows_signs(data: bytes, required: RequiredFile) -> bool:
    text = decode_text(data)
    return any(re.search(sign, text) for sign in required.signs)


def _is_written(item: Item) -> bool:
    with contextlib.suppress(UnreadableError):
        return bool(item.read(limits.MAX_SOURCE_BYTES).strip())
    return True
