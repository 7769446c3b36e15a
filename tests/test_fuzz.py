"""A quick, seeded slice of `python -m benchmarks.fuzz`."""

from itertools import islice

import pytest

from benchmarks import fuzz


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_damaged_input_crashes_no_parser(target):
    for attempt in islice(fuzz.attempts(target, seed=5), 20):
        problem = fuzz.problem_in(attempt)
        assert not problem or problem.startswith("slow")  # Time is the benchmark's to judge.
