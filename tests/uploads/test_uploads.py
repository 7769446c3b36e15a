"""Finding the two files in whatever one student uploaded."""

import io
import os
import stat
import tracemalloc
import zipfile

import pytest

from harness.uploads import limits
from harness.uploads.downloads import read_submission
from tests.support.downloads import FILES, LIB, MAIN, PAIR, under, write, zipped
from tests.support.grading import lost
from tests.support.programs import HANDOUT, LIBRARY, PROGRAM

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")


def picked(path):
    return read_submission([path], HANDOUT, working_folder=False)


@pytest.fixture(params=["upload", "upload.zip"])
def pick(request, tmp_path):
    return lambda files: picked(write(tmp_path / request.param, files))


def found(submission):
    return {name: file.data for name, file in submission.files.items()}


def problem(submission):
    (only,) = submission.problems
    return f"{only.kind}: {only.message}"


def nested(files, depth):
    return nested({"inner.zip": zipped(files)}, depth - 1) if depth else files


@pytest.mark.parametrize(
    "files",
    [
        under("a/b/c/"),
        nested(under("work/"), 3),
        {"lib.ZIP": zipped({LIBRARY: LIB}), f"main/{PROGRAM}": MAIN},
        {"a.zip": zipped(under("work\\"))},
        PAIR | {"same.zip": zipped(PAIR)},
        PAIR | {f"windows/{LIBRARY}": LIB.replace(b"\n", b"\r\n")},
        PAIR | dict.fromkeys([".DS_Store", "Thumbs.db", "__pycache__/a.pyc", f"{PROGRAM}~"], b"x"),
        PAIR | under("venv/", {LIBRARY: b"x"}) | under(".idea/", {PROGRAM: b"x"}),
        PAIR | dict.fromkeys(["startDeck.txt", "sampleOutput.txt", "solcheck.pyz"], b"x"),
    ],
)
def test_files_are_found_through_folders_zips_and_litter(pick, files):
    submission = pick(files)
    assert (found(submission), submission.extra_files, submission.problems) == (PAIR, (), ())


@pytest.mark.parametrize(
    ("name", "misnamed"),
    [
        ("assignment3 (1).py", False),
        ("assignment3(2)-1.py", False),
        ("assignment3-2.py", False),
        ("assignment3-0f8fad5b-d9cb-469f-a165-70867728950e.py", False),
        ("Assignment3.py", True),
        ("assignment3.PY", True),
        ("assignment3.py.txt", True),
        ("assignment3.py.py", True),
        ("assignment3.txt", True),
        ("assignment3 - Copy.py", True),
        ("my_game.py", True),
    ],
)
def test_only_a_name_that_the_student_chose_is_wrong(pick, name, misnamed):
    file = pick({LIBRARY: LIB, name: MAIN}).files[PROGRAM]
    assert (file.data, file.uploaded_as, file.misnamed) == (MAIN, name, misnamed)


@pytest.mark.parametrize(
    "files",
    [
        {"riggedSolitaire-1.py": FILES[LIBRARY], "assignment3-2.py": FILES[PROGRAM]},
        {name: b"\xef\xbb\xbf" + data for name, data in FILES.items()},
        {
            "work.zip": zipped(
                under("work/", FILES)
                | {f"__MACOSX/work/._{LIBRARY}": b"\0\5\x16\7", "work/.DS_Store": b"\0"}
            )
        },
    ],
    ids=["renamed by Canvas", "byte order marks", "zipped on a Mac"],
)
def test_what_a_machine_did_to_the_files_costs_nothing(grader, tmp_path, files):
    result = grader.grade(picked(write(tmp_path / "upload.zip", files)))
    assert (lost(result), result.score, result.flags) == (set(), 100, ())


def test_differing_copies_are_for_a_person_and_the_latest_is_graded(pick):
    submission = pick(PAIR | {"assignment3 (2).py": MAIN + b"# newer\n"})
    assert submission.files[PROGRAM].uploaded_as == "assignment3 (2).py"
    assert problem(submission).startswith("rival-copies: There are differing copies of assignment3")


def test_notes_named_like_the_code_are_no_rival(pick):
    submission = pick(PAIR | {"assignment3.txt": b"It took me all week."})
    assert not submission.problems and submission.extra_files[0].endswith("assignment3.txt")


