"""What a check is given to judge by."""

from collections.abc import Callable, Mapping
from typing import Any

from harness.assignment.loader import Assignment
from harness.blame.diagnosis import Diagnosis
from harness.model.cases import EXPERIMENT, Case
from harness.model.evidence import Evidence
from harness.model.result import CriterionResult
from harness.model.tests import OwnTestRuns
from harness.sandbox.protocol import AS_SUBMITTED, PACKAGE
from harness.source.uploaded_code import UploadedCode


def evidence_of(
    assignment: Assignment,
    code: UploadedCode,
    diagnosis: Diagnosis,
    by_cases: Mapping[str, CriterionResult],
    own_tests: OwnTestRuns,
) -> Evidence:
    interface, can_repair = assignment.interface, assignment.has_reference

    def experiment(
        function: Callable[..., Any], *arguments: Any, repaired: bool = False, sparing: str = ""
    ) -> Any:
        case = Case.of(function.__name__, arguments, EXPERIMENT, _name_in_worker(function))
        stand_ins = AS_SUBMITTED
        if repaired and can_repair:
            stand_ins = diagnosis.with_faults_replaced(but=sparing)
        run = diagnosis.trials.runner.run_one(case, stand_ins)
        return run.observations[0].value if run.observations else None

    return Evidence(
        code.submission,
        code.sources,
        interface,
        assignment.rubric,
        assignment.exact_starter,
        by_cases,
        experiment,
        tuple(member for member in interface.members if not diagnosis.blame.is_cleared(member)),
        can_repair,
        own_tests,
    )


def _name_in_worker(function: Callable[..., Any]) -> str:
    """Of its module. An author's modules are in a package of the worker's own there."""
    module = function.__module__
    return module if module.startswith("harness.") else f"{PACKAGE}.{module.split('.')[-1]}"
