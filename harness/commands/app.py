"""The `solgrade` command. Each command imports what it needs only when it is run."""

from pathlib import Path
from typing import Annotated

import typer

from harness.commands.exits import run_to_exit
from harness.version import VERSION

app = typer.Typer(
    help="Grade Rigged Solitaire submissions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

RubricFile = Annotated[
    Path | None, typer.Option("--rubric", help="An edited copy of what `solgrade rubric` prints.")
]
StarterFile = Annotated[
    Path | None,
    typer.Option("--starter", help="The course's starter, to compare provided methods with."),
]
RunFolderPath = Annotated[
    Path, typer.Argument(metavar="RUN", help="The --out of `solgrade grade`.")
]


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"solgrade {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def check(arguments: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Check one submission."""
    from harness.commands import main

    main.check(arguments or [])


@app.command()
def grade(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="LMS downloads, or folders of submission folders."),
    ],
    out: Annotated[Path, typer.Option(help="The run folder. Give it again to resume or regrade.")],
    jobs: Annotated[
        int | None, typer.Option(min=1, max=512, help="How many at once. [default: all cores]")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(help="Moodle's grading worksheet, or Canvas's gradebook.")
    ] = None,
    sheet_columns: Annotated[
        str, typer.Option(help='The sheet\'s own headings, as in "id=ID,grade=Bewertung".')
    ] = "",
    archive: Annotated[
        list[Path] | None, typer.Option(help="Past or published solutions, to look for copying.")
    ] = None,
    rubric: RubricFile = None,
    starter: StarterFile = None,
) -> None:
    """Grade a class."""
    from harness.commands.grade import run_grade
    from harness.wiring.settings import load_settings

    run_to_exit(
        lambda: run_grade(
            load_settings(rubric, starter), paths, out, jobs, sheet, sheet_columns, archive or []
        )
    )


@app.command()
def export(run: RunFolderPath) -> None:
    """Apply adjustments.csv, and rebuild every derived file."""
    from harness.commands.export import run_export

    run_to_exit(lambda: run_export(run))


@app.command()
def review(
    run: RunFolderPath,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the URL.")] = False,
) -> None:
    """Open the marking desk in a browser."""
    from harness.commands.review import run_review

    run_to_exit(lambda: run_review(run, port, not no_browser))


@app.command()
def play(
    deck: Annotated[Path | None, typer.Argument(help="A deck file. [default: built in]")] = None,
) -> None:
    """Print the reference game's transcript."""
    from harness.commands.play import run_play

    run_to_exit(lambda: run_play(deck))


@app.command("rubric")
def show_rubric(rubric: RubricFile = None, starter: StarterFile = None) -> None:
    """Print the default rubric, or check and print an edited one."""
    from harness.commands.rubric import run_rubric

    run_to_exit(lambda: run_rubric(rubric, starter))


@app.command()
def kit(
    out: Annotated[Path, typer.Option(help="The file to write, such as solcheck.pyz.")],
    rubric: RubricFile = None,
    starter: StarterFile = None,
) -> None:
    """Build the students' self-check, which holds no solution."""
    from harness.commands.bundles import run_kit
    from harness.wiring.settings import load_settings

    run_to_exit(lambda: run_kit(load_settings(rubric, starter), out))


@app.command()
def gradescope(
    out: Annotated[Path, typer.Option(help="The file to write, such as autograder.zip.")],
    rubric: RubricFile = None,
    starter: StarterFile = None,
) -> None:
    """Build a Gradescope autograder."""
    from harness.commands.bundles import run_gradescope
    from harness.wiring.settings import load_settings

    run_to_exit(lambda: run_gradescope(load_settings(rubric, starter), out))
