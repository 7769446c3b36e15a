"""Untidy solutions with two to four faults. What each should lose is model-labelled."""

import json
from collections.abc import Iterator

from harness.model.result import Result, Status
from tests.support.programs import LIBRARY, METHODS, ROOT, Program

FOLDERS = sorted((ROOT / "tests/samples/untidy").iterdir())


def _labelled() -> Iterator[tuple[str, tuple[Program, set[str]]]]:
    for folder in FOLDERS:
        yield folder.name, (Program.at(folder), set())
        for version in json.loads((folder / "faults.json").read_text("utf-8")):
            program = Program.at(folder)
            for edit in version["edits"]:
                change = program.in_lib if edit["file"] == LIBRARY else program.in_main
                program = change(edit["old"], edit["new"])
            yield f"{folder.name}/{version['name']}", (program, set(version["loses"]))


UNTIDY = dict(_labelled())


def behaviour_lost(result: Result) -> set[str]:
    failed = (criterion.id for criterion in result.criteria if criterion.status is Status.FAIL)
    return {name for name in failed if name in METHODS or name.startswith("main.")}
