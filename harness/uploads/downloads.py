"""A class, from folders of submissions or from LMS downloads, told apart without flags."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.model.flags import Flag
from harness.model.messages import InputError, listed
from harness.model.result import Finding, Student
from harness.model.roster import Entry
from harness.model.submission import Handout, Submission
from harness.uploads.file_names import is_litter, is_other_archive, is_required
from harness.uploads.items import Item, UnreadableError, item_at, open_download
from harness.uploads.limits import TooLargeError
from harness.uploads.lms_names import READERS, moodle
from harness.uploads.namesakes import origin_of, with_own_ids
from harness.uploads.required_files import pick_files
from harness.uploads.upload import Lms, Upload

MAX_WRAPPERS = 3
_LOOSE_WORK = (".zip", ".py", ".pdf", ".docx", ".ipynb")


@dataclass
class Download:
    uploads: list[Upload] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_class(
    paths: Sequence[Path],
    handout: Handout,
    skipping: Collection[Path] = (),
    known: Sequence[Entry] = (),
) -> Download:
    """`skipping` holds paths that are no student's, such as the run folder.

    The `known` students keep their ids.
    """
    download = Download()
    by_id: dict[str, Upload] = {}
    namesakes: list[Upload] = []
    attempts: dict[str, dict[str, Upload]] = {}
    for path in {path.resolve(): path for path in paths}.values():
        ours = {skipped.name for skipped in skipping if skipped.resolve().parent == path.resolve()}
        try:
            root = item_at(path)
            if path.suffix.lower() == ".csv" and not root.is_folder:
                raise InputError(f'"{path}" holds no submissions. Put --sheet before a worksheet.')
            if not root.is_folder and not root.is_zip:
                raise UnreadableError("is neither a folder nor a zip")
            uploads = _uploads_in(root, handout, ours, download.warnings, MAX_WRAPPERS)
        except UnreadableError as error:
            raise InputError(f'"{path}" {error}. Give the download again, as it came.') from None
        except TooLargeError as error:
            raise InputError(f"{error}. Unpack it, and give the folder instead.") from None
        origin = origin_of(root, uploads)
        for upload in uploads:
            _merge(replace(upload, origin=origin), by_id, attempts, namesakes)
    by_id |= {who: _last_with_files(every) for who, every in attempts.items()}
    # Online text beside files is no extra file. Alone, it is what a person must be told about.
    every = [
        replace(upload, items=upload.items or upload.typed)
        for upload in (*by_id.values(), *namesakes)
    ]
    download.uploads = with_own_ids(
        every, known, lambda upload: submission_of(upload, handout).digest, download.warnings
    )
    return download


def _uploads_in(
    root: Item, handout: Handout, ours: Collection[str], warnings: list[str], wrappers: int
) -> list[Upload]:
    if root.is_folder and (own := [upload for _, upload in moodle([root]) if upload]):
        return own  # One student's part of a download.
    everything = (open_download(root) if root.is_zip else root).children()
    items = [
        item for item in everything if not item.name.startswith("._") and item.name not in ours
    ]
    if uploads := _from_lms(items, warnings):
        return uploads
    items = [item for item in items if not is_litter(item.name)]
    containers = [item for item in items if item.is_folder or item.is_zip]
    if len(handout.required) == 1 and _is_class_of_files(items, handout):
        return [_one_file(item, handout) for item in items if _may_be_work(item)]
    if code := [item for item in items if is_required(item, handout)]:
        if sum(_holds_code(item, handout) for item in containers) < 2:
            return [_plain(root, everything)]
        warnings.append(_ignored(code))  # The starter, say, left among the students' folders.
        items = [item for item in items if not is_required(item, handout)]
    if wrappers and len(containers) == 1 and _wraps_a_class(containers[0], root.is_zip, handout):
        return _uploads_in(containers[0], handout, (), warnings, wrappers - 1)
    loose = [item for item in items if not _may_be_work(item)]
    if loose := [item for item in loose if not item.name.lower().endswith((".csv", ".md"))]:
        warnings.append(_ignored(loose))
    return [_plain(item) for item in items if _may_be_work(item)]


def _is_class_of_files(items: Sequence[Item], handout: Handout) -> bool:
    """Loose .py files, as opposed to one student's file with perhaps a test of their own."""
    names = [item.name for item in items if _is_python(item)]
    others = [name for name in names if name.lower() != handout.names[0].lower()]
    return len(others) >= (1 if others == names else 2)


def _is_python(item: Item) -> bool:
    return not item.is_folder and item.name.lower().endswith(".py")


def _one_file(item: Item, handout: Handout) -> Upload:
    """It is named after its student, so its name is no mistake."""
    if not _is_python(item):
        return _plain(item)
    return _plain(item, [replace(item, name=handout.names[0])])


