"""An invented Moodle class, and a desk to mark it at, for the tests of the pages and the desk."""

import csv
import html
import re
import shutil
from dataclasses import astuple, replace

from tests.support.disguises import disguised
from tests.support.grading import solgrade
from tests.support.programs import CORRECT, REFERENCE, Program

MARKUP = "<img src=x onerror=alert(1)>"
MARKED_UP_NAME = f'Eve "{MARKUP}" & Co'
ADA, BO, CY, DEE, EVE, FAY, GUS, HAL, IVY = map(str, range(501, 510))
SHARED_FAULT, DOUBT = "CardNode.__lt__", "style.header"

_SOLUTIONS = list(CORRECT.values())
_WRONG_LT = "return self.getRank() < anotherCardNode.getRank()"
_WITH_MARKUP = (
    REFERENCE.with_body("CardStack.__str__", f"return '</code>{MARKUP}'  # </ol>{MARKUP}")
    .in_main('"WINNER!"', '"</pre><script>alert(2)</script>"')
    .in_main("References: none", "References:")
    .in_main("def main():", "# \u202e reversed\ndef main():")
)
_HEADER = "# Rigged Solitaire\n# Author: Fay Lindqvist\n# Collaborators/References: none\n"
_COPY = Program(*(_HEADER + text for text in astuple(disguised(_SOLUTIONS[0]))))
_ON_TIME, _LATE = "Submitted for grading", "Submitted for grading - 2 hours late"
# Bo, Cy and Dee share a fault; Cy and Dee are late; Eve's header leaves a doubt;
# Fay copied Ada; Gus copied from the archive; Hal's upload holds no code.
STUDENTS = {
    ADA: ("Ada Quill", _ON_TIME, _SOLUTIONS[0]),
    BO: ("Bo Marsh", _ON_TIME, _SOLUTIONS[1].with_body(SHARED_FAULT, _WRONG_LT)),
    CY: ("Cy Okafor", _LATE, _SOLUTIONS[3].with_body(SHARED_FAULT, _WRONG_LT)),
    DEE: ("Dée Núñez", _LATE, _SOLUTIONS[6].with_body(SHARED_FAULT, _WRONG_LT)),
    EVE: (MARKED_UP_NAME, _ON_TIME, _WITH_MARKUP),
    FAY: ("Fay Lindqvist", _ON_TIME, _COPY),
    GUS: ("Gus Tanaka", _ON_TIME, replace(_SOLUTIONS[8], main=None)),
    HAL: ("Hal Brandt", _ON_TIME, None),
    IVY: ("Ivy Rao", "No submission", None),
}


def _grade_class(home, options):
    """Writes the download and the sheet in `home`, and grades them into `home / "run"`."""
    rows = [
        ["Identifier", "Full name", "Status", "Grade", "Last modified (grade)", "Feedback comments"]
    ]
    for number, (name, status, program) in STUDENTS.items():
        rows.append([f"Participant {number}", name, status, "", "-", ""])
        folder = home / "download" / f"Student_{number}_assignsubmission_file_"
        if program:
            program.write(folder)
        elif status != "No submission":
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "essay.pdf").write_bytes(b"%PDF-1.4")
    with open(home / "sheet.csv", "w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows(rows)
    run = home / "run"
    done = solgrade(
        "grade", home / "download", "--sheet", home / "sheet.csv", "--out", run, *options
    )
    assert done.returncode == 0, done.stdout + done.stderr


def graded_class(tmp_path_factory):
    """Graded once in each process. Only read it; `own_copy` gives one to change."""
    home = tmp_path_factory.getbasetemp() / "classroom"
    if not (home / "run" / "report" / "index.html").exists():
        STUDENTS[GUS][2].write(home / "past" / "last_year")
        _grade_class(home, ["--archive", home / "past"])
    return home / "run"


def own_copy(tmp_path_factory):
    return shutil.copytree(graded_class(tmp_path_factory), tmp_path_factory.mktemp("copy") / "run")


def rows_of(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def decisions(run):
    rows = rows_of(run / "adjustments.csv")
    return [tuple(cell for name, cell in row.items() if "revision" not in name) for row in rows]


def final_mark(run, student):
    return next(row["score"] for row in rows_of(run / "grades.csv") if row["student_id"] == student)


def words_of(page):
    """The text that a reader of some HTML sees."""
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", page)).split())
