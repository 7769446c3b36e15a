"""A class is not graded by an assignment that is not its own."""

import pytest

from tests.support.grading import solgrade
from tests.support.programs import ROOT

QUEUE = ROOT / "examples" / "bounded_queue"


@pytest.mark.slow
def test_a_forgotten_assignment_is_refused_and_leaves_the_run_folder_free(tmp_path):
    command = "grade", QUEUE / "uploads", "--out", tmp_path / "run"
    refused = solgrade(*command)
    assert refused.returncode == 2 and "--assignment" in refused.stderr
    assert not (tmp_path / "run").exists()
    assert solgrade(*command, "--assignment", QUEUE).returncode == 0
