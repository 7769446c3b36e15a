import pickle

import pytest

from harness.assignment.loader import Assignment, load_assignment
from harness.assignment.plain_data import from_json, to_json
from harness.model.flags import Flag
from tests.support.assignments import write_assignment


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 1, 1.0, -0.0, float("inf"), 10**100, "é\ud800", bytes(range(256))],
        ((), [()], frozenset({("a", 1)}), Flag.UNREADABLE),
        {"$": "tuple", "of": [1]},
        {1: "one", "1": "text", (1,): {}},
    ],
)
def test_plain_data_comes_back_as_it_was(value):
    assert repr(from_json(to_json(value))) == repr(value)


def test_code_is_neither_written_nor_read():
    with pytest.raises(TypeError, match="function"):
        to_json([lambda: None])
    for kind in ("builtins:print", "harness.version:harness_digest"):
        with pytest.raises(ValueError, match="not a record"):
            from_json(b'{"$": "%s", "of": []}' % kind.encode())


def test_an_assignment_is_whole_again_after_being_sent(grader):
    own, prepared = grader.assignment, grader.assignment.prepared()
    for sent in (Assignment.restore(from_json(to_json(prepared))), pickle.loads(pickle.dumps(own))):
        assert (sent.rubric, sent.answers) == (own.rubric, own.answers)
        assert to_json(sent.prepared()) == to_json(prepared)
        for ours, theirs in zip(own.aspects, sent.aspects, strict=True):
            assert (ours.view is None) == (theirs.view is None)
            assert (ours.compare is None) == (theirs.compare is None)


def test_a_view_that_is_given_by_keywords_in_a_dictionary_is_sent_too(tmp_path):
    cases = """
    ANY_ORDER = {"view": sorted}
    @case("pair", **ANY_ORDER)
    def has_both():
        look(pair())
    """
    own = load_assignment(
        write_assignment(tmp_path, {"pair": 1}, "def pair(): return [1, 2]", cases)
    )
    assert Assignment.restore(own.prepared()).aspects[0].view is sorted
