"""A student's part of a class download, before its files are looked at."""

from dataclasses import dataclass, field
from enum import StrEnum

from harness.model.result import Finding, Student
from harness.model.roster import Entry
from harness.uploads.items import Item

# Starts the id of a Moodle group that has a copy for each member, and so shows no id of its own.
COPIED_GROUP = "group "


class Lms(StrEnum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"
    BRIGHTSPACE = "Brightspace"
    BLACKBOARD = "Blackboard"
    GRADESCOPE = "Gradescope"
    CLASSROOM = "GitHub Classroom"
    FOLDERS = "folders"


@dataclass
class Upload:
    student: Student
    lms: Lms
    items: list[Item] = field(default_factory=list)
    attempt: str = ""  # Sorts by time. Only the last attempt counts.
    late: bool = False
    team: Student | None = None  # Set when several students share this one upload.
    typed: list[Item] = field(default_factory=list)  # Online text or a link, kept by the LMS.
    minutes_late: float | None = None
    kept: Entry | None = None  # For one that is in the run folder, and not in the download.
    is_added: bool = False  # By `solgrade add`, just now.
    problems: tuple[Finding, ...] = ()
    origin: tuple[str, ...] = ()  # As an `Entry` has it.

    @property
    def is_by_hand(self) -> bool:
        return self.is_added or bool(self.kept and self.kept.added_over is not None)
