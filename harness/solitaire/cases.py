"""What is tried on Rigged Solitaire. A card in small letters, such as "7h", is face down."""

import contextlib
import io
from functools import partial
from typing import Any

from riggedSolitaire import CardList, CardNode, CardStack, Table

from harness.authoring import case, given, look, raises, unchanged

from . import inputs, views
from . import transcript_slips as slips
from .game import DEAL, DRAW, DRAW_COUNT, DRAW_SIZE, PILE, RANKS, START_DECK, SUITS
from .play_findings import END, WIN, judge_loading, judge_persistence, judge_play
from .transcript_findings import judge_transcript
from .watched_run import FOLDER, watch


def card(name: str) -> Any:
    return CardNode(name[0], name[1], name.isupper())


def card_list(names: str) -> Any:
    cards = CardList()
    for name in names.split():
        cards.append(CardNode(name[0], name[1], name.isupper()))
    return cards


def stack_of(names: str) -> Any:
    stack = CardStack()
    for name in names.split():
        stack.push(card(name))
    return stack


def table_from(deck: str) -> Any:
    table = Table()
    table.populateDeck(deck)
    return table


def play(table: Any, moves: str) -> None:
    for move in moves:
        if move == "D":
            table.dealGame()
        elif move == "d":
            table.drawThree()
        elif move == "p":
            table.playPileToFoundation()
        else:
            table.columnToFoundation(int(move))


def cards_drawn() -> Any:
    table = table_from(START_DECK)
    play(table, DRAW)
    return table._Table__playingPile.getSize()


assert "".join(CardNode.VALID_SUITS) == SUITS, "game.py's SUITS is not the model answer's order"
assert "".join(CardNode.VALID_RANKS) == RANKS, "game.py's RANKS is not the model answer's order"
assert cards_drawn() == DRAW_SIZE, "game.py's DRAW_SIZE is not what the model answer draws"


def claims_to_move(move: Any, *arguments: Any) -> bool:
    # With no card to move, anything but True is allowed (ruling 1).
    try:
        return move(*arguments) is True
    except (Exception, SystemExit):
        return False


def answer_and_output(method: Any, *arguments: Any) -> tuple[Any, str]:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        return method(*arguments), output.getvalue()


def output_of(method: Any, *arguments: Any) -> str:
    return answer_and_output(method, *arguments)[1]


# What the starter provides. Starters differ in their wording, so only behaviour is judged.


@case("CardNode.VALID_SUITS", each=["VALID_SUITS"])
@case("CardNode.VALID_RANKS", each=["VALID_RANKS"])
def constant(name: str) -> None:
    look(list(getattr(CardNode, name)))


@case("CardNode.__init__")
def new_card() -> None:
    seven = CardNode("7", "H")
    look([seven, seven._CardNode__next, seven._CardNode__previous, seven._CardNode__faceUp])
    look(answer_and_output(CardNode, "t", "s", False))
    for bad in [("X", "H"), ("7", "X"), ("7", "H", "yes")]:
        with raises(AssertionError):
            CardNode(*bad)


@case("CardNode.getRank", each=["getRank"])
@case("CardNode.getSuit", each=["getSuit"])
@case("CardNode.isFaceUp", each=["isFaceUp"])
@case("CardNode.__str__", each=["__str__"])
@case("CardNode.getNext", each=["getNext"])
@case("CardNode.getPrevious", each=["getPrevious"])
def card_getter(name: str) -> None:
    linked = card("ts")
    linked._CardNode__next, linked._CardNode__previous = card("2C"), card("3D")
    for node in [card("7H"), linked]:
        with unchanged(node):
            look(answer_and_output(getattr(node, name)))


@case("CardNode.turnOver", each=["7H", "7h"])
def turning(name: str) -> None:
    turned = card(name)
    look(output_of(turned.turnOver))
    look(turned)


