"""The entry point of `solgrade`."""

import sys
from collections.abc import Sequence
from pathlib import Path

from harness.commands.exits import run_to_exit


def main() -> None:
    # Loading typer would slow every check noticeably, so `check` goes round it.
    if sys.argv[1:2] == ["check"]:
        check(sys.argv[2:])
    from harness.commands.app import app

    app(prog_name="solgrade")


def check(arguments: Sequence[str]) -> None:
    from harness.commands.check import check_parser, run_check
    from harness.views.painters import paint_with_rich
    from harness.wiring.settings import load_settings

    parser = check_parser("solgrade check")
    parser.add_argument("--rubric", type=Path, metavar="FILE", help="an edited rubric")
    parser.add_argument("--starter", type=Path, metavar="FILE", help="the course's starter")
    options = parser.parse_intermixed_args(arguments)
    run_to_exit(
        lambda: run_check(load_settings(options.rubric, options.starter), options, paint_with_rich)
    )
