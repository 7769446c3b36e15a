"""The expected observations: what the reference does in each case."""

import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from types import CodeType

from harness.model.case import Case, CaseRun
from harness.run.runner import AS_SUBMITTED, Runner, Workshop
from harness.source.read import read_source

Answers = Mapping[Case, CaseRun]


def start_recording(workshop: Workshop, files: Mapping[str, bytes]) -> Callable[[], Answers]:
    """The reference runs beside the first submission. The function returned waits for it."""
    codes = {name: read_source(name, data).code for name, data in files.items()}
    executor = ThreadPoolExecutor(1)
    recording = executor.submit(_record, workshop.twin(), codes)
    executor.shutdown(wait=False)
    return recording.result


def _record(workshop: Workshop, codes: Mapping[str, CodeType]) -> Answers:
    runner = Runner(workshop, codes, [workshop.assignment.library.removesuffix(".py")])
    answers: dict[Case, CaseRun] = {}
    try:
        runner.run(([case] for case in workshop.numbers), AS_SUBMITTED, answers)
    finally:
        runner.close()
        workshop.launcher.close()
    for run in answers.values():
        if run.faults:
            raise RuntimeError(f"the reference failed one of its own cases: {run.faults[0]}")
    return answers


def dump_answers(answers: Answers) -> str:
    return json.dumps([run.observations for run in answers.values()])


def load_answers(workshop: Workshop, text: str) -> Answers:
    runs = (CaseRun(tuple(observations)) for observations in json.loads(text))
    return dict(zip(workshop.numbers, runs, strict=True))
