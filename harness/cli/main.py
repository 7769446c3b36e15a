"""`solgrade`, and the one parser behind it. Each command imports what it needs only when run."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from harness.model.messages import InputError
from harness.reports.terminal import line, paint, paragraph, survive_any_encoding
from harness.version import VERSION

BAD_INPUT, INTERRUPTED = 2, 130
COLLECTION_THRESHOLD = 50_000
# For each command: the module with its `run_...` function, and what it does.
_COMMANDS = {
    "check": ("check", "Check one submission."),
    "grade": ("grade", "Grade a class."),
    "export": ("export", "Apply adjustments.csv, and rebuild every derived file."),
    "review": ("review", "Open the marking desk in a browser."),
    "add": ("add", "Grade an e-mailed or replacement upload for one student of a run."),
    "merge": ("merge", "Bring the decisions of markers' copies into a run."),
    "new": ("new", "Draft an assignment from its model answer, or copy one."),
    "validate": ("validate", "Find out whether an assignment can be trusted."),
    "rubric": ("handouts", "Print an assignment's rubric, or check and print an edited one."),
    "kit": ("handouts", "Build the students' self-check, which holds no solution."),
    "gradescope": ("handouts", "Build a Gradescope autograder."),
    "play": ("play", "Print the reference game of Rigged Solitaire."),
}


_RUN_OPTIONS = (
    ("--typed", "LINE", "what is typed in one run of a program; repeatable"),
    ("--args", "WORD", "the arguments of one run; repeatable"),
    ("--draws", "N", "the whole numbers that random gives in one run; repeatable"),
    ("--program", "FILE", "of several programs, the one that the runs after this are for"),
)
_AS_TEXT = "\0"  # Keeps argparse from taking a program's own "-v" for an option.


class _InOrder(argparse.Action):
    def __call__(
        self, _: object, options: argparse.Namespace, words: Any, name: Any = None
    ) -> None:
        options.runs = [
            *options.runs,
            (self.option_strings[0], [w.lstrip(_AS_TEXT) for w in words]),
        ]


def _with_runs_as_text(arguments: Sequence[str], parser: argparse.ArgumentParser) -> list[str]:
    """What follows --typed or --args is the program's, up to the next option of ours."""
    ours = {name for name in parser._option_string_actions if name not in ("-h", "--help")}
    marked, is_in_run = [], False
    for word in arguments:
        if word.partition("=")[0] in ours:
            is_in_run = word in ("--typed", "--args")
        elif is_in_run and word.startswith("-"):
            word = _AS_TEXT + word
        marked.append(word)
    return marked


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > 20 or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f'"{text}" is not a number from {least} to {most}')
        return int(text)

    return read