@case("CardNode.setNext", each=["setNext"])
@case("CardNode.setPrevious", each=["setPrevious"])
def linking(name: str) -> None:
    seven = card("7H")
    for other in [card("2C"), None]:
        look(output_of(getattr(seven, name), other))
        look([seven._CardNode__previous, seven, seven._CardNode__next])
    with raises(AssertionError):
        getattr(seven, name)("2C")


@case("CardList.__init__")
def new_list() -> None:
    look(CardList())
    look(output_of(CardList))


@case("CardStack.__init__")
def new_stack() -> None:
    look(CardStack())
    look(output_of(CardStack))
    look(CardStack()._CardStack__cards)


@case("Table.__init__")
def new_table() -> None:
    table = Table()
    look(table)
    look(output_of(Table))
    look([table._Table__deck, table._Table__playingPile, *table._Table__columns])
    look([table._Table__clubs, table._Table__hearts, table._Table__spades, table._Table__diamonds])


@case("CardList.getHead", each=["getHead"])
@case("CardList.getTail", each=["getTail"])
@case("CardList.getSize", each=["getSize"])
def list_getter(name: str) -> None:
    for cards in [card_list(""), card_list("7H 2c KD")]:
        with unchanged(cards):
            look(answer_and_output(getattr(cards, name)))


@case("CardList.add", each=["add"])
@case("CardList.append", each=["append"])
def adding(name: str) -> None:
    cards = CardList()
    for added in [card("7H"), card("2c"), card("KD")]:
        added._CardNode__next, added._CardNode__previous = card("3D"), card("4D")
        look(output_of(getattr(cards, name), added))
        look(cards)


@case("Table.populateDeck", each=["shuffled.txt", "lower_case.txt", "crlf.txt"])
def populating(deck: str) -> None:
    table = Table()
    look(output_of(table.populateDeck, deck))
    look(table)
    with raises(OSError):
        Table().populateDeck("noSuchFile.txt")


# What students write.

OTHER_RANKS = [gap for gap in range(1 - len(RANKS), len(RANKS)) if gap]
WRAPPING = [1 - len(RANKS), len(RANKS) - 1]


@case("CardNode.__lt__", weight=2, each=inputs.pairs(OTHER_RANKS))
def lower_by_rank(pairs: list[str]) -> None:
    """Cards of different ranks give True or False by rank, and are left unchanged."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__lt__(second))
    look(first)
    look(second)


@case("CardNode.__lt__", each=inputs.pairs([0], same_suit=False))
def lower_by_suit(pairs: list[str]) -> None:
    """Cards of one rank give True or False by suit: D, S, H, C."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__lt__(second))


@case("CardNode.__lt__", each=inputs.pairs([0], same_suit=True))
def lower_when_equal(pairs: list[str]) -> None:
    """An equal card gives False."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__lt__(second))


@case("CardNode.__gt__", weight=2, each=inputs.pairs(OTHER_RANKS))
def higher_by_rank(pairs: list[str]) -> None:
    """Cards of different ranks give True or False by rank, and are left unchanged."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__gt__(second))
    look(first)
    look(second)


@case("CardNode.__gt__", each=inputs.pairs([0], same_suit=False))
def higher_by_suit(pairs: list[str]) -> None:
    """Cards of one rank give True or False by suit: D, S, H, C."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__gt__(second))


@case("CardNode.__gt__", each=inputs.pairs([0], same_suit=True))
def higher_when_equal(pairs: list[str]) -> None:
    """An equal card gives False."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.__gt__(second))


@case("CardNode.isPreviousRank", each=inputs.pairs([1]))
def one_rank_lower(pairs: list[str]) -> None:
    """One rank lower gives True whatever the suits, and neither card changes."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.isPreviousRank(second))
    look(first)
    look(second)


@case("CardNode.isPreviousRank", each=inputs.pairs([0, *(set(OTHER_RANKS) - {1, *WRAPPING})]))
def other_ranks(pairs: list[str]) -> None:
    """Any other rank gives False."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.isPreviousRank(second))


