"""Which inspection judges which criterion."""

from harness.model.case import Probe
from harness.model.inspection import Inspection
from harness.solitaire.rules import runs

INSPECTIONS: dict[str, Inspection] = {"rules.runs": runs.inspect}
EXPERIMENTS: tuple[Probe, ...] = ()
