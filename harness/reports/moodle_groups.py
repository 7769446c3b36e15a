"""The ids under which a group's page goes into Moodle's feedback zip.

Some versions read each id as a group's, and others as a participant's. Nothing in a download tells
which, so the page goes in under both, but never under a number that could mean someone else.
"""

from collections.abc import Iterable

from harness.model.result import Student
from harness.model.roster import FinalMark
from harness.runs.gradebook import Gradebook
from harness.uploads.upload import COPIED_GROUP

Copy = tuple[Student, FinalMark]  # Whose id it is filed under, and whose page it is.


def addressed(
    book: Gradebook, pages: Iterable[FinalMark]
) -> tuple[list[Copy], list[str], list[str]]:
    """Also whose pages some versions will not find, and whose have no safe id at all."""
    listings = book.sheet.listings if book.sheet else {}
    entries = (entry for entry in book.roster.entries if entry.student.id in listings)
    ids = {listings[entry.student.id].group: entry.team.id for entry in entries if entry.team}
    members: dict[str, list[Student]] = {}
    for listing in (
        listing for listing in listings.values() if listing.group and listing.group in ids
    ):
        members.setdefault(ids[listing.group], []).append(listing.student)
    # A group that handed in nothing shows no id, so any number could be its own.
    are_all_known = all(listing.group in ids for listing in listings.values() if listing.group)
    is_by_group = any(not team_id.startswith(COPIED_GROUP) for team_id in ids.values())
    copies, at_risk, unfiled = list[Copy](), list[str](), list[str]()
    for page in pages:
        if page.student == page.entry.team:
            own = members.get(page.student.id, [])
            wanted = [page.student, *own]
            safe = [page.student] * (page.student.id not in listings)
        else:  # One student's own, such as that of an upload which was added by hand.
            own = wanted = [page.student]
            safe = []
        safe += [
            student
            for student in own
            if not is_by_group or (are_all_known and student.id not in members)
        ]
        copies += [(recipient, page) for recipient in safe]
        if safe != wanted:
            (at_risk if safe else unfiled).append(page.student.name)
    return copies, at_risk, unfiled
