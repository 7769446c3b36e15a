"""The assignment, rubric and starter that a command works with."""

from dataclasses import dataclass
from pathlib import Path

from harness.intake.items import UnreadableError, item_at
from harness.intake.limits import MAX_SOURCE_BYTES, TooLargeError
from harness.judge.grader import Grader
from harness.model.errors import InputError
from harness.model.rubric import Rubric, parse_rubric
from harness.model.source import is_stub
from harness.source.decode import decode_text
from harness.source.read import read_source
from harness.wiring.course import PROVIDED, WRITTEN, default_rubric, load_assignment


@dataclass(frozen=True)
class Settings:
    rubric: Rubric
    starter: bytes | None = None
    recorded_answers: str | None = None  # In the kit, in place of the reference.

    def grader(self) -> Grader:
        assignment = load_assignment(with_solution=not self.recorded_answers)
        return Grader(assignment, self.rubric, self.starter, self.recorded_answers)

    def rubric_toml(self) -> str:
        return self.rubric.to_toml(parse_rubric(default_rubric()))


def load_settings(rubric_file: Path | None = None, starter_file: Path | None = None) -> Settings:
    edited = decode_text(read_file(rubric_file, MAX_SOURCE_BYTES)) if rubric_file else ""
    rubric = parse_rubric(default_rubric(), edited, str(rubric_file))
    return Settings(rubric, _read_starter(starter_file) if starter_file else None)


def read_file(path: Path, most: int) -> bytes:
    item = item_at(path)
    if item.is_folder:
        raise InputError(f'"{path}" is a folder, and a file is needed here.')
    try:
        return item.read(most)
    except UnreadableError as error:
        raise InputError(f'"{path}" {error}.') from None
    except TooLargeError as error:
        raise InputError(f"{error}. Check that it is the right file.") from None


def _read_starter(path: Path) -> bytes:
    data = read_file(path, MAX_SOURCE_BYTES)
    functions = read_source("starter", data).functions
    advice = "Give --starter the file that the course hands out, unchanged."
    if absent := [name for name in PROVIDED if name not in functions]:
        raise InputError(f'"{path}" has no {absent[0]} that Python can read. {advice}')
    if written := [name for name in WRITTEN if name in functions and not is_stub(functions[name])]:
        raise InputError(f'"{path}" has {written[0]} written already. {advice}')
    return data
