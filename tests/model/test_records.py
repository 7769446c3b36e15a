"""Stored records and settings are read strictly, and damage is named."""

import json
import re

import pytest

from harness.model.messages import InputError
from harness.model.records import RecordError, structure
from harness.model.result import AspectResult, CriterionResult, Finding, Result, Status, Student
from harness.model.roster import Entry, Roster, Value
from harness.model.rubric_reader import parse_rubric
from harness.runs.journal import Event, Journal

ADA = Student("501", "Ada")
ASPECT = AspectResult("It pops.", Status.PASS, 2.5, 2.5)
RESULT = Result(ADA, (CriterionResult("pop", Status.PASS, 5, 5, (), (ASPECT, ASPECT)),), ("late",))
ROSTER = Roster("Lab", ("a.py",), (Entry(ADA, "501", displaced=Entry(ADA, "501", earned=7)),))


def test_records_read_back_as_they_were_written():
    assert Result.from_dict(json.loads(RESULT.to_json())).to_json() == RESULT.to_json()
    assert structure(json.loads(json.dumps(ROSTER, default=vars)), Roster) == ROSTER


def test_a_later_releases_keys_and_an_authors_odd_finding_are_no_damage():
    failed = CriterionResult("pop", Status.FAIL, 0, 5, (Finding("No.", expected=5),), todo=1)
    result = Result(ADA, (failed,))
    assert Result.from_dict(result.to_dict() | {"novel": 1}) == result


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"score": 2.5', '"score": "2.5"', "criteria[0].aspects[0].score: '2.5' is not a number"),
        ('"score": 2.5', '"score": true', "True is not a number"),
        ('"score": 2.5', '"score": NaN', "nan is not a number"),
        ('"id": "501"', '"id": 501', "student.id: 501 is not text"),
        ('["late"]', '"late"', "flags: 'late' is not a list"),
        ('"flags"', '"flag"', '"flags" is missing'),
        ('"title"', '"tilte"', "aspects[0].title: it is missing"),
        ('"pass"', '"passed"', "criteria[0].status: 'passed' is not"),
    ],
)
def test_damage_to_a_result_is_named(old, new, cause):
    with pytest.raises(RecordError, match=re.escape(cause)):
        Result.from_dict(json.loads(RESULT.to_json().replace(old, new, 1)))


def test_damage_to_a_journal_is_named():
    journal = Journal(b"", "")
    journal.record(Event("501", "pop", Value(3, "Close.", ("a1",))))
    assert Journal(journal.data, "").events == journal.events
    with pytest.raises(InputError, match=r"line 1 \(new.comment: 7 is not text\)"):
        Journal(journal.data.replace(b'"Close."', b"7"), "journal.jsonl")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[cases]\nsteps = "7"', "line 2: \"steps\" is '7'. Write a number"),
        ("[cases]\nsteps = true", "Write a number"),
        ('[cases]\nslow = "sort"', "Write a list of names"),
        ("[cases]\nstep = 7", 'Did you mean "steps"'),
        ("[style]\ndocstring_for_main = 1", "Write true or false"),
        ("[late]\npolicy = 0", "Write one of zero"),
        ('[rules]\nbanned = ["sort"]', 'write ".sort"'),
    ],
)
def test_a_setting_of_the_wrong_type_is_refused_with_its_fix(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_rubric(text)
