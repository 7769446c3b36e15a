"""What a beginner reads at midnight."""

import subprocess
import sys

import pytest

from tests.support.grading import STALE_HEAD, STARTER, WRONG_LT, text_of
from tests.support.programs import REFERENCE

REFUSAL = "        cards.append(card)\n        return False"
MISTAKES = {
    "rank characters are compared": (WRONG_LT, "CardNode.__lt__"),
    "the suit does not break a tie": (
        REFERENCE.with_body(
            "CardNode.__gt__", "return sortingKey(self)[0] > sortingKey(anotherCardNode)[0]"
        ),
        "CardNode.__gt__",
    ),
    "ranks wrap from king to ace": (
        REFERENCE.in_lib("ownPlace + 1 ==", "(ownPlace + 1) % 13 =="),
        "CardNode.isPreviousRank",
    ),
    "the head is stale": (STALE_HEAD, "CardList.pop"),
    "a removed node is still linked": (
        REFERENCE.in_lib("self.__tail.setNext(None)", "pass"),
        "CardList.pop",
    ),
    "the size is wrong": (
        REFERENCE.in_lib("card = following", "card = following\n        self.__size += 1"),
        "CardList.sort",
    ),
    "the tail is stale": (
        REFERENCE.in_lib("card = following", "card = following\n        self.__tail = self.__head"),
        "CardList.sort",
    ),
    "a previous link is stale": (
        REFERENCE.in_lib("    higher.setPrevious(card)\n", ""),
        "CardList.sort",
    ),
    "None instead of False": (
        REFERENCE.in_lib("(card):\n            return False", "(card):\n            return"),
        "CardStack.push",
    ),
    "prints instead of returning": (
        REFERENCE.with_body("CardStack.isEmpty", "print(not self.peak())"),
        "CardStack.isEmpty",
    ),
    "a method is named but not called": (
        REFERENCE.with_body("CardStack.peak", "return self.__cards.getTail"),
        "CardStack.peak",
    ),
    "a refused card is lost": (
        REFERENCE.in_lib(REFUSAL, "        return False"),
        "Table.playPileToFoundation",
    ),
    "any card starts a foundation": (
        REFERENCE.in_lib("foundation.isEmpty() and", "False and"),
        "Table.columnToFoundation",
    ),
    "the uncovered card stays face down": (
        REFERENCE.in_lib("column.getTail().turnOver()", "pass"),
        "Table.columnToFoundation",
    ),
    "misprints the headings": (REFERENCE.in_lib("Board:", "Board"), "Table.displayTable"),
    "None is used as a value": (REFERENCE.in_lib("top is None or ", ""), "Table.gameWon"),
}


def pasted(program, calls, folder):
    command = [sys.executable, "-S", "-B", "-i"]
    run = subprocess.run(
        command,
        input="\n".join(calls) + "\n",
        capture_output=True,
        text=True,
        cwd=program.write(folder),
    )
    return run.stdout, "Error" in run.stderr


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.slow
def test_a_common_mistake_is_named_and_its_calls_show_it_when_pasted(grade, tmp_path, mistake):
    program, criterion = MISTAKES[mistake]
    result = grade(program)
    finding = result.criterion(criterion).findings[0]
    assert finding.kind == mistake
    assert finding.code == program.lib.split("\n")[finding.line - 1].strip()
    right = pasted(REFERENCE, finding.calls, tmp_path / "right")
    assert not right[1]
    assert pasted(program, finding.calls, tmp_path / "wrong") != right
    assert max(map(len, text_of(result).split("\n"))) <= 80


def test_a_broken_link_is_drawn(grade):
    finding = grade(MISTAKES["a previous link is stale"][0]).criterion("CardList.sort").findings[0]
    assert finding.picture == (
        "head -> AC <=> TS <!> 9H <=> KD -> None",
        "                  ^^^ 9H's previous is AC, not TS",
    )


def test_a_stale_head_is_marked_at_the_head(grade):
    finding = grade(STALE_HEAD).criterion("CardList.pop").findings[0]
    assert finding.picture == ("head -!> 7H", "     ^^^ the head is 7H, not None")


def test_feedback_opens_with_the_mark_and_the_first_thing_to_fix(grade):
    lines = text_of(grade(STALE_HEAD.in_lib("Board:", "Board"))).split("\n")
    assert lines[0] == "Title: 98 out of 100"
    assert lines[1].startswith("Fix next: CardList.pop (riggedSolitaire.py, line ")
    assert lines[-6] == "Before you upload"


def test_unwritten_methods_are_a_short_list(grade):
    text = text_of(grade(STARTER))
    assert "Write next: CardNode.__lt__" in text and "TO DO" in text
    assert "FAIL" not in text and text.count("\n") < 30


def test_a_students_text_cannot_drive_the_terminal(grade):
    program = REFERENCE.with_body("CardStack.peak", "raise ValueError('\\x1b[2J\\u202e[bold]')")
    text = text_of(grade(program))
    assert "ValueError: \\x1b[2J\\u202e[bold]" in text
    assert "\x1b" not in text


def test_a_loop_that_never_turns_is_not_pasted(mark):
    calls = mark(STALE_HEAD).criterion("CardList.pop").findings[0].calls
    assert "cards.pop()" in calls and not any(line.startswith("for _") for line in calls)
