"""Running assignment3.py with typed input, and watching what it really does to its Table."""

import contextlib
import sys
from collections.abc import Callable, Collection
from itertools import takewhile
from types import FrameType
from typing import Any

from harness.run.worker.console import Keyboard, Screen
from harness.run.worker.faults import scrub, stack_from
from harness.run.worker.scene import Observation, Scene
from harness.solitaire.handout import CARDS, COLUMNS, DEAL, DRAW, PILE, PROGRAM, START_DECK
from harness.solitaire.probes.bytecode import discards_result
from harness.solitaire.probes.ends import ends_of
from harness.solitaire.probes.layout import (
    describe_table,
    foundations_of,
    size_of,
    table_sizes,
)
from harness.solitaire.probes.rehearsal import is_rehearsing

# A program gets this many steps afresh whenever a card moves.
STEPS_BETWEEN_MOVES = 80_000
MAX_MOVES = 200
MAX_EXTRA_ENTERS = 200
MAX_TRACED_LINES = 5_000
UNKNOWN_MOVE = "?"

_USUAL_START = "usual start"
_MOVERS = ("rigGame", "dealGame", "drawThree", "playPileToFoundation", "columnToFoundation")
# A program that draws its own board has to go through one of these.
_READERS = ("CardList.__str__", "CardList.getHead")


def play(scene: Scene, typed: tuple[str, ...], patience: int, detail: str) -> Observation:
    """`detail` is "loading" to stop early if it can, "game", or "lines" to trace the printing."""
    ends_of(scene)
    scene.library.forget_state()
    if typed == (START_DECK,):
        # A program that opens a name of its own still gets its game judged (ruling 18).
        scene.bench.scratch.stand_in = START_DECK
    scene.bench.scratch.opened.clear()
    watch = _Watch(scene, typed, detail)
    screen = _TracingScreen(scene) if detail == "lines" else Screen()

    def run() -> None:
        sys.stdin, sys.stdout = watch.keyboard, screen
        scene.run_as_program(PROGRAM)

    fault = scene.bench.attempt(run, STEPS_BETWEEN_MOVES, patience).fault
    if fault and fault["kind"] not in ("exit", "enough"):
        scene.faults.append(fault)
    observation = watch.finish() | {"printed": scrub(screen.printed())}
    if not scene.library.skipped:
        observation["printed on import"] = scrub(scene.library.printed.strip()[:200])
    if isinstance(screen, _TracingScreen):
        observation["printers"] = " ".join(screen.printers[:MAX_TRACED_LINES])
    return observation


def _frames_in(files: Collection[str]) -> list[FrameType]:
    """The frames of these files that are on the stack, outermost first."""
    return [one for one in stack_from(sys._getframe()) if one.f_code.co_filename in files]


def _caller(scene: Scene, file: str | None = None) -> str:
    """The student's innermost line on the stack, as "file:line"."""
    return _place(_frames_in([file] if file else scene.codes))


def _printer(scene: Scene) -> str:
    """The line that is printing and, after a bar, the line that called displayTable if any did."""
    frames = _frames_in(scene.codes)
    callers = list(takewhile(lambda frame: frame.f_code.co_name != "displayTable", frames))
    return f"{_place(frames)}|{_place(callers)}"


def _place(frames: list[FrameType]) -> str:
    return f"{frames[-1].f_code.co_filename}:{frames[-1].f_lineno}" if frames else "?"


class _TracingScreen(Screen):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self.printers: list[str] = []  # For each line of output, the line that ended it.

    def write(self, text: str, /) -> int:
        if "\n" in text and len(self.printers) < MAX_TRACED_LINES:
            self.printers += [_printer(self._scene)] * text.count("\n")
        return super().write(text)


