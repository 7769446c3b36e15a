import ast
import hashlib
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.cli.play import parse_deck, reference_game
from harness.model.messages import InputError
from harness.solitaire.game import CARDS, COLUMNS, DRAW, FOUNDATIONS, PILE
from harness.solitaire.inputs import ANY_MOVE, positions, prefer
from tests.support import oracle
from tests.support.grading import SHARED_COURSE, STARTER, solgrade
from tests.support.programs import CORRECT, PROVIDED, REFERENCE, ROOT, find_function

SAMPLE_SHA256 = "70613e1c3a964c6c14dff64bb9e539ce2e54beb185f3654732f61345c62b3d0f"
GOLDEN = (ROOT / "fixtures/transcript.txt").read_text()


def sha256(text):
    return hashlib.sha256(text.replace("\r", "").encode()).hexdigest()


def test_play_prints_the_course_sample():
    played = solgrade("play")
    assert (played.returncode, sha256(played.stdout)) == (0, SAMPLE_SHA256)
    assert sha256(GOLDEN) == SAMPLE_SHA256


@pytest.mark.skipif(not SHARED_COURSE.is_dir(), reason="the course's files are not here")
def test_play_on_the_course_deck_prints_the_course_sample():
    assert sha256(solgrade("play", "startDeck.txt", cwd=SHARED_COURSE).stdout) == SAMPLE_SHA256


def test_the_reference_runs_alone_with_plain_python(tmp_path):
    REFERENCE.write(tmp_path)
    (tmp_path / "startDeck.txt").write_text("\n".join(CARDS))
    options = {"cwd": tmp_path, "capture_output": True, "text": True, "check": True}
    game = subprocess.run([sys.executable, "assignment3.py"], input="startDeck.txt\n", **options)
    assert game.stdout == GOLDEN.replace("startDeck.txt\n", "")
    assert "Board:" in subprocess.run([sys.executable, "riggedSolitaire.py"], **options).stdout


@pytest.mark.parametrize("check", oracle.CHECKS)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_the_reference_agrees_with_plain_lists(check, seed):
    check(oracle.load(REFERENCE.lib), random.Random(seed))


@pytest.mark.parametrize("name", CORRECT)
def test_the_correct_samples_agree_with_plain_lists(name):
    for check in oracle.CHECKS:
        check(oracle.load(CORRECT[name].lib), random.Random(name))


def test_the_plain_lists_notice_a_fault():
    broken = REFERENCE.in_lib("self.__size -= 1", "pass")
    with pytest.raises(AssertionError):
        oracle.check_list(oracle.load(broken.lib), random.Random(1))


def test_the_starter_provides_what_the_reference_has():
    for member in (name for name in PROVIDED if "VALID" not in name):
        ours, theirs = (
            ast.dump(find_function(program.lib, member)) for program in (REFERENCE, STARTER)
        )
        assert ours == theirs


def deck(name):
    return (ROOT / f"fixtures/decks/{name}.txt").read_text().split()


def last_position(name, policy):
    return list(positions(deck(name), policy))[-1][0]


@pytest.mark.parametrize("place", [*COLUMNS, PILE])
def test_a_deck_leaves_its_last_card_in_each_place(place):
    name = "last_in_pile" if place == PILE else f"last_in_column_{place}"
    game = last_position(name, prefer(*ANY_MOVE, keeping=[place]))
    assert (sum(game.heights.values()), len(game.places[place])) == (51, 1)


@pytest.mark.parametrize("suit", FOUNDATIONS)
def test_a_deck_plays_each_whole_suit_from_the_pile(suit):
    assert last_position(f"pile_of_{FOUNDATIONS[suit]}", prefer(PILE, DRAW)).heights[suit] == 13


def test_a_deck_empties_the_columns_before_any_draw():
    game = last_position("columns_first", prefer(*COLUMNS))
    assert (len(game.deck), sum(game.heights.values())) == (24, 28)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").lower().encode(),
        lambda text: ("\n\n" + text.replace("\n", " \r\n\r\n\t")).encode(),
        lambda text: text.replace("T", "10").encode(),
        lambda text: ('"' + text.replace("\n", '",\n"') + '",').encode(),
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(save):
    assert parse_deck(save("\n".join(deck("shuffled"))), "deck") == deck("shuffled")


def test_any_valid_deck_plays_the_same_game(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes("\r\n\r\n".join(CARDS).replace("T", "10").encode("utf-8-sig"))
    assert reference_game("mine.txt", path.read_bytes()) == GOLDEN.replace("startDeck", "mine")


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        (["AD", "", "1X", *CARDS[1:]], 'line 3: "1X" is not a card'),
        ([*CARDS[:9], "as", *CARDS[9:]], "line 10: AS is already on line 2"),
        (CARDS[:-1], "line 51 with 51 of the 52 cards. Add KC"),
        ([], "0 of the 52"),
    ],
)
def test_a_bad_deck_is_refused_with_its_line(cards, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_deck("\n".join(cards).encode(), "deck")


@given(st.binary(max_size=300))
def test_any_bytes_as_a_deck_get_a_clear_error(data):
    with pytest.raises(InputError, match="line"):
        parse_deck(data, "deck")
