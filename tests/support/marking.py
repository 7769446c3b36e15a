"""A small lab with something of each kind to decide, for the tests of the desk's forms."""

import shutil

from tests.support.downloads import grade_class, moodle, write

RIGHT = b"def double(number):\n    return number * 2\n"
WRONG = RIGHT.replace(b"* 2", b"* 3")
CASES = b"""
from task import double
from harness.authoring import case, look

@case("double", each=[1, 4])
def doubles(number):
    look(double(number))
"""
RUBRIC = b"""title = "Lab"
[marks]
double = 5
[manual]
design = 5
[late]
policy = "per_day"
percent = 10
"""
FAULTY, LATE, RIVALS, UNREADABLE, MISSING = ("1", "2", "3"), "4", "5", "6", "7"


def marking_run(tmp_path_factory, more_faulty=0):
    """A copy of one's own. It is graded once in each process."""
    home = tmp_path_factory.getbasetemp() / f"marking-{more_faulty}"
    if not home.exists():
        files = {"reference/task.py": RIGHT, "cases.py": CASES, "assignment.toml": RUBRIC}
        uploads = {
            **{who: {"task.py": WRONG} for who in (*FAULTY, *range(100, 100 + more_faulty))},
            LATE: {"task.py": RIGHT},
            RIVALS: {"new/task.py": WRONG, "old/task.py": RIGHT},
            UNREADABLE: {"essay.pdf": b"%PDF-1.4"},
        }
        statuses = dict.fromkeys(uploads, "Submitted for grading")
        statuses |= {LATE: "Submitted for grading - 3 hours late", MISSING: "No submission"}
        rows = (f"Participant {who},Student No{who},{said},,-,\n" for who, said in statuses.items())
        header = "Identifier,Full name,Status,Grade,Last modified (grade),Feedback comments\n"
        write(home, {"sheet.csv": "".join([header, *rows]).encode()})
        for who, own in uploads.items():
            write(home / "download", moodle("Someone", who, own))
        lab = write(home / "lab", files)
        grade_class(home / "download", home / "run", assignment=lab, sheet=home / "sheet.csv")
    return shutil.copytree(home / "run", tmp_path_factory.mktemp("marking") / "run")
