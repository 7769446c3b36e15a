"""Seeded histories of markers' journals: merging commutes, and loses no decision."""

import random
from collections import Counter
from dataclasses import replace
from itertools import count, permutations

import pytest

from harness.model.roster import Value
from harness.model.rubric_reader import parse_rubric
from harness.runs.journal import DESK, REMARKS, Event, Journal
from harness.runs.merge import merged_events
from harness.runs.undo import reversal, steps_of, still_stands

RUBRICS = [parse_rubric(f"[manual]\ndesign = {worth}") for worth in (4, 8, 12)]
ANN, BO = ("ann", "design"), ("bo", "design")
VAGUE, LONG = (REMARKS + "design", "vague"), (REMARKS + "design", "long")


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    numbers = count()
    monkeypatch.setattr("uuid.uuid4", lambda: type("Id", (), {"hex": str(next(numbers))}))


class Marker:
    """Keeps its own account of what it has heard, and of what was knowingly replaced."""

    def __init__(self, name, start=None):
        self.name, self.rubric = name, start.rubric if start else RUBRICS[0]
        self.journal = Journal(start.journal.data if start else b"", name)
        self.heard = dict(start.heard) if start else {}
        self.replaced = set(start.replaced) if start else set()

    def _record(self, events):
        step = f"{self.name} {len(self.journal.events)}"
        for event in events:
            self.journal.record(replace(event, step=step))
            if not event.is_rival:
                self.replaced |= {
                    key for key, earlier in self.heard.items() if earlier.slot == event.slot
                }
            if event.via == DESK and not event.is_rival and event.new:
                self.heard[self.journal.events[-1].id] = self.journal.events[-1]
        self.journal.follow_through(self.rubric)
        return self

    def decide(self, slot, value):
        return self._record([Event(*slot, value, self.name, out_of=self.rubric.max_score)])

    def reverse(self, is_redo=False):
        steps = steps_of(self.journal, self.name)[is_redo]
        if steps and still_stands(self.journal, steps[-1]):
            self._record(reversal(self.journal, steps[-1], self.name))
        return self

    def merge(self, *others):
        for other in others:
            for event in list(merged_events(self.journal, other.journal)):
                self.journal.record(event)
            self.heard |= other.heard
            self.replaced |= other.replaced
        self.journal.follow_through(self.rubric)
        return self

    def on_show(self, slot):
        events = [self.journal.last_by_a_person(slot), *self.journal.rivals.get(slot, ())]
        return [meaning(event) for event in events if event]

    def outcome(self):
        return {
            slot: (self.journal.value(slot), Counter(self.on_show(slot)))
            for slot in self.journal.history
        }


def meaning(event):
    value = event.new
    return value and value._replace(score=value.score and value.score / event.out_of)


def markers_after(seed):
    rng, first = random.Random(seed), Marker("run")

    def act(marker, others):
        slot, share = rng.choice([ANN, ANN, BO]), marker.rubric.max_score // 4
        match rng.choice("dddddtecxuuurwmmm"):
            case "d":
                marker.decide(slot, Value(rng.choice([0, 3, 4]) * share))
            case "t":
                marker.decide(slot, Value(None, remarks=(rng.choice([VAGUE, LONG])[1],)))
            case "e":
                marker.decide(
                    rng.choice([VAGUE, LONG]), Value(rng.choice([1, 2]) * share, "Words.")
                )
            case "c":
                remark, other = rng.sample([VAGUE, LONG], 2)
                marker.decide(remark, Value(share, "Words.", same_as=other[1]))
            case "x":
                marker.decide(slot, None)
            case "u" | "r" as key:
                marker.reverse(key == "r")
            case "w":
                marker.rubric = rng.choice(RUBRICS)
                marker.merge()
            case "m" if others:
                marker.merge(rng.choice(others))

    for _ in range(rng.randrange(4)):
        act(first, [])
    markers = [first, *(Marker(name, first) for name in "abc")]
    for _ in range(rng.randrange(3, 30)):
        marker = rng.choice(markers)
        act(marker, [colleague for colleague in markers if colleague is not marker])
    return markers


SEEDS = [range(25), pytest.param(range(25, 400), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SEEDS)
def test_the_outcome_is_the_same_in_any_order_and_by_any_route(seeds):
    for seed in seeds:
        run, a, b, c = markers_after(seed)
        merged = Marker("run", run).merge(a, b, c)
        for order in (*permutations([a, b, c]), [Marker("a", a).merge(Marker("b", b).merge(c))]):
            assert Marker("run", run).merge(*order).outcome() == merged.outcome(), seed
        again = Marker("run", merged).merge(c, run, b, a)
        assert again.journal.data == merged.journal.data, seed
        # In another copy, it is that copy's own which stands while the grade is held.
        theirs = Marker("c", c).merge(run, b, a)
        assert all(set(theirs.on_show(slot)) == set(merged.on_show(slot)) for slot in (ANN, BO)), (
            seed
        )


@pytest.mark.parametrize("seeds", SEEDS)
def test_a_decision_that_nobody_replaced_stands_or_is_in_conflict(seeds):
    for seed in seeds:
        run, *others = markers_after(seed)
        run.merge(*others)
        for key, event in run.heard.items():
            assert key in run.replaced or meaning(event) in run.on_show(event.slot), seed
        for slot in run.journal.history:
            made = {meaning(event) for event in run.heard.values() if event.slot == slot}
            assert set(run.on_show(slot)) <= {None, *made}, seed


@pytest.mark.parametrize("scores", sorted(set(permutations([3, 0, 3]))))
def test_two_who_agree_do_not_outvote_a_third(scores):
    copies = [Marker(str(n)).decide(ANN, Value(score)) for n, score in enumerate(scores)]
    assert {value.score for value in Marker("run").merge(*copies).on_show(ANN)} == {0, 0.75}


def test_a_conflict_that_is_settled_and_then_undone_outlasts_a_merge():
    run = Marker("run").decide(ANN, Value(1)).merge(Marker("a").decide(ANN, Value(2)))
    copy = Marker("b", run.decide(ANN, Value(4)))
    assert {value.score for value in copy.merge(run.reverse()).on_show(ANN)} == {0.25, 0.5}


def test_an_undo_does_not_take_away_the_decision_of_someone_who_agreed():
    run = Marker("run").decide(ANN, Value(3)).merge(Marker("a").decide(ANN, Value(3)))
    assert run.reverse().journal.value(ANN) == Value(3)
