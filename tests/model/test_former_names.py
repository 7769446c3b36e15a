import pytest

from harness.model.messages import InputError
from harness.model.rubric_reader import parse_rubric

MARKS = '[marks]\n"style.decomposition" = 1\n'


@pytest.mark.parametrize("level", ["review", "fail"])
def test_a_threshold_means_the_same_under_its_former_name(level):
    former, current = (
        f'[thresholds]\n"decomposition.{name}_{level}_statements" = 7\n'
        for name in ("whole_game", "main_jobs")
    )
    wanted = parse_rubric(MARKS + current)
    assert parse_rubric(MARKS + former) == parse_rubric(MARKS, former) == wanted
    assert wanted != parse_rubric(MARKS)


def test_a_bad_value_is_refused_under_the_name_that_was_written():
    with pytest.raises(InputError, match=r'line 2: "decomposition\.whole_game_fail_statements"'):
        parse_rubric(MARKS, '[thresholds]\n"decomposition.whole_game_fail_statements" = "many"')
