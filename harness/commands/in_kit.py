"""The students' self-check: `python solcheck.pyz [PATH...]`."""

import sys

from harness.bundles.launch import bundled_settings
from harness.commands.check import check_parser, run_check
from harness.commands.exits import run_to_exit
from harness.views.painters import paint_with_ansi


def main() -> None:
    options = check_parser().parse_intermixed_args()
    settings, built_with = bundled_settings()
    if sys.version_info[:2] > built_with:
        yours, theirs = (".".join(map(str, one)) for one in (sys.version_info[:2], built_with))
        print(
            f"Warning: your Python ({yours}) is newer than the course's ({theirs}). Code that\n"
            "needs the newer one may pass here and fail there.\n",
            file=sys.stderr,
        )
    run_to_exit(lambda: run_check(settings, options, paint_with_ansi))
