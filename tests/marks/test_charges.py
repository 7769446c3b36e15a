"""An aspect fails only where its own sentence is false, and one symptom costs once."""

import json
import subprocess
import sys

import pytest

from harness.batch.results import grade_all
from harness.grading.grader import Grader
from harness.model.result import Result, Status
from tests.support import oracle, sentences
from tests.support.grading import lost, text_of
from tests.support.programs import CORRECT, REFERENCE, SOLITAIRE
from tests.support.untidy import UNTIDY, behaviour_lost

SORT = "        card = self.__head\n        self.__head = None"
PUT_BACK = "        cards.append(card)\n        return False"
NAMES = {(aspect.criterion, aspect.title): aspect.name for aspect in SOLITAIRE.aspects}
SLIPS = {
    "two cards unsorted": (
        REFERENCE.in_lib(SORT, f"        if self.__size <= 2:\n            return\n{SORT}"),
        {"sort_tiny"},
    ),
    "a stale tail on two cards": (
        REFERENCE.in_lib(
            "            card = following\n",
            "            card = following\n"
            "        if self.__size == 2:\n            self.__tail = self.__head\n",
        ),
        {"sort_keeps_links"},
    ),
    "a refused card put back at the bottom": (
        REFERENCE.in_lib(PUT_BACK, PUT_BACK.replace("append", "add")),
        {"pile_refuses", "column_refuses"},
    ),
    "any card starts a foundation": (
        REFERENCE.in_lib("if foundation.isEmpty() and", "if False and"),
        {"pile_aces", "column_aces"},
    ),
    "a crash whenever a column's card fits": (
        CORRECT["second_list_sort_table_prints_everything"].in_lib(
            "card = source.getTail()", "pass"
        ),
        {"column_moves", "column_empties", "column_uncovers"},
    ),
    "the size is never lowered": (
        REFERENCE.in_lib("        self.__size -= 1\n", ""),
        {"pop_counts"},
    ),
    "a crash on the only card": (
        REFERENCE.in_lib(
            "if self.__tail is None:\n            self.__head = None", "if False:\n            pass"
        ),
        {"pop_only_card"},
    ),
    "a crash on an emptied column": (
        REFERENCE.in_lib("if column.getSize() > 0:", "if True:"),
        {"column_empties"},
    ),
    "a crash on the board's last line": (
        REFERENCE.in_lib("showTop(self.__playingPile))", "showTop(self.__playPile))"),
        {"display_frame", "display_pile"},
    ),
    "the wrong cards face up": (REFERENCE.in_lib("index == row", "index != row"), {"deal_faces"}),
    "True is never returned": (
        REFERENCE.in_lib("append(card)\n        return True", "append(card)"),
        {"push_first"},
    ),
    "a space is missing": (REFERENCE.in_lib('+ " |"', '+ "|"'), {"list_text"}),
    "a crash on an empty pile": (
        REFERENCE.in_lib(
            "showTop(self.__playingPile))",
            "self.__playingPile.getTail().getRank() and showTop(self.__playingPile))",
        ),
        {"display_frame"},
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.slow
def test_a_slip_fails_the_aspect_that_it_is_about(mark, slip):
    program, wanted = SLIPS[slip]
    criteria = mark(program).criteria
    parts = [
        (criterion.id, part)
        for criterion in criteria
        for part in criterion.aspects
        if part.score < part.max_score
    ]
    assert {NAMES[name, part.title] for name, part in parts} == wanted


def test_what_cannot_be_tried_is_not_called_false(grade):
    result = grade(REFERENCE.in_lib("for row in range(COLUMN_COUNT)", "for row in COLUMN_COUNT"))
    dealing = result.criterion("Table.dealGame")
    assert [aspect.status for aspect in dealing.aspects] == [
        Status.FAIL,
        Status.BLOCKED,
        Status.BLOCKED,
    ]
    assert dealing.score == 0 and "Checks that cannot be tried yet" in text_of(result)


def test_doing_nothing_earns_nothing(grade):
    sort = grade(REFERENCE.with_body("CardList.sort", "print(self.__size)")).criterion(
        "CardList.sort"
    )
    assert sort.score == 0 and Status.PASS in {aspect.status for aspect in sort.aspects}


def test_a_stand_in_returns_nothing_that_the_student_never_does(grade):
    program = REFERENCE.in_lib("range(CARDS_PER_DRAW)", "range(2)")
    program = program.in_main(
        "        table.drawThree()\n        showTable",
        "        if table.drawThree():\n            showTable",
    )
    assert lost(grade(program)) == {"Table.drawThree", "main.transcript"}


@pytest.mark.parametrize(
    "name", ["last_message", "raising_peak", "win_counter/column_forgets_count"]
)
@pytest.mark.slow
def test_state_of_the_students_own_is_judged_fairly(grade, name):
    program, labelled = UNTIDY[name]
    assert behaviour_lost(grade(program)) == labelled


def test_a_count_that_refusals_raise_is_blamed_on_the_move(grade):
    start = "    def columnToFoundation(self, fromIndex):\n"
    program = UNTIDY["win_counter"][0].in_lib(
        "        self.__cardsHome = self.__cardsHome + 1\n", ""
    )
    result = grade(program.in_lib(start, f"{start}        self.__cardsHome += 1\n"))
    assert behaviour_lost(result) == {"Table.columnToFoundation"}
    assert "`__cardsHome` does not match" in text_of(result)


def test_the_kit_names_one_of_two_that_wait_for_each_other(grader):
    program = REFERENCE.with_body("CardStack.isEmpty", "return self.__cards.getSize() < 2")
    program = program.in_lib("top is not None and not top", "not self.isEmpty() and not top")
    with Grader(grader.assignment.for_students()) as kit:
        result = kit.grade(program.submission())
    assert result.criterion("CardStack.push").waits_for == ("CardStack.isEmpty",)
    assert result.criterion("CardStack.isEmpty").waits_for == ()
    assert "Fix next: CardStack.isEmpty" in text_of(result)


def shown_by(finding, folder):
    code = "\n".join(finding.calls)
    run = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    return run.stdout + run.stderr


@pytest.mark.slow
def test_untidy_solutions_lose_what_their_labels_say_and_their_pastes_repeat(grader, tmp_path):
    uploads = (program.submission(name) for name, (program, _) in UNTIDY.items())
    pasted = 0
    for graded in grade_all(grader.assignment, uploads, 2):
        result = Result.from_dict(json.loads(graded.result_json))
        program, labelled = UNTIDY[graded.student_id]
        doubted = {
            criterion.id for criterion in result.criteria if criterion.status is Status.REVIEW
        }
        assert labelled - doubted <= behaviour_lost(result) <= labelled, graded.student_id
        folder = program.write(tmp_path / graded.student_id)
        for finding in (
            finding
            for criterion in result.criteria
            if criterion.aspects
            for finding in criterion.findings
        ):
            is_code = finding.calls and not finding.calls[0].startswith("#")
            if is_code and not finding.needs and "never ends" not in finding.message:
                pasted += 1
                printed = shown_by(finding, folder)
                wanted = finding.got.split(" [")[0].strip(". ").replace("an empty list", "")
                wanted = wanted.removeprefix("CardNode(card='").removesuffix("')").strip("'")
                ways = wanted, ", ".join(wanted.split(", ")[::-1])  # Either end may be the top.
                assert any(way in printed for way in ways), (graded.student_id, finding)
                assert " at 0x" not in printed
    assert pasted > 50


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs an interval timer")
def test_the_second_opinion_finds_no_false_sentence_in_a_correct_solution():
    library = oracle.load(CORRECT["swap_sort_tops_at_head_tabs"].lib)
    assert not [name for name in sentences.CHECKS if sentences.is_false(library, name, tries=6)]
