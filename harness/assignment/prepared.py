"""An assignment as plain data: what a bundle carries, and what another process is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from harness.assignment.folder import Folder
from harness.model.cases import CASES_FILE, Aspect, Case, CaseRun
from harness.model.required_interface import RequiredInterface
from harness.model.rubric import ASSIGNMENT_FILE, Rubric


@dataclass(frozen=True)
class PreparedAssignment:
    """The author's code is here only as text, so another version of Python can use it."""

    files: Mapping[str, bytes]  # The folder's, by path.
    rubric: Rubric
    interface: RequiredInterface
    exports: Mapping[str, tuple[str, ...]]
    course_starter: tuple[str, bytes] | None
    aspects: tuple[Aspect, ...]  # With every case written out, and no `view` or `compare`.
    has_callbacks: bool  # Whether cases.py must be run to get those two back.
    answers: Mapping[Case, CaseRun] | None

    def public(self) -> "PreparedAssignment":
        """All that students may have. Whatever goes into a kit has come through here."""
        # Listed, not excluded, so that no other file of the author's is handed out by accident.
        named = {ASSIGNMENT_FILE, CASES_FILE, *Folder("", self.files).author_modules.values()}
        files = {
            path: data
            for path, data in self.files.items()
            if path in named or path.startswith(("files/", "starter/"))
        }
        return replace(self, files=files)