def _from_lms(items: Sequence[Item], warnings: list[str]) -> list[Upload]:
    for reader in READERS:
        claims = list(reader(items))
        claimed = {id(item) for item, _ in claims}
        rest = [item for item in items if id(item) not in claimed and not is_litter(item.name)]
        uploads = [upload for _, upload in claims if upload]
        # A few names that happen to fit a pattern do not make a class's folder a download.
        if uploads and (uploads[0].lms is Lms.MOODLE or len(claimed) >= len(rest)):
            if loose := [item for item in rest if not _may_be_work(item)]:
                warnings.append(_ignored(loose))
            return uploads + [_plain(item) for item in rest if _may_be_work(item)]
    return []


def _wraps_a_class(item: Item, zipped: bool, handout: Handout) -> bool:
    try:
        inside = (open_download(item) if item.is_zip else item).children()
    except (UnreadableError, TooLargeError):
        return False
    if _from_lms(inside, []):
        return True
    inside = [child for child in inside if not is_litter(child.name)]
    if len(inside) == 1 and inside[0].is_folder and _from_lms(inside[0].children(), []):
        return True
    has_code = any(is_required(child, handout) for child in inside)
    return not has_code and (zipped or item.name.endswith("-submissions")) and len(inside) > 1


def _holds_code(item: Item, handout: Handout) -> bool:
    return bool(pick_files(Student("", ""), [item], handout).files)


def _may_be_work(item: Item) -> bool:
    is_loose_work = item.name.lower().endswith(_LOOSE_WORK) or is_other_archive(item.name)
    return item.opener is None or is_loose_work


def _plain(item: Item, inside: Sequence[Item] | None = None) -> Upload:
    name = item.name if item.opener is None else item.name.rpartition(".")[0]
    held = [replace(item, name="") if item.is_folder else item] if inside is None else list(inside)
    return Upload(Student(name, name), Lms.FOLDERS, held)


def _ignored(items: Sequence[Item]) -> str:
    names = listed([f'"{item.name}"' for item in items], most=5)
    return f"Not in any student's folder, and so not graded: {names}."


def _merge(
    upload: Upload,
    by_id: dict[str, Upload],
    attempts: dict[str, dict[str, Upload]],
    namesakes: list[Upload],
) -> None:
    known = by_id.get(upload.student.id)
    if known is None:
        by_id[upload.student.id] = upload
    elif _may_be_two_people(known, upload):
        namesakes.append(upload)
    else:
        _add_attempt(upload, attempts.setdefault(upload.student.id, {known.attempt: known}))


def _add_attempt(upload: Upload, attempts: dict[str, Upload]) -> None:
    if (known := attempts.setdefault(upload.attempt, upload)) is not upload:
        known.items += upload.items
        known.typed += upload.typed
        known.late |= upload.late


def _last_with_files(attempts: dict[str, Upload]) -> Upload:
    """A last attempt that is only a comment does not hide the files of the one before."""
    latest = [attempts[time] for time in sorted(attempts, reverse=True)]
    chosen = next((attempt for attempt in latest if attempt.items), latest[0])
    if chosen is latest[0]:
        return chosen
    message = "The last attempt has no files, so those of an earlier one were graded."
    return replace(chosen, problems=(Finding(message, kind=Flag.MISSING_FILE),))


def _may_be_two_people(upload: Upload, other: Upload) -> bool:
    """Folders' names and Gradescope's ids are typed by people, and so can clash."""
    if upload.lms is other.lms is Lms.GRADESCOPE:
        return upload.student.name != other.student.name
    return upload.lms is not other.lms or upload.lms is Lms.FOLDERS


def submission_of(upload: Upload, handout: Handout) -> Submission:
    found = pick_files(upload.student, upload.items, handout)
    return replace(found, problems=(*found.problems, *upload.problems))


def read_submission(
    paths: Sequence[Path], handout: Handout, working_folder: bool = True
) -> Submission:
    items = [item_at(path) for path in paths]
    first = items[0]
    name = first.name if first.is_folder else item_at(paths[0].parent).name
    name = first.name[:-4] if first.is_zip else name
    student = Student(name, name)
    if len(items) > 1 or not first.is_folder:
        return pick_files(student, items, handout, working_folder)
    try:
        inside = first.children()
    except UnreadableError as error:
        raise InputError(f'"{paths[0]}" {error}.') from None
    if not working_folder or not any(is_required(item, handout) for item in inside):
        return pick_files(student, inside, handout, working_folder)
    # A working folder may be a whole Downloads folder, so its surface is enough.
    surface = [_followed(paths[0], item) for item in inside if not (item.is_folder or item.is_zip)]
    return pick_files(student, surface, handout, in_working_folder=True)


def _followed(folder: Path, item: Item) -> Item:
    """In their own folder, people may keep their own links."""
    path = folder / item.name
    return replace(item_at(path), name=item.name) if not item.opener and path.is_file() else item
