import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from harness.assignment.cache import FOLDER_VARIABLE
from harness.assignment.loader import load_assignment
from harness.grading.grader import Grader

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """One cache for the session and every process that it starts, and never the user's own."""
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="cache-")
        config.add_cleanup(cache.cleanup)
        os.environ[FOLDER_VARIABLE] = cache.name


@pytest.fixture(scope="session")
def grader():
    with Grader(load_assignment()) as shared:
        yield shared


@pytest.fixture
def grade(grader):
    """Grades a `Program` with the default rubric."""
    return lambda program, **options: grader.grade(program.submission(**options))


@pytest.fixture(scope="session")
def mark(grader):
    """As `grade`, without the time that the search for faulty lines takes."""
    with Grader(grader.assignment, locating=False) as marker:
        yield lambda program, **options: marker.grade(program.submission(**options))
