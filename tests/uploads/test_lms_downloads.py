"""Telling each LMS's download apart, and joining it to the sheet."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.model.messages import InputError
from harness.uploads.class_list import take_roll
from harness.uploads.downloads import read_class
from harness.uploads.items import Item
from harness.uploads.lms_names import READERS
from harness.uploads.required_files import pick_files
from harness.uploads.sheets import read_sheet
from tests.support.downloads import (
    ABSENT,
    DRAFT,
    LATE,
    LIB,
    MAIN,
    PAIR,
    listing,
    moodle,
    under,
    worksheet,
    write,
    zipped,
)
from tests.support.programs import HANDOUT, LIBRARY, PROGRAM, TITLE

OLD = {LIBRARY: LIB + b"# an earlier attempt\n", PROGRAM: MAIN}


@pytest.fixture(params=["download", "download.zip"])
def read(request, tmp_path):
    return lambda files: read_class([write(tmp_path / request.param, files)], HANDOUT)


def submission(upload):
    return pick_files(upload.student, upload.items, HANDOUT)


def students(download, lms):
    """Ids and names, having checked that each has just the two files."""
    for upload in download.uploads:
        own = submission(upload)
        assert {name: file.data for name, file in own.files.items()} == PAIR
        assert (upload.lms, own.extra_files, own.problems) == (lms, (), ())
    return {upload.student.id: upload.student.name for upload in download.uploads}


def roll_of(download, *rows):
    sheet = read_sheet(worksheet(*rows), "sheet.csv", {}, TITLE)
    return {enrolment.student.id: enrolment for enrolment in take_roll(download.uploads, sheet)}


@pytest.mark.parametrize("ending", ["_/", "/", "_", "/sub/folder/"])
@pytest.mark.parametrize("name", ["Zoë ONeil", "Participant", "Team A-Ada Quill", "Who_ 2"])
def test_every_moodle_naming_form(read, name, ending):
    download = read(
        under(f"{name}_501_assignsubmission_file{ending}")
        | under(f"{name}_502_assignsubmission_file{ending}")
        | {f"{name}_502_assignsubmission_onlinetext{ending}onlinetext.html": b"Hello"}
    )
    assert students(download, "Moodle") == {"501": name, "502": name}
    assert not download.warnings


@pytest.mark.parametrize(
    "wrap",
    [
        lambda files: under("CMPUT 175-A3/", files),
        lambda files: under("a/b/", files) | {"__MACOSX/a/._b": b"", ".DS_Store": b""},
        lambda files: {"inner.zip": zipped(files), "worksheet.csv": b""},
    ],
)
def test_a_download_may_be_wrapped(read, wrap):
    download = read(wrap(moodle("Ada", 501) | moodle("Bo", 502)))
    assert students(download, "Moodle") == {"501": "Ada", "502": "Bo"}


def test_names_survive_a_lost_utf8_flag(tmp_path):
    path = tmp_path / "download.zip"
    path.write_bytes(zipped(moodle("Zo##", 501)).replace(b"Zo##", "Zoë".encode()))
    assert students(read_class([path], HANDOUT), "Moodle") == {"501": "Zoë"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ada_501_assignsubmission_onlinetext/onlinetext.html", "onlinetext.html"),
        ("Ada_501_assignsubmission_onlinetext_onlinetext.html", "onlinetext.html"),
        ("quillada_11_link.html", "link.html"),
    ],
)
def test_online_text_alone_is_named_as_the_cause(read, name, cause):
    (upload,) = read({name: b"<p>I e-mailed it.</p>"}).uploads
    assert f'could be found in "{cause}"' in submission(upload).problems[0].message


def test_canvas(read):
    download = read(
        under("quillada_11_900_")
        | {"reedbo_LATE_12_901_riggedSolitaire-1.py": LIB, "reedbo_LATE_12_902_a_1_2_b.py": MAIN}
        | {"reedbo_12_text.html": b"Hello", "LATE_anon_Xy3Ab_903_work.zip": zipped(PAIR)}
    )
    assert students(download, "Canvas") == {"11": "quillada", "12": "reedbo", "Xy3Ab": "anonymous"}
    assert {upload.student.id for upload in download.uploads if upload.late} == {"12", "Xy3Ab"}


@pytest.mark.parametrize("joint", [" - ", "/"])
def test_brightspace_takes_the_last_attempt(read, joint):
    download = read(
        under(f"1-77 - Ada Quill - Dec 7, 2020 1215 PM{joint}", OLD)
        | under(f"1-77 - Ada Quill - Dec 7, 2020 120 PM{joint}")
        | under(f"2-77 - Bo Reed - Nov 30, 2020 926 PM{joint}", OLD)
        | under(f"2-77 - Bo Reed - Dec 1, 2020 1201 AM{joint}")
        | {"index.html": b""}
    )
    assert students(download, "Brightspace") == {"1": "Ada Quill", "2": "Bo Reed"}
    assert not download.warnings


def test_blackboard_takes_the_last_attempt(read):
    download = read(
        under("Lab_3_a_quill_attempt_2020-12-06-21-26-05_", OLD)
        | under("Lab_3_a_quill_attempt_2020-12-07-09-00-00_")
        | {"Lab_3_a_quill_attempt_2020-12-07-09-00-00.txt": b"Name: Ada Quill (a_quill)\r\n"}
        | under("Lab_3_breed_attempt_2020-12-07-21-26-05_")
    )
    assert students(download, "Blackboard") == {"a_quill": "Ada Quill", "breed": "breed"}


GRADESCOPE = b"""---
submission_1:
  :submitters:
  - {":name": Ada Quill, ":sid": '007'}
  - {":name": Bo Reed, ":email": bo@example.edu}
  :created_at: 2020-12-07 17:34:00.861687000 Z