def with_password(data):
    start = data.index(b"PK\x01\x02") + 8
    return data[:start] + b"\x01" + data[start + 1 :]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"work.rar": b"Rar!"}, 'work.rar" is not a zip'),
        ({"work.7z": b"7z", LIBRARY: LIB}, 'work.7z" is not a zip'),
        ({"work.zip": zipped(PAIR)[:-30]}, "cut short"),
        ({"work.zip": b""}, "cut short"),
        ({"work.zip": zipped(PAIR, zipfile.ZIP_STORED).replace(b"pass", b"fail")}, "damaged"),
        ({"work.zip": with_password(zipped(PAIR))}, "password"),
        ({"work.zip": zipped(PAIR, zipfile.ZIP_BZIP2)}, "unusual method"),
        ({"work.pdf": b"%PDF-1.4"}, 'work.pdf".'),
        ({LIBRARY: b"%PDF-1.4 class CardNode", PROGRAM: MAIN}, "is a PDF"),
        ({PROGRAM: LIB + MAIN}, "inside another file"),
    ],
)
def test_what_cannot_be_read_is_flagged_with_its_cause(pick, files, cause):
    said = problem(pick(files))
    assert said.startswith("unreadable: ") and cause in said


def test_litter_alone_is_an_empty_upload(pick):
    assert problem(pick({".DS_Store": b"x"})).startswith("empty: ")


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({LIBRARY: b"#" * (limits.MAX_SOURCE_BYTES + 1), PROGRAM: MAIN}, "larger than 512 KB"),
        (nested(PAIR, limits.MAX_ARCHIVE_DEPTH + 1), "zips are nested more than 4 deep"),
        (under("d/" * 40), "folders are nested more than 24 deep"),
        ({f"{n}.py": b"x" for n in range(201)}, "over 200 of its files"),
    ],
)
def test_an_upload_past_a_limit_is_refused(pick, files, limit):
    submission = pick(files)
    assert not submission.files
    assert problem(submission).startswith("too-large: ") and limit in problem(submission)


@pytest.mark.parametrize(
    ("limit", "value", "said"),
    [
        ("MAX_ENTRIES", 5, "more than 5 entries"),
        ("MAX_ARCHIVE_BYTES", 1024, "larger than 1 KB"),
        ("MAX_UNPACKED_BYTES", 8192, "unpacks to over 8 KB"),
    ],
)
def test_limits_count_all_the_zips_of_an_upload(pick, monkeypatch, limit, value, said):
    monkeypatch.setattr(limits, limit, value)
    bulky = zipped({"n" * 500: b"", "m" * 500: b""})
    assert said in problem(pick({f"{n}.zip": bulky for n in range(4)}))


def test_a_zip_bomb_is_refused_without_being_unpacked(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(LIBRARY, bytes(40 << 20))
    honest = buffer.getvalue()
    lying = honest.replace((40 << 20).to_bytes(4, "little"), (99).to_bytes(4, "little"))
    folders = [write(tmp_path / str(n), {"a.zip": data}) for n, data in enumerate((honest, lying))]
    tracemalloc.start()
    try:
        kinds = [picked(folder).problems[0].kind for folder in folders]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert kinds == ["too-large", "unreadable"]
    assert peak < 8 << 20


def test_names_that_climb_are_only_names(tmp_path):
    upload = write(tmp_path / "a.zip", {f"../../{LIBRARY}": LIB, f"/{PROGRAM}": MAIN})
    assert found(picked(upload)) == PAIR
    assert list(tmp_path.iterdir()) == [upload]


@needs_links
def test_links_are_never_followed(tmp_path):
    elsewhere = write(tmp_path / "elsewhere", PAIR)
    upload = write(tmp_path / "upload", {PROGRAM: MAIN})
    (upload / LIBRARY).symlink_to(elsewhere / LIBRARY)
    (upload / "folder").symlink_to(elsewhere)
    os.mkfifo(upload / "pipe.py")
    link = zipfile.ZipInfo(LIBRARY)
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive = write(tmp_path / "a.zip", {link: bytes(elsewhere / LIBRARY), PROGRAM: MAIN})
    for submission in map(picked, (upload, archive)):
        assert found(submission) == {PROGRAM: MAIN}
        assert "never followed" in problem(submission)