@case("CardNode.isPreviousRank", each=inputs.pairs(WRAPPING))
def no_wrapping(pairs: list[str]) -> None:
    """A king and an ace give False either way round."""
    for pair in pairs:
        first, second = card(pair[:2]), card(pair[3:])
        look(first.isPreviousRank(second))


# As `populateDeck` leaves it, so that what rigGame and main ask of a list is asked here too.
WHOLE_DECK = " ".join(reversed(inputs.deck("shuffled"))).lower()
POPS = [("7H 2C", 1), ("7H KC 2d", 2), ("as 5c th 3d 8s", 4), (WHOLE_DECK, 51)]


@case("CardList.pop", each=[names for names, _ in POPS])
def pop_returns_tail(names: str) -> None:
    """It returns the tail node of a longer list, with its face as it was."""
    cards = card_list(names)
    last = cards.getTail()
    popped = cards.pop()
    look(popped)
    look(popped is last)


@case("CardList.pop", weight=2, each=POPS, view=views.ignoring_size)
def pop_keeps_links(names: str, count: int) -> None:
    """A longer list loses just its tail each time, and the rest stays linked."""
    cards = card_list(names)
    for _ in range(count):
        cards.pop()
        look(cards)
    cards.append(card("QH"))
    cards.pop()
    look(cards)


@case("CardList.pop", each=[("7H", 1), ("kd", 1), ("7H 2C", 2)], view=views.ignoring_size)
def pop_only_card(names: str, count: int) -> None:
    """The only card is returned, and leaves no head and no tail."""
    cards = card_list(names)
    for _ in range(count - 1):
        cards.pop()
    given(cards)
    look(cards.pop())
    look(cards)
    cards.append(card("3C"))
    look(cards.pop())
    look(cards)


@case("CardList.pop", each=[*POPS, ("7H", 1)])
def pop_counts(names: str, count: int) -> None:
    """The size goes down by one."""
    cards = card_list(names)
    for _ in range(count):
        given(cards)
        cards.pop()
        look(cards.getSize())


BY_RANK = [*inputs.orders("2C 5H 9D"), *inputs.orders("AC 9H TS KD")]
BY_RANK += ["qd 3H ac JS 7h", "kd qs jh tc 9d 8s 7h 6c", "6D KS 2H 9C AD JS 4H QC 8D 3S TH 5C 7D"]
BY_SUIT = [*inputs.orders("7D 7S 7H"), "7C 7H 7D", "QC 4H QD 4C 4S QH 4D QS"]
TINY = ["2H 5H", "5H 2H", "8s 3D", "7H", "kd", ""]


@case("CardList.sort", weight=2, each=BY_RANK, view=views.order_only)
def sort_by_rank(names: str) -> None:
    """Three or more cards of different ranks all end up in order, from head to tail."""
    cards = card_list(names)
    cards.sort()
    look(cards)


@case("CardList.sort", weight=2, each=BY_SUIT, view=views.order_only)
def sort_by_suit(names: str) -> None:
    """Three or more cards that share ranks all end up in order, by suit within a rank."""
    cards = card_list(names)
    cards.sort()
    look(cards)


@case("CardList.sort", each=TINY, view=views.order_only)
def sort_tiny(names: str) -> None:
    """Lists of two cards, one or none end up in order."""
    cards = card_list(names)
    cards.sort()
    look(cards)


@case("CardList.sort", each=["7H 2C 7H", "2C 7H 2C 7H", "7H 7H 7H"], view=views.order_only)
def sort_equal_cards(names: str) -> None:
    """Equal cards all end up in order, also when a list is sorted again."""
    cards = card_list(names)
    cards.sort()
    look(cards)
    cards.append(card("2C"))
    cards.sort()
    look(cards)


