"""The `solgrade` command."""

import sys

import typer

from harness.model.errors import InputError

app = typer.Typer(
    help="Grade Rigged Solitaire submissions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    try:
        app(prog_name="solgrade")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