submission_2:
  :submitters:
  - :name: Cy Sato
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {score: 1}
submission_3:
  :submitters:
  - {":name": Di Tran, ":sid": '007'}
"""


def test_gradescope_export_keeps_teams_and_two_people_with_one_id(read):
    files = under("submission_1/") | under("submission_2/") | under("submission_3/")
    download = read(under("assignment_9_export/", files | {"submission_metadata.yml": GRADESCOPE}))
    assert students(download, "Gradescope") == {
        "007": "Ada Quill",
        "bo@example.edu": "Bo Reed",
        "2": "Cy Sato",
        "007~2": "Di Tran",
    }
    assert [upload.team and upload.team.id for upload in download.uploads] == ["1", "1", None, None]
    assert 'Two uploads have the id "007"' in download.warnings[0]


def test_plain_folders_and_zips_with_the_starter_left_among_them(read):
    download = read(under("ada/") | {"bo.zip": zipped(PAIR), LIBRARY: OLD[LIBRARY], "a.png": b""})
    assert students(download, "folders") == {"ada": "ada", "bo": "bo"}
    assert LIBRARY in download.warnings[0] and "a.png" in download.warnings[1]


def test_one_students_folder_is_a_class_of_one(read):
    assert students(read(PAIR | under("backup/")), "folders") == {"download": "download"}


def test_github_classroom(read):
    clone = PAIR | {".git/HEAD": b"", "README.md": b""}
    download = read(under("a3-submissions/a3-ada/", clone) | under("a3-submissions/a3-bo/", clone))
    assert list(students(download, "folders")) == ["a3-ada", "a3-bo"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("class.zip", zipped(PAIR)[:-9], "cut short"),
        ("class.rar", b"Rar!", "neither a folder nor a zip"),
        ("grades.csv", b"", "--sheet"),
        ("class.zip", zipped({"submission_metadata.yml": b"a: [b"}), "Export the submissions"),
    ],
    ids=["cut short", "rar", "sheet", "bad metadata"],
)
def test_a_download_that_cannot_be_read_says_why(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_class([tmp_path / name], HANDOUT)


def test_everyone_is_accounted_for_by_id_and_never_by_name(read):
    download = read(moodle("Ada", 9) | moodle("Ada", 10) | moodle("Bo", 11) | moodle("Cy", 99))
    rows = [(9, "Ada", LATE), (10, "Ada", DRAFT), (11, "Renamed"), (12, "Cy", ABSENT)]
    roll = roll_of(download, *(listing(*row) for row in rows))
    assert [(key, enrolment.student.name, *enrolment.flags) for key, enrolment in roll.items()] == [
        ("9", "Ada", "late"),
        ("10", "Ada", "draft"),
        ("11", "Renamed"),
        ("12", "Cy", "missing"),
        ("99", "Cy", "not-in-sheet"),
    ]


def test_another_assignments_sheet_is_refused(read):
    with pytest.raises(InputError, match="download both from the same one"):
        roll_of(read(moodle("Ada", 501)), listing(901, "Ada"))


def test_a_groups_one_copy_goes_to_its_members_and_not_to_its_id(read):
    files = moodle("Lab 1-12", 501) | moodle("Lab 11-2", 78) | moodle("OHara  co", 79)
    download = read(files | under("Default group_assignsubmission_file/"))
    groups = ["Lab 11-2", "Lab 1-12", "Lab 1-12", "O'Hara & co", "Default group", "Idle"]
    roll = roll_of(download, *(listing(n, "X", group=g) for n, g in enumerate(groups, 501)))
    teams = [enrolment.upload and enrolment.upload.team.id for enrolment in roll.values()]
    assert teams == ["78", "501", "501", "79", "Default group", None]


def test_members_with_a_copy_each_are_still_one_team(read):
    download = read(moodle("Team A-Ada", 501) | moodle("Team A-Bo", 502) | moodle("Cy", 503))
    names = ["Ada", "Bo", "Cy"]
    roll = roll_of(download, *(listing(i, n, group="Team A") for i, n in enumerate(names, 501)))
    teams = [enrolment.upload.team and enrolment.upload.team.name for enrolment in roll.values()]
    assert teams == ["Team A", "Team A", None]


PIECES = ["_", "12", "_assignsubmission_file", "LATE_", "anon_", "text.html", ".txt", "\n", "é"]
PIECES += ["_attempt_2020-12-07-21-26-05", "1-2 - A - Dec 7, 2020 926 PM", " - ", "submission_"]
lms_names = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join)


@given(st.lists(lms_names, max_size=4))
def test_whatever_a_reader_claims_has_an_id(names):
    items = [Item(name) for name in names]
    for reader in READERS:
        assert all(upload.student.id for _, upload in reader(items) if upload)


@given(st.text(st.characters(exclude_characters="_/")), st.integers(1, 10**9), lms_names)
def test_nothing_in_a_files_name_changes_whose_it_is(name, number, file):
    for reader, prefix in (
        (READERS[0], f"{name}_{number}_assignsubmission_file_"),
        (READERS[-1], f"quillada_{number}_900_"),
    ):
        ((_, upload),) = reader([Item(prefix + file)])
        assert (upload.student.id, upload.items[0].name) == (str(number), file)