@case("CardList.sort", each=[WHOLE_DECK], view=views.order_only)
def sort_whole_deck(names: str) -> None:
    """A whole deck ends up in order."""
    cards = card_list(names)
    cards.sort()
    look(cards)


@case(
    "CardList.sort",
    weight=2,
    each=["2C 5H 9D", *TINY, *BY_RANK, "7H 2C 7H", *BY_SUIT, WHOLE_DECK],
    view=views.links_only,
)
def sort_keeps_links(names: str) -> None:
    """Afterwards the tail, the size and the links agree, and each card has its face."""
    cards = card_list(names)
    cards.sort()
    look(cards)


@case("CardList.__str__", each=["7H", "7H 2C", "KS AD TH", " ".join(inputs.deck("sorted"))])
def list_text(names: str) -> None:
    """Cards are shown head first, one space apart and between bars, and are left unchanged."""
    cards = card_list(names)
    with unchanged(cards):
        look(str(cards))
    look(str(cards))
    cards.append(card("2D"))
    look(str(cards))


@case("CardList.__str__", each=["7h", "7h 2C", "2c 3d 4s 5h 6c 7d 8S"], view=views.hidden_cards)
def list_text_face_down(names: str) -> None:
    """Each face-down card is shown as a blank, and stays face down."""
    cards = card_list(names)
    with unchanged(cards):
        look(str(cards))
    look(str(cards))


@case("CardList.__str__", each=[""])
def list_text_empty(names: str) -> None:
    """An empty list is two spaces between bars."""
    cards = card_list(names)
    with unchanged(cards):
        look(str(cards))
    look(str(cards))


WHOLE_SUIT = " ".join(rank + "S" for rank in RANKS)
MIXED_SUITS = " ".join(rank + SUITS[index % 3] for index, rank in enumerate(RANKS))
STACKS = ["AH", "AH 2H", "9C TD JS", "KD", WHOLE_SUIT]
REFUSALS = [("AH", "3H AC AH KH"), ("AH 2H", "2C 4H AD"), ("AS 2S 3S", "2S 3C 5S TS")]
REFUSALS += [(WHOLE_SUIT, "AS KC QS 2S")]


@case("CardStack.push", each=[["AH"], ["7C"], ["KD"]])
def push_first(names: list[str]) -> None:
    """An empty stack takes any card, and gives True."""
    stack = CardStack()
    for name in names:
        look(stack.push(card(name)))
        look(stack)


RUNS = ["AH 2H", "AC 2C 3C", "AD 2S", WHOLE_SUIT, MIXED_SUITS]


@case("CardStack.push", each=[(names[:2], names.split()[1:]) for names in RUNS])
def push_next(first: str, names: list[str]) -> None:
    """The next rank is taken whatever its suit, and gives True."""
    stack = stack_of(first)
    given(stack)
    for name in names:
        look(stack.push(card(name)))
        look(stack)


@case("CardStack.push", weight=2, each=[(held, offered.split()) for held, offered in REFUSALS])
def push_refuses(held: str, offered: list[str]) -> None:
    """Any other card gives False, and the stack is unchanged."""
    stack = stack_of(held)
    for name in offered:
        with unchanged(stack):
            look(stack.push(card(name)))


@case("CardStack.pop", each=[("AH 2H", 1, "2C"), ("9C TD JS", 2, "TH"), (WHOLE_SUIT, 3, "JD")])
def stack_pop(names: str, count: int, refill: str) -> None:
    """The top node of a taller stack is removed and returned."""
    stack = stack_of(names)
    for _ in range(count):
        look(stack.pop())
        look(stack)
    look(stack.push(card(refill)))
    look(stack.pop())
    look(stack)


@case("CardStack.pop", each=[("AH", 0, "2C"), ("7H 8H", 1, "2C")])
def stack_pop_only_card(names: str, earlier: int, refill: str) -> None:
    """The only card is returned, and leaves an empty stack."""
    stack = stack_of(names)
    for _ in range(earlier):
        stack.pop()
    given(stack)
    look(stack.pop())
    look(stack)
    look(stack.push(card(refill)))
    look(stack.pop())
    look(stack)


