"""The students' self-check: `python solcheck.pyz [PATH...]`."""

import argparse
import sys
from pathlib import Path

from harness.bundles.launch import bundled_settings
from harness.commands.check import run_check
from harness.commands.exits import run_to_exit
from harness.views.painters import paint_with_ansi


def main() -> None:
    parser = argparse.ArgumentParser(description="Check your work before you upload it.")
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a folder (by default this one), a zip, or files",
    )
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="NAME",
        help="show one task or method, such as sort",
    )
    parser.add_argument("--watch", action="store_true", help="check again at each save")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    options = parser.parse_intermixed_args()
    settings, built_with = bundled_settings()
    if sys.version_info[:2] > built_with:
        yours, theirs = (".".join(map(str, one)) for one in (sys.version_info[:2], built_with))
        print(
            f"Warning: your Python ({yours}) is newer than the course's ({theirs}). Code that\n"
            "needs the newer one may pass here and fail there.\n",
            file=sys.stderr,
        )
    run_to_exit(
        lambda: run_check(
            settings, options.paths, options.json, options.only, options.watch, paint_with_ansi
        )
    )
