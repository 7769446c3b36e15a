"""New weights give just what a full regrade would, without running the uploads again."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from harness.grading import recorded_answers
from harness.grading.grader import Grader
from harness.marks.weights import bases_of, reweighted
from harness.model.result import Result
from tests.blame.test_no_starter import BEYOND_REPAIR, IN_CENTS
from tests.blame.test_no_starter import grader as no_starter  # noqa: F401
from tests.support.assignments import edited, grader_of, submission
from tests.support.downloads import contents, write
from tests.support.grading import STALE_HEAD, STARTER, WRONG_LT
from tests.support.programs import REFERENCE
from tests.support.sections import RIGHT, WRONG, graded_sections
from tests.support.variants import CANCELLING

BY_PYTHON = """
cards = []
while self.getSize():
    cards.append(self.pop())
for card in sorted(cards):
    self.append(card)
"""


def with_weights(grader, weights, **thresholds):
    rubric = grader.rubric
    marks, deductions = (
        {name: weights.get(name, worth) for name, worth in old.items()}
        for old in (rubric.marks, rubric.deductions)
    )
    thresholds = {**rubric.thresholds, **thresholds}
    rubric = replace(rubric, marks=marks, deductions=deductions, thresholds=thresholds)
    return Grader(replace(grader.assignment, rubric=rubric))


def through_the_store(result, changed, rubric):
    stored, bases = json.loads(json.dumps([result.to_dict(), bases_of(result)]))
    return reweighted(Result.from_dict(stored), bases, changed, rubric)


def seeded_weights(rubric, seed):
    rng = random.Random(seed)
    return {name: rng.choice([0, 0.01, 1, 2.5, 7, 13.33]) for name in rubric.criterion_ids}


@pytest.mark.slow
def test_any_weights_give_the_bytes_of_a_regrade(grader):
    programs = [WRONG_LT, STALE_HEAD, STARTER, CANCELLING, replace(REFERENCE, main=None)]
    share = {"one_edit.keeps_share": 0.6}
    first, second = (seeded_weights(grader.rubric, seed) for seed in (1, 2))
    with with_weights(grader, first, **share) as old, with_weights(grader, second, **share) as new:
        for program in programs:
            result = through_the_store(old.grade(program.submission()), second, new.rubric)
            assert result.to_json() == new.grade(program.submission()).to_json()


@pytest.mark.slow
def test_a_verdict_that_looked_at_marks_is_reached_again_if_they_change(grader, grade):
    result = grade(REFERENCE.with_body("CardList.sort", BY_PYTHON))
    assert through_the_store(result, {"CardList.pop"}, grader.rubric)
    assert not through_the_store(result, {"CardList.sort"}, grader.rubric)


STOCK = """
class Stock:
    def __init__(self):
        self.count = 0

    def add(self, n):
        self.count += n

    def left(self):
        return self.count
"""
STOCK_CASES = """
@case("Stock.__init__")
def starts():
    look(Stock().left())

@case("Stock.add", weight=3)
def adds():
    stock = Stock()
    stock.add(2)
    look(stock.left())

@case("Stock.left", weight=2)
def is_none():
    look(Stock().left())

@case("Stock.left")
def counts():
    stock = Stock()
    stock.add(2)
    stock.add(3)
    look(stock.left())
"""


def follows_the_weights(old, upload):
    result = old.grade(upload)
    for weights in (seeded_weights(old.rubric, seed) for seed in range(2)):
        with with_weights(old, weights) as new:
            again = through_the_store(result, weights, new.rubric)
            assert again.to_json() == new.grade(upload).to_json()
    return result


@pytest.mark.slow
def test_a_borrowed_aspect_follows_the_weights(tmp_path):
    marks = {"Stock.__init__": 1, "Stock.add": 4, "Stock.left": 3}
    with grader_of(tmp_path, marks, STOCK, STOCK_CASES, starter=STOCK) as old:
        result = follows_the_weights(old, submission(STOCK.replace("+= n", "= n")))
    assert [aspect.max_score for aspect in result.criterion("Stock.add").aspects] == [3, 1]


@pytest.mark.slow
def test_a_likeliest_mark_follows_the_weights(no_starter):  # noqa: F811
    result = follows_the_weights(no_starter, submission(edited(IN_CENTS, BEYOND_REPAIR)))
    assert any(
        criterion.is_unsettled and criterion.likeliest > criterion.score
        for criterion in result.criteria
    )


@pytest.mark.slow
def test_a_run_is_reweighted_with_its_rival_copies_and_nothing_is_run(tmp_path_factory):
    run = graded_sections(tmp_path_factory)
    write(run.home / "one/cy", {"a/task.py": RIGHT.encode(), "b/task.py": WRONG.encode()})
    run.grade("one")
    toml = run.home / "lab/assignment.toml"
    toml.write_text(toml.read_text().replace("= 5", "= 7.5", 1) + '[late]\npolicy = "zero"\n')
    assert "5 unchanged uploads did not" in run.grade(assignment=toml.parent).said
    quick = contents(run.path)
    shutil.rmtree(run.path / "cache")
    assert "did not need to run again" not in run.grade().said
    assert contents(run.path) == quick and run.grades["bo"][0] == "12.5"


@pytest.mark.slow
def test_new_weights_do_not_run_the_reference_again(tmp_path_factory, monkeypatch):
    run = graded_sections(tmp_path_factory)
    run.grade()
    monkeypatch.setattr(recorded_answers, "_record_answers", None)
    assert "4 unchanged uploads did not" in run.reweigh("[marks]\ndouble = 6.25\n").said