@case("CardStack.peak", each=STACKS)
def peak(names: str) -> None:
    """The top node is returned, and stays on the stack."""
    stack = stack_of(names)
    with unchanged(stack):
        look(stack.peak())
    # Asked again after a push, so that no stored answer passes.
    stack.push(card("2D"))
    look(stack.peak())
    look(stack.peak() is stack.peak())


@case("CardStack.isEmpty", each=["", *STACKS])
def is_empty(names: str) -> None:
    """It is True only with no cards."""
    stack = stack_of(names)
    with unchanged(stack):
        look(stack.isEmpty())
    # Asked again after a push, so that no stored answer passes.
    stack.push(card("2D"))
    look(stack.isEmpty())


@case("CardStack.__str__", view=views.empty_pile)
def stack_text_empty() -> None:
    """An empty stack is two dashes."""
    stack = CardStack()
    with unchanged(stack):
        look(str(stack))


@case("CardStack.__str__", each=STACKS)
def stack_text(names: str) -> None:
    """A stack that has cards is shown as its top card, and is left unchanged."""
    stack = stack_of(names)
    with unchanged(stack):
        look(str(stack))
    # Asked again after a push, so that no stored answer passes.
    stack.push(card("2D"))
    look(str(stack))


@case("Table.rigGame")
def rigging() -> None:
    """The deck is sorted with KC on top, and the table is ready for a game."""
    table = table_from("shuffled.txt")
    table.rigGame()
    look(table)


DECKS = ["reversed.txt", "sorted.txt", "shuffled.txt"]


@case("Table.dealGame", weight=3, each=DECKS, view=views.order_only)
def deal_pattern(deck: str) -> None:
    """Cards are dealt from the top, row by row, and the rest stay in the deck."""
    table = table_from(deck)
    table.dealGame()
    look(table)


@case("Table.dealGame", weight=2, each=DECKS, view=views.column_faces)
def deal_faces(deck: str) -> None:
    """Only each column's last card is face up."""
    table = table_from(deck)
    table.dealGame()
    look(table)


@case("Table.dealGame", each=DECKS, view=views.soundness)
def deal_rest(deck: str) -> None:
    """No card is lost, the deck stays face down, and all links and records agree."""
    table = table_from(deck)
    table.dealGame()
    look(table)


DRAWS = [(deck, list(range(DRAW_COUNT))) for deck in DECKS[::2]]


@case("Table.drawThree", weight=2, each=DRAWS, view=views.ignoring_faces)
def draw_order(deck: str, draws: list[int]) -> None:
    """The right number of cards move, one by one, from the deck to the pile."""
    table = table_from(deck)
    table.dealGame()
    for _ in draws:
        table.drawThree()
        look(table)


@case("Table.drawThree", each=DRAWS, view=views.every_face)
def draw_faces(deck: str, draws: list[int]) -> None:
    """Drawn cards turn face up, and no other card turns."""
    table = table_from(deck)
    table.dealGame()
    for _ in draws:
        table.drawThree()
        look(table)


PILE_GAMES, COLUMN_GAMES = inputs.pile_games(), inputs.column_games()


@case("Table.playPileToFoundation", weight=2, each=PILE_GAMES["moved"])
def pile_moves(deck: str, turns: list[Any]) -> None:
    """The top card goes to its suit's foundation when next, gives True, and is counted there."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        look(table.playPileToFoundation())
        look(table)


@case("Table.playPileToFoundation", each=PILE_GAMES["emptied"])
def pile_empties(deck: str, turns: list[Any]) -> None:
    """The last card moves too and gives True, and an empty pile never gives True."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        given(table)
        look(table.playPileToFoundation())
        look(table)
    if not turns:
        table.dealGame()
    look(claims_to_move(table.playPileToFoundation))


