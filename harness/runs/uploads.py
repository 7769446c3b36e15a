"""An upload as the run keeps it, so that it can be graded again without the download."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from harness.model.result import Finding
from harness.model.roster import Entry
from harness.model.submission import Submission, SubmittedFile
from harness.runs.files import keep_only, write_tree
from harness.runs.folder import RunFolder
from harness.runs.line_endings import as_they_may_have_been, mixed_endings
from harness.runs.migrations.referrals import with_referral
from harness.runs.migrations.upload_facts import facts_from_result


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
    problems = [
        [problem.message, problem.kind, problem.referral] for problem in submission.problems
    ]
    mixed = {
        name: bits for name, data in submission.contents.items() if (bits := mixed_endings(data))
    }
    extra = list(submission.extra_files)
    facts = {"files": files, "extra": extra, "problems": problems, "endings": mixed}
    return {name: value for name, value in facts.items() if value}


def keep_upload(run: RunFolder, entry: Entry, submission: Submission) -> None:
    """The rivals go first, so that where the upload itself is whole, they are too."""
    for number, rival in enumerate(submission.rivals, 2):
        write_tree(run.rivals / entry.key / str(number), rival.contents)
    numbers = range(2, len(submission.rivals) + 2)
    keep_only(run.rivals / entry.key, {f"{n}{end}" for n in numbers for end in ("", ".json")})
    run.write_sources(run.sources, entry, submission.contents)
    if entry.added_over is not None:
        run.write_sources(run.added, entry, submission.contents)


def kept_upload(run: RunFolder, entry: Entry, names: tuple[str, ...]) -> Submission | None:
    """None if the upload that was graded is no longer stored anywhere."""
    facts, *others = entry.facts or [{}]
    for home in (run.set_aside, run, run.displaced):
        for folder in (home.sources, home.added):
            stored = home.read_sources(folder, entry, names)
            for files in as_they_may_have_been(stored, facts.get("endings", {})):
                submission = _rebuilt(entry, facts, files)
                if submission.digest != entry.upload and not entry.facts and home is run:
                    submission = _rebuilt(entry, facts_from_result(run, entry), files)
                if submission.digest == entry.upload:
                    copies = (home.read_copy(entry, n + 1, names) for n in range(len(others)))
                    rivals = map(partial(_rebuilt, entry), others, copies)
                    return replace(submission, rivals=tuple(rivals))
    return None


def _rebuilt(entry: Entry, facts: Mapping[str, Any], files: Mapping[str, bytes]) -> Submission:
    known = facts.get("files", {})
    return Submission(
        entry.student,
        {name: SubmittedFile(data, *known.get(name, [name])) for name, data in files.items()},
        tuple(facts.get("extra", ())),
        tuple(_problem(*stored) for stored in facts.get("problems", ())),
    )


def _problem(message: str, kind: str, referral: str = "") -> Finding:
    return with_referral(Finding(message, kind=kind, referral=referral))
