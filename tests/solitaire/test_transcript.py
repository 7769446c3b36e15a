"""The transcript is read as a game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.authoring import Comparison
from harness.solitaire import transcript_slips as slips
from harness.solitaire.transcript_findings import judge_transcript
from harness.solitaire.transcript_lines import tidy_lines
from harness.solitaire.transcript_replay import script_for
from tests.support.grading import lost
from tests.support.programs import REFERENCE, ROOT

GOLDEN = (ROOT / "fixtures/transcript.txt").read_text()
DASHES = "-" * 25 + "\n"
TURNS = GOLDEN.split(DASHES)
PARTS = {
    slips.GAME,
    slips.OPENING,
    slips.BOARDS,
    slips.MESSAGES,
    slips.SPACING,
    slips.STRAY,
    slips.ENDING,
}
FIRST_MOVE = "Moving [ AD ] from playing pile to foundation pile...\n"


def judged(printed, live_boards=61):
    """The findings of each part that failed."""
    runs = [[{"printed": text, "live boards": live_boards}] for text in (GOLDEN, printed)]
    comparison = Comparison((["startDeck.txt"],), *runs, None, None, ())
    findings = {part: judge_transcript(part, [comparison]) for part in PARTS}
    return {part: found for part, found in findings.items() if found}


def test_the_replay_of_the_samples_order_is_the_sample():
    assert script_for(GOLDEN, ()).lines == tidy_lines(GOLDEN)


@pytest.mark.parametrize(
    "printed", [GOLDEN.replace("\n", "  \r\n"), GOLDEN + "\n\n", GOLDEN.rstrip()]
)
def test_line_ends_and_trailing_space_are_free(printed):
    assert judged(printed) == {}


@pytest.mark.parametrize(
    ("printed", "part", "kind"),
    [
        (GOLDEN.replace("Klondike", "Klondyke"), "opening", "the title differs"),
        (GOLDEN.replace("deck: ", "deck:"), "opening", "the prompt differs"),
        (GOLDEN.replace(DASHES, DASHES[1:]), "spacing", "the dashed line differs"),
        (GOLDEN.replace(DASHES, ""), "spacing", "the dashed line is missing"),
        (GOLDEN.replace("...\n\n", "...\n"), "spacing", "a blank line is missing"),
        (GOLDEN.replace("Moving", "Moved"), "messages", 'the "Moving" message differs'),
        (GOLDEN.replace("Dealing three cards to playing pile...\n", ""), "messages", "is missing"),
        (GOLDEN.replace("Board:", "Tableau:"), "boards", "the board's heading differs"),
        (GOLDEN.replace("--,", "- -,"), "boards", "the line of foundations differs"),
        (GOLDEN.replace("Dealing", "| [ AD ] |\nDealing"), "stray", "the sample does not have"),
        (GOLDEN.replace("WINNER!\n", ""), "ending", "is missing"),
        (
            DASHES.join([*TURNS[:9], TURNS[8].partition("\n")[2], *TURNS[9:]]),
            "boards",
            "shown again",
        ),
        (DASHES.join([*TURNS[:9], FIRST_MOVE, *TURNS[10:]]), "boards", "a board is missing"),
        (DASHES.join([*TURNS[:40], *TURNS[41:]]), "game", "a move is missing"),
        (
            GOLDEN.replace(FIRST_MOVE, FIRST_MOVE + FIRST_MOVE.replace("AD", "KC")),
            "game",
            "rules do not allow",
        ),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_one_slip_costs_one_part(printed, part, kind):
    findings = judged(printed)
    assert list(findings) == [part]
    assert kind in findings[part][0].kind


def test_a_game_that_stops_early_also_loses_the_ending():
    findings = judged(DASHES.join(TURNS[:20]))
    assert set(findings) == {"game", "ending"}
    assert findings["game"][0].diff[0].startswith("@ move 20 of 60")


def test_printing_nothing_earns_nothing():
    assert set(judged("")) == set(PARTS)


def test_boards_that_no_table_printed_earn_nothing():
    assert set(judged(GOLDEN, live_boards=0)) == set(PARTS)


def test_a_repeated_slip_is_reported_once_with_its_count_place_and_spacing(grade):
    result = grade(REFERENCE.in_lib('"Moving", card', '"Moving ", card'))
    assert (lost(result), result.score) == ({"main.transcript"}, 99.5)
    (finding,) = result.criterion("main.transcript").findings
    assert "52 times" in finding.message
    assert finding.diff[0] == "@ move 9 of 60, at line 166 of your output"
    assert finding.diff[2].startswith("+ Moving··[·AD·]")
    assert (finding.file, finding.code[:15]) == ("riggedSolitaire.py", 'print("Moving "')


@pytest.mark.parametrize(
    ("then", "loses", "score"), [("", "main.transcript", 99.5), ("1 / 0", "rules.runs", 95)]
)
def test_boards_printed_on_import_cost_once(grade, then, loses, score):
    result = grade(
        REFERENCE.in_lib('if __name__ == "__main__":', f"testTable()\n{then}\nif False:")
    )
    assert (lost(result), result.score) == ({loses}, score)


def test_a_slip_in_another_legal_order_is_still_only_that_slip(grade):
    program = REFERENCE.in_main("range(COLUMN_COUNT)", "range(COLUMN_COUNT)[::-1]")
    assert grade(program.in_main('"-" * 25', '"=" * 25')).score == 99.5


@given(
    st.lists(
        st.tuples(st.integers(0, 1074), st.integers(0, 40), st.text(min_size=1, max_size=9)),
        min_size=1,
        max_size=4,
    )
)
def test_any_damaged_transcript_is_judged_briefly(edits):
    lines = GOLDEN.split("\n")
    for start, removed, text in edits:
        lines[start : start + removed] = [f"x{text}x"]
    findings = judged("\n".join(lines))
    assert findings
    assert all(len(found) <= 3 and len(found[0].diff) < 16 for found in findings.values())