@case(
    "Table.playPileToFoundation",
    each=[*PILE_GAMES["not aces"], *PILE_GAMES["refused"]],
    view=views.unless_started_wrongly,
)
def pile_refuses(deck: str, turns: list[Any]) -> None:
    """A card that is not next in its suit gives False, and changes nothing."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        with unchanged(table):
            moved = table.playPileToFoundation()
        look(moved)


@case("Table.playPileToFoundation", each=PILE_GAMES["not aces"], view=views.foundation_starts)
def pile_aces(deck: str, turns: list[Any]) -> None:
    """Only an ace starts a foundation."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        given(table)
        table.playPileToFoundation()
        look(table)


@case("Table.columnToFoundation", weight=2, each=COLUMN_GAMES["moved"], view=views.ignoring_faces)
def column_moves(deck: str, turns: list[Any]) -> None:
    """The last card goes to its suit's foundation when next, gives True, and is counted there."""
    table = table_from(deck)
    for moves, column in turns:
        play(table, moves)
        look(table.columnToFoundation(column))
        look(table)


@case("Table.columnToFoundation", each=COLUMN_GAMES["emptied"], view=views.ignoring_faces)
def column_empties(deck: str, turns: list[Any]) -> None:
    """A column's only card moves too and gives True, and an empty column never gives True."""
    table = table_from(deck)
    for moves, column in turns:
        play(table, moves)
        given(table)
        look(table.columnToFoundation(column))
        look(table)
    look(claims_to_move(table.columnToFoundation, turns[-1][1]))


@case(
    "Table.columnToFoundation",
    each=[*COLUMN_GAMES["moved"], *COLUMN_GAMES["emptied"]],
    view=views.every_face,
)
def column_uncovers(deck: str, turns: list[Any]) -> None:
    """The card that it uncovers turns face up, and no other card turns."""
    table = table_from(deck)
    for moves, column in turns:
        play(table, moves)
        table.columnToFoundation(column)
        look(table)


@case(
    "Table.columnToFoundation",
    each=[*COLUMN_GAMES["not aces"], *COLUMN_GAMES["refused"]],
    view=views.unless_started_wrongly,
)
def column_refuses(deck: str, turns: list[Any]) -> None:
    """A card that is not next in its suit gives False, and changes nothing."""
    table = table_from(deck)
    for moves, column in turns:
        play(table, moves)
        with unchanged(table):
            moved = table.columnToFoundation(column)
        look(moved)


@case("Table.columnToFoundation", each=COLUMN_GAMES["not aces"], view=views.foundation_starts)
def column_aces(deck: str, turns: list[Any]) -> None:
    """Only an ace starts a foundation."""
    table = table_from(deck)
    for moves, column in turns:
        play(table, moves)
        given(table)
        table.columnToFoundation(column)
        look(table)


DISPLAYS = inputs.displayed_games()


@case("Table.displayTable", each=DISPLAYS, view=views.board_part("frame"))
def display_frame(deck: str, turns: list[Any]) -> None:
    """It always runs to its end, moves no card, and has the sample's headings and blank lines."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        with unchanged(table):
            table.displayTable()


@case("Table.displayTable", each=DISPLAYS, view=views.board_part("foundations"))
def display_foundations(deck: str, turns: list[Any]) -> None:
    """The foundations are printed as in the sample: clubs, hearts, spades, diamonds."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        with unchanged(table):
            table.displayTable()


@case("Table.displayTable", each=DISPLAYS, view=views.board_part("columns"))
def display_columns(deck: str, turns: list[Any]) -> None:
    """The seven columns are printed as in the sample."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        with unchanged(table):
            table.displayTable()


@case("Table.displayTable", each=DISPLAYS, view=views.board_part("pile"))
def display_pile(deck: str, turns: list[Any]) -> None:
    """The playing pile's top card is printed as in the sample."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        with unchanged(table):
            table.displayTable()


