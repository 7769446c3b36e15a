"""How each LMS names what is in its download. Each reader takes the items that are its own."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from harness.model.messages import InputError
from harness.model.result import Student
from harness.source.decode import decode_text
from harness.uploads.items import Item, UnreadableError
from harness.uploads.limits import MAX_SHEET_BYTES, MAX_SOURCE_BYTES, TooLargeError
from harness.uploads.upload import Lms, Upload

Claims = Iterator[tuple[Item, Upload | None]]  # None for an item that is the LMS's own.

_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?", re.S
)
_CANVAS = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)"
    r"|(?P<name>[\w\x80-\U0010ffff-]*?)_(?P<late>LATE_|late_)?(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?P<entry>(?:text|link)\.html))",
    re.S,
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<other>\d+) - (?P<name>.+?) ?- "
    r"(?:(?P<month>[^\W\d]+)\.? (?P<day>\d\d?)"
    r"|(?P<day_first>\d\d?)\.? (?P<month_second>[^\W\d]+)\.?)"
    r",? (?P<year>\d{4}),? (?P<hour>\d\d?)[:_h]?(?P<minute>\d\d)\s?(?P<half>[AaPp]\.?[Mm]\.?)?"
    r"(?: - (?P<file>.+))?",
    re.S,
)
_BLACKBOARD = re.compile(
    r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
# How the months start, in Brightspace's Latin-script languages.
_MONTHS = (
    *("jan|ene|gen", "f[eé][bv]", "m[aä]+r|mrt", "a[pvb]r", "ma[yijg]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|ao[uû]", "se[pt]", "o[cktu]t", "nov", "d[eéi][csz]"),
)
GRADESCOPE_METADATA = "submission_metadata.yml"


def _inside(item: Item, file_name: str | None) -> list[Item]:
    """What the student uploaded, without the name that the LMS wrapped it in."""
    if file_name or not item.is_folder:
        return [replace(item, name=file_name or item.name)]
    return [replace(item, name="")]


def moodle(items: Sequence[Item]) -> Claims:
    for item in items:
        if match := _MOODLE.fullmatch(item.name):
            student = Student(match["id"] or match["name"] or item.name, match["name"])
            upload = Upload(student, Lms.MOODLE)
            held = upload.items if match["plugin"] == "file" else upload.typed
            held += _inside(item, match["file"])
            yield item, upload


def canvas(items: Sequence[Item]) -> Claims:
    for item in items:
        if not item.is_folder and (match := _CANVAS.fullmatch(item.name)):
            student = Student(match["id"] or match["anonymous"], match["name"] or "anonymous")
            is_late = bool(match["late"] or match["anonymous_late"])
            upload = Upload(student, Lms.CANVAS, late=is_late)
            held = upload.items if match["file"] else upload.typed
            held += _inside(item, match["file"] or match["entry"])
            yield item, upload


def brightspace(items: Sequence[Item]) -> Claims:
    matches = [(item, match) for item in items if (match := _BRIGHTSPACE.fullmatch(item.name))]
    # One number is the assignment's, and so the same for everyone. It is usually the second.
    distinct = {part: len({match[part] for _, match in matches}) for part in ("id", "other")}
    own = "other" if distinct["id"] == 1 < distinct["other"] else "id"
    undated = {
        match[own] for _, match in matches if not _month(match["month"] or match["month_second"])
    }
    for item, match in matches:
        hour, half = int(match["hour"]), (match["half"] or " ")[0].upper()
        hour = hour % 12 + 12 * (half == "P") if half in "AP" else hour
        month = _month(match["month"] or match["month_second"])
        day = int(match["day"] or match["day_first"])
        time = f"{match['year']} {month:02} {day:02} {hour:02} {match['minute']}"
        student = Student(match[own], match["name"])
        # Attempts that cannot be put in order are rival copies, for a person to choose from.
        time = "" if student.id in undated else time
        yield item, Upload(student, Lms.BRIGHTSPACE, _inside(item, match["file"]), time)
    yield from ((item, None) for item in items if matches and item.name == "index.html")


def _month(name: str) -> int:
    name = unicodedata.normalize("NFC", name.casefold())
    return next((n for n, start in enumerate(_MONTHS, 1) if re.match(start, name)), 0)


def blackboard(items: Sequence[Item]) -> Claims:
    matches = [(item, match) for item in items if (match := _BLACKBOARD.fullmatch(item.name))]
    # Titles and user names may both hold "_", but everyone has the same title.
    title = os.path.commonprefix([match["head"] for _, match in matches]).rpartition("_")[0]  # noqa: RUF071
    receipts = {match["head"]: _receipt(item) for item, match in matches if not match["file"]}
    for item, match in matches:
        head = match["head"]
        user = (head.removeprefix(title + "_") if title else head.rpartition("_")[2]) or head
        student = receipts.get(head)
        if not student or not head.endswith("_" + student.id):
            student = Student(user, user)
        held = _inside(item, match["file"]) if match["file"] else []
        yield item, Upload(student, Lms.BLACKBOARD, held, match["time"])


def _receipt(item: Item) -> Student | None:
    try:
        match = re.match(r"Name: (.+) \((.+)\)", decode_text(item.read(MAX_SOURCE_BYTES)))
    except (UnreadableError, TooLargeError):
        return None
    return Student(match[2], match[1]) if match else None


def gradescope(items: Sequence[Item]) -> Claims:
    listing = next((item for item in items if item.name == GRADESCOPE_METADATA), None)
    if listing is None:
        return
    metadata = _read_yaml(listing)
    yield listing, None
    for item in items:
        if item.is_folder and re.fullmatch(r"submission_.+", item.name):
            facts = _mapping(metadata.get(item.name))
            number = item.name.removeprefix("submission_")
            submitters = facts.get(":submitters")
            people = list(map(_mapping, submitters)) if isinstance(submitters, list) else []
            team = Student(number, item.name) if len(people) > 1 else None
            for index, person in enumerate(people or [{}]):
                fallback = f"{number}-{index + 1}" if team else number
                own_id = _text(person, ":sid") or _text(person, ":email") or fallback
                student = Student(own_id, _text(person, ":name") or item.name)
                time = _text(facts, ":created_at")
                yield item, Upload(student, Lms.GRADESCOPE, _inside(item, None), time, team=team)


def _read_yaml(item: Item) -> dict[Any, Any]:
    import yaml

    try:
        text = decode_text(item.read(8 * MAX_SHEET_BYTES))
        # The base loader builds only strings, lists and mappings, whatever Ruby's tags say.
        return _mapping(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except (yaml.YAMLError, UnreadableError, TooLargeError, RecursionError):
        raise InputError(f"{item.name} cannot be read. Export the submissions again.") from None


def _mapping(value: object) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}


def _text(facts: dict[Any, Any], key: str) -> str:
    value = facts.get(key)
    return value.strip() if isinstance(value, str) and value not in ("null", "~") else ""


READERS = (moodle, gradescope, blackboard, brightspace, canvas)  # Tried in this order.
