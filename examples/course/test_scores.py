import pytest
from scores import average, count_passes, gaps


def test_average():
    assert average([40, 60, 65]) == pytest.approx(55)


def test_gaps():
    assert gaps([40, 60]) == [-10, 10]


@pytest.mark.parametrize(("scores", "passes"), [([49, 80], 1), ([50], 1)])
def test_count_passes(scores, passes):
    """Scores of 50 or more are counted."""
    assert count_passes(scores) == passes
