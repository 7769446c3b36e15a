"""A second opinion on each aspect's sentence, by random calls that share nothing with the cases.

`python -m tests.support.sentences ASPECT...` reads a riggedSolitaire.py from its input, and prints
the aspects whose sentences it cannot prove false. It is only for the project's own mutants.
"""

import contextlib
import io
import random
import signal
import sys
import tempfile
from pathlib import Path

from tests.support import oracle
from tests.support.oracle import DECK, PILE, RANKS, SUITS

TRIES, SECONDS = 150, 2
CHECKS = {}


class OffCourse(Exception):
    """Setting up went wrong, so this try says nothing of the sentence."""


def sentence(*names):
    def note(check):
        CHECKS.update((name, (check, name)) for name in names)
        return check

    return note


def cards_of(cards):
    nodes, node = [], cards.getHead()
    while node is not None and node not in nodes:
        nodes.append(node)
        node = node.getNext()
    return nodes


def names_of(cards):
    return [oracle.name_of(node) for node in cards_of(cards)]


def is_linked(cards):
    nodes = cards_of(cards)
    ends = cards.getTail() is (nodes[-1] if nodes else None)
    backs = [node.getPrevious() for node in nodes] == [None, *nodes][:-1]
    return ends and backs and not (nodes and nodes[-1].getNext())


def list_of(lib, names):
    cards = lib["CardList"]()
    for name in names:
        cards.append(oracle.node_of(lib, name))
    return cards


def some(rng, least, most=9, pool=DECK):
    picked = rng.sample(pool, rng.randint(least, min(most, len(pool))))
    return [rng.choice([name, name.lower()]) for name in picked]


@sentence(
    *(
        f"{way}_{part}"
        for way in ("lower", "higher")
        for part in ("by_rank", "by_suit", "when_equal")
    ),
    *("one_rank_lower", "other_ranks", "no_wrapping"),
)
def comparing(lib, rng, name):
    for first in rng.sample(DECK, 4):
        for second in DECK:
            gap = RANKS.index(second[0]) - RANKS.index(first[0])
            place = DECK.index(second) - DECK.index(first)
            kind = "by_rank" if gap else "by_suit" if place else "when_equal"
            kinds = [f"lower_{kind}", f"higher_{kind}"]
            kinds += [
                "one_rank_lower" if gap == 1 else "no_wrapping" if abs(gap) == 12 else "other_ranks"
            ]
            a, b = oracle.node_of(lib, first), oracle.node_of(lib, second)
            methods = (a.__lt__, place > 0), (a.__gt__, place < 0), (a.isPreviousRank, gap == 1)
            if name in kinds:
                method, right = methods[kinds.index(name)]
                assert method(b) is right


@sentence("pop_returns_tail", "pop_keeps_links", "pop_only_card", "pop_counts")
def popping(lib, rng, name):
    names = some(rng, *{"pop_only_card": (1, 1), "pop_counts": (1, 5)}.get(name, (2, 9)))
    cards = list_of(lib, names)
    tail, popped = cards.getTail(), cards.pop()
    if name == "pop_counts":
        assert cards.getSize() == len(names) - 1
    if name in ("pop_returns_tail", "pop_only_card"):
        assert popped is tail and oracle.name_of(popped) == names[-1]
    if name in ("pop_keeps_links", "pop_only_card"):
        assert names_of(cards) == names[:-1] and is_linked(cards)


@sentence(
    *(f"sort_{suffix}" for suffix in ("by_rank", "by_suit", "tiny", "equal_cards", "whole_deck"))
)
@sentence("sort_keeps_links")
def sorting(lib, rng, name):
    ranks = rng.sample(RANKS, 2)
    names = {
        "sort_by_rank": some(rng, 3, 13, [rank + rng.choice(SUITS) for rank in RANKS]),
        "sort_by_suit": some(rng, 3, 8, [card for card in DECK if card[0] in ranks]),
        "sort_tiny": some(rng, 0, 2),
        "sort_equal_cards": rng.choices(rng.sample(DECK, 2), k=rng.randint(3, 6)),
        "sort_whole_deck": some(rng, 52, 52),
    }.get(name, some(rng, 0))
    cards = list_of(lib, names)
    cards.sort()
    if name == "sort_keeps_links":
        assert is_linked(cards) and cards.getSize() == len(cards_of(cards))
        assert sorted(names_of(cards)) == sorted(names)
    else:
        assert [card.upper() for card in names_of(cards)] == sorted(
            map(str.upper, names), key=DECK.index
        )


@sentence("list_text", "list_text_face_down", "list_text_empty")
def showing(lib, rng, name):
    names = [] if name == "list_text_empty" else some(rng, 1)
    names = [card.upper() for card in names] if name == "list_text" else names
    cards = list_of(lib, names)
    text = str(cards)
    assert names_of(cards) == names
    if name == "list_text_face_down":
        assert text.replace(" ", "").count("[]") == sum(card.islower() for card in names)
    else:
        assert text == "| " + " ".join(map(oracle.shown, names)) + " |"


