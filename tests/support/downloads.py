"""LMS downloads and sheets, built as each LMS builds them, and a model of Moodle's importer."""

import csv
import io
import re
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from harness.cli.export import run_export
from harness.cli.grade import run_grade
from harness.cli.main import parser_for
from tests.support.programs import LIBRARY, PROGRAM, REFERENCE

FILES = REFERENCE.files()
# Enough for intake to know them by their content, and quick to handle.
LIB, MAIN = b"class CardNode:\n    pass\n", b"from riggedSolitaire import Table\n"
PAIR = {LIBRARY: LIB, PROGRAM: MAIN}

SUBMITTED = "Submitted for grading -  - "
LATE = "Submitted for grading - 3 mins 31 secs late"
DRAFT = "Draft (not submitted) - Assignment is overdue by: 2 days"
ABSENT = "No submission - Assignment is overdue by: 2 days"
DATE = "Monday, 7 December 2020, 9:05 PM"
CANVAS_SHEET = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Rigged Solitaire (88),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,50.00,(read only)\n"
    '"Quill, Ada",11,0012,aquill,A1,9.00,,90\n'
    '"Reed, Bo",12,0013,breed,A1,8.00,,80\n'
    '"Sato, Cy",13,0014,csato,A1,7.00,EX,70\n'
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            archive.writestr(entry, data, method)
    return buffer.getvalue()


def under(prefix, files=PAIR):
    return {prefix + name: data for name, data in files.items()}


def moodle(name, number, files=PAIR):
    return under(f"{name}_{number}_assignsubmission_file/", files)


def write(path, files):
    """As a zip if `path` is named like one, and otherwise unpacked."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def contents(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def listing(number, name, status=SUBMITTED, group=None, **cells):
    return {
        "Identifier": f"Participant {number}",
        "Full name": name,
        "Status": status,
        **({} if group is None else {"Group": group}),
        "Grade": "",
        "Maximum grade": "100.00",
        "Grade can be changed": "Yes",
        "Last modified (submission)": DATE,
        "Last modified (grade)": "-",
        "Feedback comments": "",
    } | cells


def worksheet(*rows, encoding="utf-8-sig", **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), **({"lineterminator": "\n"} | dialect))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(encoding)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(run):
    """Each student's final mark and flags."""
    return {row["student_id"]: (row["score"], row["flags"]) for row in read_csv(run / "grades.csv")}


def adjust(run, *rows):
    text = "\n".join(["student_id,criterion,score,comment", *rows, ""])
    (run / "adjustments.csv").write_text(text, "utf-8")


@dataclass
class Outcome:
    status: int
    printed: str

    @property
    def said(self):
        """What was printed, without its line breaks."""
        return " ".join(self.printed.split())


def outcome(command):
    with redirect_stdout(io.StringIO()) as text, redirect_stderr(text):
        return Outcome(command(), text.getvalue())


def options_of(command, *arguments):
    return parser_for(command).parse_args(list(map(str, arguments)))


def grade_class(download, run, sheet=None, columns="", rubric=None, **more):
    """`solgrade grade`, without the cost of a new Python."""
    given = {"out": run, "jobs": 1, "sheet": sheet, "sheet-columns": columns, "rubric": rubric}
    flags = (f"--{name}={value}" for name, value in (given | more).items() if value)
    return outcome(lambda: run_grade(options_of("grade", download, *flags)))


def export(run):
    return outcome(lambda: run_export(options_of("export", run)))


def moodle_imports(
    path,
    maximum=100,
    headings=("Identifier", "Grade", "Last modified (grade)", "Feedback comments"),
    word="Participant ",
):
    """The grade and comment that Moodle's importer would store for each id, quirks included."""
    text = path.read_bytes().decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text, newline=""), escapechar="\\")
    assert all(len(row) == len(header) for row in rows), "one wrong width rejects the file"
    identifier, grade, _ = map(header.index, headings[:3])
    comment = header.index(headings[3]) if headings[3] in header else 0
    stored = {}
    for row in rows:
        cast = re.match(r"-?\d+(\.\d*)?", row[grade].replace(" ", ""))
        number = float(cast[0]) if cast else 0
        kept = number if row[grade] and 0 <= number <= maximum else None
        said = re.sub(r"^(?=\s*[-=+@])", "'", row[comment]) if comment else None
        stored[row[identifier].encode()[len(word.encode()) :].decode()] = kept, said
    return stored


def moodle_feedback(path):
    """The feedback files that Moodle would attach, by id."""
    attached = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            folder, _, file = name.partition("/")
            pieces = folder.split("_", 4)
            if pieces[2:4] == ["assignsubmission", "file"] and not name.startswith((".", "~")):
                assert (pieces[1], file) not in attached
                attached[pieces[1], file] = archive.read(name).decode()
    return {number: page for (number, _), page in attached.items()}
