"""Ids for uploads whose names clash. An id stays with its owner, since decisions hang on it."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from harness.model.messages import InputError, listed
from harness.model.result import Student
from harness.model.roster import Entry
from harness.uploads.items import Item
from harness.uploads.upload import Lms, Upload

_Origin = tuple[str, ...]
_FROM_ANOTHER_SECTION = (
    " They came with different classmates. If they are one person, give the first the new upload "
    "with `solgrade add`."
)


def origin_of(root: Item, uploads: Sequence[Upload]) -> _Origin:
    """The same wherever a download is kept, and whether or not it is unpacked."""
    if all(upload.lms not in (Lms.FOLDERS, Lms.GRADESCOPE) for upload in uploads):
        return ()  # The LMS has already told everyone apart.
    ids = ascii(sorted(upload.student.id for upload in uploads))
    return root.name[:-4] if root.is_zip else root.name, hashlib.sha256(ids.encode()).hexdigest()[
        :8
    ]


def _claimed(student_id: str) -> str:
    return re.sub(r"~\d+$", "", student_id)


def with_own_ids(
    uploads: Sequence[Upload],
    known: Sequence[Entry],
    digest_of: Callable[[Upload], str],
    warnings: list[str],
) -> list[Upload]:
    """Each has the id that it had in the run, or else one that nobody has had."""
    claims: dict[str, list[int]] = {}
    for index, upload in enumerate(uploads):
        claims.setdefault(upload.student.id, []).append(index)
    holders: dict[str, list[Entry]] = {}
    for entry in (entry for entry in known if entry.upload):
        own = entry.student.id
        holders.setdefault(own if own in claims else _claimed(own), []).append(entry)
    evidence = _Evidence(uploads, known, digest_of)
    taken, found = {*claims, *(entry.student.id for entry in known)}, list(uploads)
    for name, indices in claims.items():
        entries = holders.get(name, [])
        ids = evidence.owners(indices, entries)
        is_free = all(entry.student.id != name for entry in entries)
        for index in indices:
            if index not in ids:
                fresh = next(numbered for n in count(2) if (numbered := f"{name}~{n}") not in taken)
                ids[index], is_free = name if is_free else fresh, False
                taken.add(ids[index])
                if ids[index] != name:
                    warnings.append(
                        f'Two uploads have the id "{name}". The second is "{fresh}".'
                        + _FROM_ANOTHER_SECTION * (len(indices) == 1)
                    )
            found[index] = replace(
                found[index], student=Student(ids[index], found[index].student.name)
            )
    return found


class _Evidence:
    def __init__(
        self, uploads: Sequence[Upload], known: Sequence[Entry], digest_of: Callable[[Upload], str]
    ) -> None:
        self._uploads = uploads
        self._digest = cache(lambda index: digest_of(uploads[index]))
        self._now: dict[_Origin, set[str]] = {}
        self._then: dict[_Origin, set[str]] = {}
        for upload in uploads:
            self._now.setdefault(upload.origin, set()).add(upload.student.id)
        for entry in known:
            self._then.setdefault(entry.origin, set()).add(_claimed(entry.student.id))
        self._shared = cache(lambda now, then: len(self._now[now] & self._then[then]))
        self._known = known
        self._are_apart = cache(self._are_two_sections)

    def owners(self, indices: Collection[int], entries: Sequence[Entry]) -> dict[int, str]:
        """The best-supported pairs are made first. A tie is never guessed at."""
        pairs = [
            (i, entry) for i in indices for entry in entries if not self._is_stranger(i, entry)
        ]
        found = {}
        while pairs:
            signs = [self._signs(*pair) for pair in pairs] if len(pairs) > 1 else [()]
            best = [pair for pair, own in zip(pairs, signs, strict=True) if own == max(signs)]
            index, entry = best[0]
            ties = [(i, holder) for i, holder in best[1:] if i == index or holder is entry]
            # Equal uploads in one download have only their order, which does not change.
            is_orderly = len(indices) == len(entries) and self._is_unchanged(index, entry)
            if ties and not is_orderly:
                ids = listed([f'"{holder.student.id}"' for holder in entries])
                raise InputError(
                    f'It is not clear whose upload "{self._uploads[index].student.id}" is, since '
                    f"several have had that name. This run has {ids}. Nothing was changed. Give "
                    "each their new upload with `solgrade add RUN ID FOLDER`, then grade again."
                )
            found[index] = entry.student.id
            pairs = [(i, holder) for i, holder in pairs if i != index and holder is not entry]
        return found

    def _is_unchanged(self, index: int, entry: Entry) -> bool:
        return self._digest(index) in (entry.upload, entry.added_over)

    def _signs(self, index: int, entry: Entry) -> tuple[float, ...]:
        upload = self._uploads[index]
        classmates = self._shared(upload.origin, entry.origin) - 1 if entry.origin else 0
        return (
            upload.lms == entry.lms,
            upload.student.name == entry.student.name,
            classmates,
            upload.origin[:1] == entry.origin[:1],
            self._is_unchanged(index, entry),
        )

    def _is_stranger(self, index: int, entry: Entry) -> bool:
        upload = self._uploads[index]
        if upload.lms is not Lms.FOLDERS or entry.lms != Lms.FOLDERS or not entry.origin:
            return False
        return self._are_apart(upload.origin, entry.origin) and not self._is_unchanged(index, entry)

    def _are_two_sections(self, now: _Origin, then: _Origin) -> bool:
        """Most classmates differ. Large sections share a few names by chance, but no upload."""
        shared = self._shared(now, then)
        smaller = min(len(self._now[now]), len(self._then[then]))
        if 2 * (shared - 1) >= smaller - 1:
            return False
        return shared <= 1 or not any(
            self._is_unchanged(index, entry)
            for entry in self._known
            if entry.origin == then
            for index, upload in enumerate(self._uploads)
            if (upload.origin, upload.student.id) == (now, _claimed(entry.student.id))
        )


def ids_swapped(ours: Sequence[Entry], theirs: Sequence[Entry]) -> list[str]:
    """The ids that two runs, graded apart, have given to different namesakes."""
    owners: dict[tuple[str, str], set[str]] = {}
    for entry in ours:
        owners.setdefault((_claimed(entry.student.id), entry.upload), set()).add(entry.student.id)
    ids = ((entry.student.id, entry.upload) for entry in theirs if entry.upload)
    return [who for who, upload in ids if who not in owners.get((_claimed(who), upload), {who})]
