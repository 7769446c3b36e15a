"""What is known of an upload in a run from before entries had `facts`."""

import contextlib
from typing import Any

from harness.model.flags import HOLDING
from harness.model.messages import InputError
from harness.model.roster import Entry
from harness.runs.folder import RunFolder
from harness.uploads.file_names import match_name


def facts_from_result(run: RunFolder, entry: Entry) -> dict[str, Any]:
    """Most of them can be told from the result."""
    with contextlib.suppress(InputError):
        result = run.read_result(entry)
        matches = {name: match_name(given, name) for name, given in result.files.items()}
        files = {n: [result.files[n], not match or match.misnamed] for n, match in matches.items()}
        problems = [
            [note.message, note.kind, note.referral]
            for note in result.notes
            if note.kind in HOLDING and not note.file
        ]
        said = (
            finding.message
            for criterion in result.criteria
            for finding in criterion.findings
            if finding.kind == "extra files"
        )
        return {"files": files, "problems": problems, "extra": next(said, "").split('"')[1::2]}
    return {}