class _Watch:
    def __init__(self, scene: Scene, typed: tuple[str, ...], detail: str) -> None:
        self._scene, self._detail, self._typed = scene, detail, typed
        self.keyboard = _WatchedKeyboard(scene, typed, self._press_enter)
        self._table: Any = None
        self._sizes: list[int] = []
        self._moves: list[str] = []
        self._facts = {"dealt": "", "extra input": "", "last call": "", "rejoined": ""}
        self._boards_shown = self._boards_read = self._extra_enters = 0
        self._readers_entered: dict[str, None] = {}
        members = scene.library.members
        for name in (*_MOVERS, "displayTable", "populateDeck"):
            members.replace(f"Table.{name}", self._spy(name, members.current(f"Table.{name}")))

    def _spy(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def spied(table: Any, *arguments: Any, **keywords: Any) -> Any:
            if is_rehearsing(self._scene):
                return method(table, *arguments, **keywords)
            if self._detail == "lines":
                self._facts["last call"] = _caller(self._scene, PROGRAM)
            elif self._detail == "loading" and name != "populateDeck" and self._deck_opened():
                self._stop_if_as_usual(table)
            position = 0
            if name == "displayTable":
                self._note(table, only_if_whole=True)
                position = sys.stdout.tell()
            try:
                return method(table, *arguments, **keywords)
            finally:
                if name == "displayTable":
                    self._boards_shown += sys.stdout.tell() > position
                else:
                    self._note(table)

        return spied

    def _stop_if_as_usual(self, table: Any) -> None:
        """At the same lines with the same cards, the game would only repeat the usual one."""
        self._detail = "game"
        places = [_place([one]) for one in _frames_in(self._scene.codes)]
        with contextlib.suppress(AttributeError, TypeError):
            places += map(str, table_sizes(table))
        if len(self._typed) == 1:
            self._scene.memo[_USUAL_START] = places
        if self._scene.memo.get(_USUAL_START) == places:
            self._facts["rejoined"] = "yes"
            self._scene.bench.meter.stop("enough")

    def _note(self, table: Any, only_if_whole: bool = False) -> None:
        """Record a move if the cards have changed places."""
        try:
            sizes = table_sizes(table)
        except (AttributeError, TypeError):
            return
        if table is not self._table:
            if self._moves and sum(sizes[2:]) == 0:
                return  # A spare table must not hide the one that was played.
            self._table, self._sizes, self._moves = table, sizes, []
        if sizes == self._sizes or len(self._moves) > MAX_MOVES:
            return
        move = _move_between(self._sizes, sizes)
        if move == UNKNOWN_MOVE and only_if_whole:
            return
        self._sizes = sizes
        self._scene.bench.meter.refill(STEPS_BETWEEN_MOVES)
        if move == DEAL:
            with contextlib.suppress(AttributeError, TypeError):
                self._facts["dealt"] = "/".join(
                    describe_table(table, ends_of(self._scene)).values()
                )
        if move != UNKNOWN_MOVE or self._moves:
            self._moves.append(move)
        entered = self._scene.bench.entered
        read = [reader for reader in _READERS if entered.pop(reader, False) is None]
        self._readers_entered |= dict.fromkeys(read)
        self._boards_read += bool(read)

    def _deck_opened(self) -> str:
        decks = (self._typed[-1], START_DECK)
        return next((name for name in self._scene.bench.scratch.opened[::-1] if name in decks), "")

    def _press_enter(self) -> str:
        """A pause for Enter is a slip. Another request for the deck is the end of the road."""
        asked_at = _caller(self._scene)
        self._extra_enters += 1
        if asked_at in self.keyboard.asked_at or self._extra_enters > MAX_EXTRA_ENTERS:
            self._scene.bench.meter.stop("input")
        self._facts["extra input"] = self._facts["extra input"] or asked_at
        return ""

    def finish(self) -> Observation:
        on_foundations = 0
        if self._table is not None:
            self._note(self._table)
            with contextlib.suppress(AttributeError, TypeError):
                on_foundations = sum(map(size_of, foundations_of(self._table)))
        self._scene.bench.entered.update(self._readers_entered)
        return self._facts | {
            "moves": " ".join(self._moves),
            "won": "yes" if on_foundations == len(CARDS) else "no",
            "live boards": str(max(self._boards_shown, self._boards_read)),
            "opened": self._deck_opened(),
            "names unread": str(len(self.keyboard.waiting)),
            "asked at": "".join(self.keyboard.asked_at[:1]),
        }


class _WatchedKeyboard(Keyboard):
    def __init__(self, scene: Scene, typed: tuple[str, ...], then: Callable[[], str]) -> None:
        super().__init__(typed, then)
        self._scene = scene
        self.asked_at: list[str] = []  # The lines that were given a name.

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if self.waiting and self._is_a_pause():
            self.waiting.insert(0, self._when_out_of_lines())
        elif self.waiting:
            self.asked_at.append(_caller(self._scene))
        return super().readline(size)

    def _is_a_pause(self) -> bool:
        """The answer is thrown away, and this is not the first request for the deck."""
        caller = _frames_in(self._scene.codes)[-1]
        prompt = getattr(sys.stdout, "getvalue", str)().rpartition("\n")[2].lower()
        return discards_result(caller) and bool(self.asked_at or "file" not in prompt)


def _move_between(before: list[int], after: list[int]) -> str:
    change = [now - then for now, then in zip(after, before, strict=False)]
    if change[:2] == [-3, 3] and not any(change[2:]):
        return DRAW
    if change[0] < 0 and not any(before[2:]) and all(after[2:]):
        return DEAL
    if change.count(0) == len(change) - 1 and -1 in change[1 : len(COLUMNS) + 2]:
        return (PILE, *COLUMNS)[change.index(-1) - 1]
    return UNKNOWN_MOVE