@sentence("push_first", "push_next", "push_refuses", "stack_pop", "stack_pop_only_card")
@sentence("peak", "is_empty", "stack_text", "stack_text_empty")
def stacking(lib, rng, name):
    heights = {"push_first": [0], "stack_text_empty": [0], "stack_pop_only_card": [1]}
    height = rng.choice(heights.get(name, range({"is_empty": 0, "stack_pop": 2}.get(name, 1), 13)))
    stack, held = lib["CardStack"](), [rank + rng.choice(SUITS) for rank in RANKS[:height]]
    for card in held:
        stack.push(oracle.node_of(lib, card))
    cards = stack._CardStack__cards
    if sorted(names_of(cards)) != sorted(held):
        raise OffCourse
    if name.startswith("push"):
        wrong = RANKS.replace(RANKS[height], "")
        rank = RANKS[height] if name == "push_next" else rng.choice(wrong + "A" * (not height))
        card, is_taken = rank + rng.choice(SUITS), name != "push_refuses"
        assert stack.push(oracle.node_of(lib, card)) is is_taken
        held += [card] * is_taken
        assert oracle.name_of(stack.peak()) == held[-1]
    elif name.startswith("stack_pop"):
        assert oracle.name_of(stack.pop()) == held.pop()
    elif name == "peak":
        assert oracle.name_of(stack.peak()) == oracle.name_of(stack.peak()) == held[-1]
    elif name == "is_empty":
        assert stack.isEmpty() is (not held)
    else:
        assert str(stack) in ([oracle.shown(held[-1])] if held else ["--", "- -", "- - ", "-- "])
    cards = stack._CardStack__cards  # It may be a new list.
    assert sorted(names_of(cards)) == sorted(held) and cards.getSize() == len(held)
    assert is_linked(cards)


def table_of(lib, deck):
    table = lib["Table"]()
    table.rigGame()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deck.txt").write_text("\n".join(deck))
        table.populateDeck(f"{folder}/deck.txt")
    return table


def lists_of(table):
    homes = (
        getattr(table, f"_Table__{suit}") for suit in ("diamonds", "spades", "hearts", "clubs")
    )
    piles = [*table._Table__columns, table._Table__playingPile]
    return [*piles, *(home._CardStack__cards for home in homes), table._Table__deck]


def differences(table, places, heights, deck):
    """Whether cards, faces or links are not the model's. A pile may have its top at either end."""
    homes = [[rank + suit for rank in RANKS[: heights[suit]]] for suit in SUITS]
    columns = [[*map(str.lower, column[:-1]), *column[-1:]] for column in places[:PILE]]
    wanted = [*columns, places[PILE], *homes, [card.lower() for card in deck[::-1]]]
    found = set()
    for cards, right in zip(lists_of(table), wanted, strict=True):
        names = names_of(cards)
        plain, upper = [card.upper() for card in names], [card.upper() for card in right]
        if not is_linked(cards) or cards.getSize() != len(names):
            found.add("links")
        if upper not in (plain, plain[::-1]):
            found.add("cards")
        if right not in (names, names[::-1]):
            found.add("faces")
    return found


@sentence("rigging")
def rigging(lib, rng, name):
    table = table_of(lib, rng.sample(DECK, 52))
    table.rigGame()
    assert names_of(table._Table__deck) == [card.lower() for card in DECK]
    oracle.check_table(lib, rng)


@sentence("deal_pattern", "deal_faces", "deal_rest")
def dealing(lib, rng, name):
    deck = rng.sample(DECK, 52)
    table = table_of(lib, deck)
    table.dealGame()
    places, heights = oracle.deal(deck), dict.fromkeys(SUITS, 0)
    found = differences(table, places, heights, deck)
    # Which end of a column is its last shows only on the board.
    shown = [line.split("[")[1:] for line in oracle.board(table).split("\n") if "|" in line]
    *columns, _, _, _, _, _, rest = map(names_of, lists_of(table))
    if name == "deal_pattern":
        assert "cards" not in found
        assert found or oracle.board(table) == oracle.model_board(places, heights)
    elif name == "deal_faces":
        ups = [[card.isupper() for card in column] for column in columns if column]
        assert all(sum(up) == 1 for up in ups) and found != {"faces"}
        assert all(column[-1].strip(" ]|") for column in shown if column)
    else:
        every = {card.upper() for cards in lists_of(table) for card in names_of(cards)}
        assert "links" not in found and len(every) == 52 and all(map(str.islower, rest))
        if not found:
            oracle.check_table(lib, rng)


