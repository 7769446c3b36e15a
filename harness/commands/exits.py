"""How every command ends: with a status and, for bad input, a sentence instead of a traceback."""

import os
import sys
from collections.abc import Callable
from typing import NoReturn

from harness.model.errors import InputError
from harness.views.painters import survive_any_encoding
from harness.views.text import line, paragraph, plain

BAD_INPUT, INTERRUPTED = 2, 130


def run_to_exit(command: Callable[[], int]) -> NoReturn:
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
    text = plain(paragraph(message) if sys.stderr.isatty() else [line(message)])
    print(text, end="", file=sys.stderr)
    return status
