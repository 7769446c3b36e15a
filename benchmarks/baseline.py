"""The usual way to grade this: unittest under gradescope-utils, with an alarm on each check.

Run in a submission's folder, as `python baseline.py DECK TRANSCRIPT`. It prints Gradescope's JSON.
"""

import contextlib
import importlib
import io
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from gradescope_utils.autograder_utils.json_test_runner import (  # type: ignore[import-untyped]
    JSONTestRunner,
)

ALARM_SECONDS = 2
CARDS = [rank + suit for rank in "A23456789TJQK" for suit in "DSHC"]


def _time_is_up(*_: object) -> None:
    raise TimeoutError


def run_checks(checks: unittest.TestSuite) -> None:
    signal.signal(signal.SIGALRM, _time_is_up)
    JSONTestRunner().run(checks)


class Checks(unittest.TestCase):
    def setUp(self) -> None:
        signal.alarm(ALARM_SECONDS)
        self.addCleanup(signal.alarm, 0)
        self.lib: Any = importlib.import_module("riggedSolitaire")

    def card(self, name: str) -> Any:
        return self.lib.CardNode(name[0], name[1])

    def cards(self, names: list[str]) -> Any:
        cards = self.lib.CardList()
        for name in names:
            cards.append(self.card(name))
        return cards

    def stack(self, *names: str) -> Any:
        stack = self.lib.CardStack()
        for name in names:
            stack.push(self.card(name))
        return stack

    def table(self, draws: int = 0, pile_moves: int = 0) -> Any:
        table = self.lib.Table()
        table.populateDeck(sys.argv[1])
        table.rigGame()
        table.dealGame()
        for _ in range(draws):
            table.drawThree()
        for _ in range(pile_moves):
            table.playPileToFoundation()
        return table

    def board(self, table: Any) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as screen:
            table.displayTable()
        return screen.getvalue()

    def play(self, typed: str) -> str:
        command = [sys.executable, "-B", "assignment3.py"]
        return subprocess.run(command, input=typed, capture_output=True, text=True).stdout

    def test_lt(self) -> None:
        for a, b in zip(CARDS, CARDS[1:], strict=False):  # noqa: RUF007
            self.assertTrue(self.card(a) < self.card(b) and not self.card(b) < self.card(a))

    def test_gt(self) -> None:
        for a, b in zip(CARDS, CARDS[1:], strict=False):  # noqa: RUF007
            self.assertTrue(self.card(b) > self.card(a) and not self.card(a) > self.card(b))

    def test_previous_rank(self) -> None:
        for a, b in zip(CARDS, CARDS[4:], strict=False):
            self.assertTrue(self.card(a).isPreviousRank(self.card(b)))
        self.assertFalse(self.card("KD").isPreviousRank(self.card("AD")))

    def test_list_pop(self) -> None:
        cards = self.cards(["7H", "2C"])
        self.assertEqual([str(cards.pop()), str(cards.pop())], ["[ 2C ]", "[ 7H ]"])
        self.assertEqual((cards.getHead(), cards.getTail(), cards.getSize()), (None, None, 0))

    def test_sort(self) -> None:
        cards = self.cards(CARDS[::-2] + CARDS[::2])
        cards.sort()
        self.assertEqual([str(cards.pop())[2:4] for _ in CARDS], CARDS[::-1])

    def test_list_text(self) -> None:
        self.assertEqual(str(self.cards(["7H", "2C"])), "| [ 7H ] [ 2C ] |")

    def test_push(self) -> None:
        stack = self.stack("AH")
        self.assertEqual([stack.push(self.card(name)) for name in ("3H", "2H")], [False, True])

    def test_stack_pop(self) -> None:
        self.assertEqual(str(self.stack("AH", "2H").pop()), "[ 2H ]")

    def test_peak(self) -> None:
        self.assertEqual(str(self.stack("AH", "2H").peak()), "[ 2H ]")

    def test_is_empty(self) -> None:
        self.assertEqual((self.stack().isEmpty(), self.stack("AH").isEmpty()), (True, False))

    def test_stack_text(self) -> None:
        self.assertEqual((str(self.stack()), str(self.stack("AH"))), ("--", "[ AH ]"))

    def test_rig(self) -> None:
        self.assertIn("Column 0: | [ KC ] |", self.board(self.table()))

    def test_deal(self) -> None:
        self.assertIn("Column 2: | [ ] [ ] [ TH ] |", self.board(self.table()))

    def test_draw(self) -> None:
        self.assertIn("Playing Cards:\n[ 6S ]", self.board(self.table(1)))

    def test_pile_move(self) -> None:
        self.assertIs(self.table(8).playPileToFoundation(), True)

    def test_column_move(self) -> None:
        table = self.table(8, 24)
        self.assertEqual([table.columnToFoundation(index) for index in (0, 5)], [False, True])

    def test_display(self) -> None:
        self.assertIn("[ 6C ], [ 6H ], [ 6S ], [ 6D ]", self.board(self.table(8, 24)))

    def test_won(self) -> None:
        self.assertIs(self.table().gameWon(), False)

    def test_transcript(self) -> None:
        wanted = Path(sys.argv[2]).read_text().split("\n")
        self.assertEqual(self.play(sys.argv[1] + "\n").split("\n")[4:500], wanted[5:501])

    def test_reprompt(self) -> None:
        self.assertIn("WINNER!", self.play(f"missing.txt\n{sys.argv[1]}\n"))


if __name__ == "__main__":
    sys.path.insert(0, ".")
    run_checks(unittest.defaultTestLoader.loadTestsFromTestCase(Checks))
