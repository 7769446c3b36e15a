"""An upload as the run keeps it, so that it can be graded again without the download."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from harness.intake.file_names import match_name
from harness.model.flags import HOLDING
from harness.model.messages import InputError
from harness.model.result import Finding
from harness.model.roster import Entry
from harness.model.submission import Submission, SubmittedFile
from harness.store.files import keep_only, write_tree
from harness.store.folder import RunFolder


def facts_of(submission: Submission) -> tuple[dict[str, Any], ...]:
    """Nothing, for the usual upload of just the right files."""
    every = tuple(map(_facts, (submission, *submission.rivals)))
    return every if any(every) else ()


def _facts(submission: Submission) -> dict[str, Any]:
    files = {
        name: [file.uploaded_as, file.misnamed, file.wrapper, file.path]
        for name, file in submission.files.items()
        if file != SubmittedFile(file.data, name)
    }
    problems = [[one.message, one.kind] for one in submission.problems]
    facts = {"files": files, "extra": list(submission.extra_files), "problems": problems}
    return {name: value for name, value in facts.items() if value}


def keep_upload(run: RunFolder, entry: Entry, submission: Submission) -> None:
    run.write_sources(run.sources, entry, submission.contents)
    if entry.added_over is not None:
        run.write_sources(run.added, entry, submission.contents)
    for number, rival in enumerate(submission.rivals, 2):
        write_tree(run.rivals / entry.key / str(number), rival.contents)
    numbers = range(2, len(submission.rivals) + 2)
    keep_only(run.rivals / entry.key, {f"{n}{end}" for n in numbers for end in ("", ".json")})


def kept_upload(run: RunFolder, entry: Entry, names: tuple[str, ...]) -> Submission | None:
    """None if what is stored is no longer the upload that was graded."""
    facts, *others = entry.facts or [{}]
    for home in (run.sources, run.added):
        files = run.read_sources(home, entry, names)
        for known in (facts, *([] if entry.facts else [_facts_from_result(run, entry)])):
            if (submission := _rebuilt(entry, known, files)).digest == entry.upload:
                copies = enumerate(others, 1)
                rivals = (_rebuilt(entry, one, run.read_copy(entry, n, names)) for n, one in copies)
                return replace(submission, rivals=tuple(rivals))
    return None


def _rebuilt(entry: Entry, facts: Mapping[str, Any], files: Mapping[str, bytes]) -> Submission:
    known = facts.get("files", {})
    return Submission(
        entry.student,
        {name: SubmittedFile(data, *known.get(name, [name])) for name, data in files.items()},
        tuple(facts.get("extra", ())),
        tuple(Finding(message, kind=kind) for message, kind in facts.get("problems", ())),
    )


def _facts_from_result(run: RunFolder, entry: Entry) -> dict[str, Any]:
    """A run from before entries had facts: most of them can be told from the result."""
    with contextlib.suppress(InputError):
        result = run.read_result(entry)
        matches = {name: match_name(given, name) for name, given in result.files.items()}
        files = {n: [result.files[n], not match or match.misnamed] for n, match in matches.items()}
        problems = [
            [one.message, one.kind] for one in result.notes if one.kind in HOLDING and not one.file
        ]
        said = (
            one.message for c in result.criteria for one in c.findings if one.kind == "extra files"
        )
        return {"files": files, "problems": problems, "extra": next(said, "").split('"')[1::2]}
    return {}
