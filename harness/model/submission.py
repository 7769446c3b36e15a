"""What one student handed in, and what an assignment asks them to hand in."""

import hashlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from harness.model.flags import Flag
from harness.model.required_interface import module_name
from harness.model.result import Finding, Student

ONE_FILE = "one file"  # The wrapper of a module and a program that were uploaded as one.


@dataclass(frozen=True)
class RequiredFile:
    name: str
    signs: tuple[str, ...]  # Regular expressions that recognise it by content when misnamed.
    defines: tuple[str, ...] = ()  # Of a module: the classes and functions that it must have.
    calls: tuple[str, ...] = ()  # Of a program: `input`, and the modules' members that it calls.


@dataclass(frozen=True)
class Handout:
    """The files of an assignment, as intake needs to know them."""

    required: tuple[RequiredFile, ...]  # A file that shows the signs of two is the earlier one.
    never_extra: tuple[str, ...]  # Lower-case glob patterns: the course's own files, the kit.
    given_modules: tuple[str, ...] = ()  # No file of a student's takes the place of one.

    @property
    def names(self) -> list[str]:
        return [file.name for file in self.required]


@dataclass(frozen=True)
class SubmittedFile:
    data: bytes
    uploaded_as: str
    misnamed: bool = False  # By the student; a suffix from an LMS or a browser does not count.
    wrapper: str = ""  # What the code was taken out of, such as "a notebook".
    path: str = ""  # Inside the upload, where copies must be told apart.


@dataclass(frozen=True)
class Submission:
    student: Student
    files: Mapping[str, SubmittedFile] = field(
        default_factory=dict
    )  # By required name; then helpers.
    extra_files: tuple[str, ...] = ()
    # What a person must settle. Each one's `kind` becomes a flag, such as "unreadable".
    problems: tuple[Finding, ...] = ()
    in_working_folder: bool = False  # A self-check, where extra files are only a warning.
    rivals: tuple["Submission", ...] = ()  # The same upload with each other choice of copies.

    @property
    def contents(self) -> dict[str, bytes]:
        return {name: file.data for name, file in self.files.items()}

    @property
    def is_unreadable(self) -> bool:
        return any(problem.kind in (Flag.UNREADABLE, Flag.TOO_LARGE) for problem in self.problems)

    @cached_property
    def digest(self) -> str:
        """The same for the same upload, whoever it is from."""
        files = [(name, f.data, f.uploaded_as, f.misnamed) for name, f in self.files.items()]
        problems = [problem.text for problem in self.problems]
        return hashlib.sha256(ascii((files, self.extra_files, problems)).encode()).hexdigest()

    def import_names(self, file: str) -> list[str]:
        """The module names that mean this file: the required one, and the one it was given."""
        uploaded = self.files[file].uploaded_as if file in self.files else file
        required, given = module_name(file), uploaded.rpartition("/")[2].partition(".")[0]
        is_own = given in (required, *sys.stdlib_module_names) or "/" in file
        return [required] if is_own else [required, given]