def parser_for(command: str, in_kit: bool = False) -> argparse.ArgumentParser:
    program = None if in_kit else f"solgrade {command}"
    parser = argparse.ArgumentParser(program, description=_COMMANDS[command][1])

    def path(name: str, metavar: str, text: str, **options: object) -> None:
        parser.add_argument(name, type=Path, metavar=metavar, help=text, **options)  # type: ignore[arg-type]

    option = parser.add_argument
    if command == "check":
        path("paths", "PATH", "a folder (default .), a zip, or files", nargs="*")
        option("--only", action="append", metavar="NAME", help="one class, function or method")
        option("--watch", action="store_true", help="check again at each save")
        option("--json", action="store_true", help="print the result as JSON")
    elif command == "grade":
        path("paths", "PATH", "LMS downloads, or folders of submissions", nargs="*")
        path("--out", "RUN", "the run folder; give it again to resume or regrade", required=True)
        option("--jobs", type=_whole_number(1, 512), metavar="N", help="default: all cores")
        path("--sheet", "FILE", "Moodle's grading worksheet, or Canvas's gradebook")
        headings = 'the sheet\'s own headings, as in "id=ID,grade=Bewertung"'
        option("--sheet-columns", default="", metavar="TEXT", help=headings)
        path("--roster", "FILE", "GitHub Classroom's roster, to join its clones to the sheet")
        path("--archive", "DIR", "past solutions, to look for copying", action="append", default=[])
        option("--dry-run", action="store_true", help="only show whose final marks would change")
        option(
            "--drop-absent", action="store_true", help="remove those who are not in the download"
        )
        kept = ("rubric", "sheet", "roster", "starter", "archive", "assignment")
        option(
            "--forget", choices=kept, action="append", default=[], help="stop using the run's own"
        )
    elif command in ("export", "review", "add", "merge"):
        path("run", "RUN", "the --out of `solgrade grade`")
    elif command in ("kit", "gradescope"):
        example = "solcheck.pyz" if command == "kit" else "autograder.zip"
        path("--out", "FILE", f"the file to write, such as {example}", required=True)
    elif command == "new":
        path("reference", "REFERENCE", "the model answer's files, or their folder", nargs="*")
        path("--out", "DIR", "the assignment's folder, new or empty", required=True)
        path("--starter", "PATH", "the file or folder that students are given")
        for name, text in (("--tests", "the course's own"), ("--hidden-tests", "not for the kit")):
            text = f"pytest, unittest or doctest files, or their folder: {text}; repeatable"
            path(name, "PATH", text, action="append", default=[])
        for name, metavar, text in _RUN_OPTIONS:
            count = 1 if name == "--program" else "*"
            option(
                name,
                nargs=count,
                action=_InOrder,
                dest="runs",
                default=[],
                metavar=metavar,
                help=text,
            )
        path("--from", "solitaire", "copy that assignment, or any other folder", dest="original")
    elif command == "validate":
        path("folder", "DIR", "the assignment's folder")
    elif command == "play":
        path("deck", "DECK", "a deck file (default: built in)", nargs="?")
    if command == "add":
        option("id", metavar="ID", help="the student's id, as in grades.csv")
        path("paths", "PATH", "their files, a folder or a zip", nargs="*")
        option("--late", action="store_true", help="it was late")
        option("--days-late", type=_whole_number(1, 365), metavar="N", help="and by how many days")
        option("--remove", action="store_true", help="go back to the download's upload")
    elif command == "merge":
        path("others", "OTHER", "markers' copies of that run", nargs="+")
    elif command == "review":
        option("--as", dest="marker_name", metavar="NAME", help="who is deciding")
        for part in ("section", "group", "marker"):
            option(f"--{part}", metavar="TEXT", help=f"only this {part} of the sheet in the queue")
        option("--port", type=_whole_number(0, 65535), default=0, help="0 takes any free port")
        option("--no-browser", action="store_true", help="only print the address")
    if command in ("check", "grade", "rubric", "kit", "gradescope") and not in_kit:
        path("--assignment", "DIR", "the assignment's folder (default: Rigged Solitaire)")
        path("--rubric", "FILE", "an edited copy of what `solgrade rubric` prints")
        path("--starter", "FILE", "the course's starter, to compare provided code with")
    return parser


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    collect_rarely()
    arguments = sys.argv[1:] if arguments is None else arguments
    listing = "\n".join(f"  {name:12}{text}" for name, (_, text) in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        "solgrade",
        usage="solgrade [--help] [--version] COMMAND ...",
        description=f"Grade Python assignments against a model answer.\n\ncommands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"solgrade {VERSION}")
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS)
    if not arguments:
        parser.print_help()
        sys.exit(BAD_INPUT)
    # Subparsers cannot take paths on both sides of an option, so the command is parsed by itself.
    command = parser.parse_args(arguments[:1]).command
    own = parser_for(command)
    options = own.parse_intermixed_args(_with_runs_as_text(arguments[1:], own))
    module = importlib.import_module(f"harness.cli.{_COMMANDS[command][0]}")
    run_to_exit(lambda: int(getattr(module, f"run_{command}")(options)))


def collect_rarely() -> None:
    """Modules and syntax trees are many objects and no garbage, so walking them is time lost."""
    gc.set_threshold(COLLECTION_THRESHOLD)
    atexit.register(gc.freeze)


def run_to_exit(command: Callable[[], int]) -> NoReturn:
    """End with a status and, for bad input, a sentence instead of a traceback."""
    survive_any_encoding()
    try:
        status = command()
        sys.stdout.flush()
    except InputError as error:
        status = _complain(str(error), BAD_INPUT)
    except BrokenPipeError:  # As under `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except OSError as error:
        place = f' at "{error.filename}"' if error.filename else ""
        message = f"The system refused{place}: {error.strerror or error}."
        status = _complain(f"{message} Put that right and run the same command again.", BAD_INPUT)
    except KeyboardInterrupt:
        status = _complain("Stopped. The same command takes up where this left off.", INTERRUPTED)
    sys.exit(status)


def _complain(message: str, status: int) -> int:
    # A file or a log gets one line, which can be searched for.
    paint(paragraph(message) if sys.stderr.isatty() else [line(message)], sys.stderr)
    return status