@case("Table.gameWon", each=inputs.unfinished_games())
def not_won(deck: str, turns: list[Any]) -> None:
    """It is False while any card is off the foundations, and changes nothing."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        look(table.gameWon())
    if len(turns) > 1:
        with unchanged(table):
            look(table.gameWon())


@case("Table.gameWon", each=inputs.won_games())
def won(deck: str, turns: list[Any]) -> None:
    """It is True once all 52 are on them, and changes nothing."""
    table = table_from(deck)
    for moves in turns:
        play(table, moves)
        look(table.gameWon())
    with unchanged(table):
        look(table.gameWon())


# In lower case, so that a program that lower-cases names fares the same on every OS.
OTHER_DECK, MISSING = "shuffled.txt", "missing.txt"
AFTER_MISSING, AFTER_FOLDER = [MISSING, OTHER_DECK], [FOLDER, OTHER_DECK]
AFTER_MANY = [MISSING, "typo.txt", MISSING, MISSING, MISSING, OTHER_DECK]
GAME = [START_DECK]


@case("main.reprompt", each=[[OTHER_DECK]], compare=judge_loading)
def opens_the_file(typed: list[str]) -> None:
    """It opens the file whose name is typed."""
    look(watch(typed))


@case("main.reprompt", each=[AFTER_MISSING], compare=judge_loading)
def asks_again(typed: list[str]) -> None:
    """It asks again when the file is missing."""
    look(watch(typed))


@case("main.reprompt", each=[AFTER_FOLDER], compare=judge_loading)
def asks_after_any_error(typed: list[str]) -> None:
    """It asks again after any OSError, as for a folder."""
    look(watch(typed))


@case(
    "main.reprompt", each=[AFTER_MANY, AFTER_MISSING, AFTER_FOLDER, GAME], compare=judge_persistence
)
def keeps_asking(typed: list[str]) -> None:
    """It keeps asking, and then plays as usual."""
    look(watch(typed))


@case("main.play", each=[GAME], compare=partial(judge_play, DEAL))
def rigs_and_deals(typed: list[str]) -> None:
    """It rigs the deck, then deals."""
    look(watch(typed))


@case("main.play", each=[GAME], compare=partial(judge_play, DRAW))
def draws(typed: list[str]) -> None:
    """It draws until the deck is empty."""
    look(watch(typed))


@case("main.play", each=[GAME], compare=partial(judge_play, PILE))
def empties_the_pile(typed: list[str]) -> None:
    """It then empties the playing pile."""
    look(watch(typed))


@case("main.play", weight=2, each=[GAME], compare=partial(judge_play, WIN))
def wins(typed: list[str]) -> None:
    """It then empties the columns, and wins."""
    look(watch(typed))


@case("main.play", each=[GAME], compare=partial(judge_play, END))
def ends(typed: list[str]) -> None:
    """It plays, and then ends by itself without a crash."""
    look(watch(typed))


@case("main.transcript", weight=4, each=[GAME], compare=partial(judge_transcript, slips.GAME))
def prints_game(typed: list[str]) -> None:
    """The whole game is shown, move by legal move."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.OPENING))
def prints_opening(typed: list[str]) -> None:
    """The title and the prompt match the sample."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.BOARDS))
def prints_boards(typed: list[str]) -> None:
    """The table is shown once after the deal and after each move."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.MESSAGES))
def prints_messages(typed: list[str]) -> None:
    """The "Dealing" and "Moving" messages match the sample."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.SPACING))
def prints_spacing(typed: list[str]) -> None:
    """Blank and dashed lines match the sample."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.STRAY))
def prints_nothing_else(typed: list[str]) -> None:
    """A game is printed, and nothing else with it."""
    look(watch(typed))


@case("main.transcript", each=[GAME], compare=partial(judge_transcript, slips.ENDING))
def prints_ending(typed: list[str]) -> None:
    """After the whole game come "WINNER!" and the goodbye line."""
    look(watch(typed))