@sentence("draw_order", "draw_faces", "not_won", "won")
@sentence(
    *(
        f"{place}_{behaviour}"
        for place in ("pile", "column")
        for behaviour in ("moves", "empties", "refuses", "aces")
    )
)
@sentence(
    "column_uncovers", *(f"display_{part}" for part in ("frame", "foundations", "columns", "pile"))
)
def playing(lib, rng, name):
    deck = rng.choice([oracle.winnable_deck(rng), DECK[::-1]])
    table, is_rigged = table_of(lib, deck), deck == DECK[::-1]
    table.dealGame()
    places, heights = oracle.deal(deck), dict.fromkeys("CHSD", 0)
    # A move that goes wrong ends the try, so some tries leave out moves that are beside the point.
    skipped = rng.choice([(), (False,), (False, *rng.sample(SUITS, 1))])
    for _ in range(900):
        if differences(table, places, heights, deck):
            raise OffCourse
        look(table, places, heights, name)
        index = rng.randrange(9)
        if index > PILE and deck and (is_rigged or rng.random() < 0.3):
            with judged(name.startswith("draw")):
                table.drawThree()
            places[PILE] += [deck.pop(0) for _ in range(3)]
            found = differences(table, places, heights, deck)
            top = oracle.shown(places[PILE][-1])
            assert name != "draw_order" or (
                found <= {"faces"} and (found or top in oracle.board(table))
            )
            assert name != "draw_faces" or "faces" not in found or not _has_a_wrong_face(table)
        elif index <= PILE and not is_skipped(places[index], heights, skipped, name):
            move(table, places, heights, deck, index, name)


def is_skipped(cards, heights, skipped, name):
    """`skipped` has False for moves that are refused, and any suit that is not to be moved."""
    if not cards:
        return False
    rank, suit = cards[-1]
    if RANKS.index(rank) == heights[suit]:
        return suit in skipped or (bool(skipped) and name.endswith("aces"))
    return False in skipped and not name.endswith(("refuses", "aces"))


def _has_a_wrong_face(table):
    *columns, pile, d, s, h, c, deck = map(names_of, lists_of(table))
    up = [card for cards in (pile, d, s, h, c) for card in cards]
    counts = [sum(map(str.isupper, column)) for column in columns if column]
    return any(map(str.islower, up)) or any(map(str.isupper, deck)) or set(counts) - {1}


@contextlib.contextmanager
def judged(is_its_call):
    try:
        yield
    except Exception:
        if is_its_call:
            raise


def move(table, places, heights, deck, index, name):
    place, cards = "pile" if index == PILE else "column", places[index]
    call = table.playPileToFoundation if index == PILE else lambda: table.columnToFoundation(index)
    if not cards:
        with contextlib.suppress(Exception):
            is_claimed = call() is True
            if is_claimed and name == f"{place}_empties":
                raise SystemExit
        return
    rank, suit = cards[-1]
    fits = RANKS.index(rank) == heights[suit]
    aspects = [("empties" if len(cards) == 1 else "moves"), "uncovers"] if fits else ["refuses"]
    aspects += ["aces"] * (not fits and not heights[suit])
    aspect = name.removeprefix(f"{place}_")
    moved = None
    with judged(aspect in aspects):
        moved = call()
    heights[suit] += fits
    del cards[len(cards) - fits :]
    found = differences(table, places, heights, deck)
    if aspect == "aces" and aspect in aspects:
        assert not names_of(lists_of(table)[PILE + 1 + SUITS.index(suit)])
    elif aspect == "uncovers":
        assert found != {"faces"} and not (found and _has_a_wrong_face(table))
        assert found or oracle.board(table) == oracle.model_board(places, heights)
    elif aspect in aspects:
        assert moved is fits and found <= ({"faces"} if fits and index != PILE else set())


def look(table, places, heights, name):
    is_won = sum(heights.values()) == 52
    if name == ("won" if is_won else "not_won") or name.endswith("_moves"):
        before = list(map(names_of, lists_of(table)))
        assert table.gameWon() is is_won and before == list(map(names_of, lists_of(table)))
    if name.startswith("display"):
        got, right = (
            oracle.board(table).split("\n"),
            oracle.model_board(places, heights).split("\n"),
        )
        part = {"foundations": right[1:2], "columns": right[4:11], "pile": right[-1:]}
        if name == "display_frame":
            assert len(got) == len(right) and all(got[n] == right[n] for n in (0, 2, 3, 11, 12))
        else:
            wanted = part[name.removeprefix("display_")]
            assert any(got[n : n + len(wanted)] == wanted for n in range(len(got)))
            assert name != "display_pile" or got[-1:] == wanted
            assert name != "display_columns" or sum("|" in line for line in got) == 7


def is_false(lib, name, tries=TRIES):
    def never_ends(*_):
        raise TimeoutError

    check, _ = CHECKS[name]
    is_long = check in (playing, rigging, dealing)
    signal.signal(signal.SIGVTALRM, never_ends)
    for seed in range(tries // (3 if is_long else 1)):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS / (1 if is_long else 10))
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                check(lib, random.Random(seed), name)
        except OffCourse:
            continue
        except (Exception, SystemExit):
            return True
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return False


if __name__ == "__main__":
    library = oracle.load(sys.stdin.read())
    print(*(name for name in sys.argv[1:] if not is_false(library, name)))
