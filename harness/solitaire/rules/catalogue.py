"""Which inspection judges which criterion."""

from harness.model.case import Probe
from harness.model.inspection import Inspection
from harness.solitaire.probes.sorting import trace_arrangements, trace_comparisons
from harness.solitaire.probes.testing import run_own_tests
from harness.solitaire.rules import (
    insertion_sort,
    own_tests,
    privacy,
    provided,
    restrictions,
    runs,
)
from harness.solitaire.style import documentation, header, length, literals, naming

INSPECTIONS: dict[str, Inspection] = {
    "tests.own": own_tests.inspect,
    "style.header": header.inspect,
    "style.docstrings": documentation.docstrings,
    "style.comments": documentation.comments,
    "style.names": naming.names,
    "style.constants": literals.constants,
    "style.decomposition": length.decomposition,
    "rules.break_continue": restrictions.break_continue,
    "rules.imports": restrictions.imports,
    "rules.insertion_sort": insertion_sort.inspect,
    "rules.provided_unchanged": provided.inspect,
    "rules.signatures": restrictions.signatures,
    "rules.helpers_private": privacy.inspect,
    "rules.runs": runs.inspect,
    "rules.files": restrictions.files,
}
EXPERIMENTS: tuple[Probe, ...] = (trace_comparisons, trace_arrangements, run_own_tests)
