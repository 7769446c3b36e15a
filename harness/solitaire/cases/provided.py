"""Cases for what the starter provides. Starters differ in wording, so only behaviour is judged."""

from collections.abc import Iterator

from harness.model.case import Aspect, Case, Step
from harness.solitaire.cases.scripts import card_list, deck_file, node
from harness.solitaire.decks import fixture_bytes
from harness.solitaire.handout import PROVIDED
from harness.solitaire.probes import observe


def _card(name: str = "7H") -> Step:
    return Step(f"card = {node(name)}\nother = {node('2C')}")


def _asks(code: str) -> Step:
    return Step(code, observe.silently, (True,))


def _does(code: str) -> Step:
    return Step(code, observe.silently, (False,))


def _refuses(code: str) -> Step:
    return Step(code, observe.raised, may_fail=True)


def _makes(class_name: str, arguments: str = "") -> Step:
    return Step(f"{class_name}({arguments})", observe.new_attributes, (class_name,))


def _linked(side: str) -> list[Step]:
    setting = [_does(f"card.set{side}(other)"), _does(f"card.set{side}(None)")]
    return [_card(), *setting, _refuses(f'card.set{side}("2C")')]


def _adding(method: str) -> list[Step]:
    still_linked = f"old = {node('9S')}\nold.setNext({node('3D')})\nold.setPrevious({node('4D')})"
    return [
        card_list(""),
        *(_does(f"cards.{method}({node(card)})") for card in ("7H", "2c", "KD")),
        *(Step(still_linked), _does(f"cards.{method}(old)")),
        *(card_list(""), Step(still_linked), _does(f"cards.{method}(old)")),
    ]


def _scripts() -> dict[str, list[Step]]:
    scripts = {
        f"CardNode.{name}": [Step(f'" ".join(CardNode.{name})', observe.answer)]
        for name in ("VALID_SUITS", "VALID_RANKS")
    }
    scripts["CardNode.__init__"] = [
        *(_makes("CardNode", given) for given in ('"7", "H"', '"t", "s", False')),
        _does('card = CardNode("K", "C", True)'),
        *(_refuses(f"CardNode({bad})") for bad in ('"X", "H"', '"7", "X"', '"7", "H", "yes"')),
    ]
    for name in ("getRank", "getSuit", "isFaceUp", "__str__"):
        ask = _asks(f"card.{name}()")
        scripts[f"CardNode.{name}"] = [_card(), ask, _card("ts"), ask]
    scripts["CardNode.turnOver"] = [_card(), _does("card.turnOver()"), _does("card.turnOver()")]
    for side in ("Next", "Previous"):
        ask = _asks(f"card.get{side}()")
        scripts[f"CardNode.get{side}"] = [_card(), ask, Step(f"card.set{side}(other)"), ask]
        scripts[f"CardNode.set{side}"] = _linked(side)
    for name in ("getHead", "getTail", "getSize"):
        ask = _asks(f"cards.{name}()")
        scripts[f"CardList.{name}"] = [card_list(""), ask, card_list("7H 2c KD"), ask]
    for name in ("add", "append"):
        scripts[f"CardList.{name}"] = _adding(name)
    for name in ("CardList", "CardStack", "Table"):
        scripts[f"{name}.__init__"] = [_makes(name)]
    return scripts


def _populating() -> tuple[Case, ...]:
    def loads(name: str) -> Case:
        steps = Step("table = Table()"), _does(f'table.populateDeck("{deck_file(name)}")')
        return Case(steps, {deck_file(name): fixture_bytes(name)})

    missing = Case((_refuses('Table().populateDeck("noSuchFile.txt")'),))
    return (*map(loads, ("shuffled", "lower_case", "crlf")), missing)


def aspects() -> Iterator[Aspect]:
    cases: dict[str, tuple[Case, ...]]
    cases = {member: (Case(tuple(steps)),) for member, steps in _scripts().items()}
    every = cases | {"Table.populateDeck": _populating()}
    for member in PROVIDED:
        title = f"{member} behaves as the starter's does."
        yield Aspect("rules.provided_unchanged", title, every[member], member=member)
