"""`solgrade add`: an e-mailed or replacement upload for one student of a run."""

from argparse import Namespace

from harness.batch.added_uploads import add_upload, remove_upload
from harness.cli.grade import report
from harness.model.messages import InputError
from harness.runs.folder import RunFolder


def run_add(options: Namespace) -> int:
    if bool(options.paths) == options.remove:
        raise InputError("Give either the student's files, or --remove.")
    run = RunFolder(options.run)
    if options.remove:
        return report(remove_upload(run, options.id))
    return report(add_upload(run, options.id, options.paths, options.late, options.days_late))
