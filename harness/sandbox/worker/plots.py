"""pyplot's figures: each case starts with none open, and can be given those that were drawn."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

from harness.model.cases import CASES_FILE
from harness.values.kinds.pictures import Figures, Plot, plot_of


class Plots:
    def __init__(self, is_running_program: Callable[[], bool]) -> None:
        self._is_running_program, self._is_importing = is_running_program, False
        self._imported: list[Any] = []  # What importing the student's files drew.
        self._finished: list[Any] = []
        self.saved: dict[str, Plot] = {}  # By path: what a program's files of figures show.
        self._pyplot: Any = sys.modules.get("matplotlib.pyplot")
        if self._pyplot:
            self._adapt(self._pyplot)

    def _adapt(self, pyplot: Any) -> None:
        save, current, axes = pyplot.Figure.savefig, pyplot.gcf, pyplot.gca
        self._close = pyplot.close

        def show(*_: object, **__: object) -> None:
            # A function's figure stays, since a case or a test may ask pyplot for it.
            if self._is_importing or self._is_running_program():
                self.put_away()

        @wraps(save)
        def savefig(figure: Any, fname: Any, *rest: Any, **options: Any) -> None:
            save(figure, fname, *rest, **options)
            if self._is_running_program() and isinstance(fname, str | os.PathLike):
                self.saved[os.path.abspath(fname)] = plot_of(figure)

        def close(*given: Any, **named: Any) -> None:
            before = self._open()
            self._close(*given, **named)
            self._finished += [figure for figure in before if figure not in self._open()]

        def clf() -> None:
            self._finished += [plot_of(current())] if current().axes else []
            current().clear()

        def gcf() -> Any:
            return self.figures()[-1] if self._wants_a_finished_one() else current()

        def gca() -> Any:
            last = self.figures()[-1] if self._wants_a_finished_one() else None
            return last if isinstance(last, Plot) else last.gca() if last else axes()

        vars(pyplot).update(show=show, close=close, clf=clf, gcf=gcf, gca=gca)
        pyplot.Figure.savefig = savefig

    def _wants_a_finished_one(self) -> bool:
        is_a_case = sys._getframe(2).f_code.co_filename == CASES_FILE
        return is_a_case and not self._open() and bool(self.figures())

    def _open(self) -> list[Any]:
        managers = self._pyplot._pylab_helpers.Gcf.get_all_fig_managers() if self._pyplot else ()
        return [manager.canvas.figure for manager in sorted(managers, key=lambda own: own.num)]

    def put_away(self) -> None:
        """As the end of a cell does."""
        if figures := self._open():
            self._finished += figures
            self._close("all")

    def begin_case(self) -> None:
        self.put_away()
        self._finished, self.saved = [], {}

    def begin_import(self) -> None:
        self.begin_case()
        self._is_importing = True

    def end_import(self) -> None:
        self.put_away()
        self._imported, self._finished, self._is_importing = self._finished, [], False

    def figures(self) -> Figures:
        """This case's or, if it has drawn none, those of the import."""
        drawn = [
            [own for own in group if isinstance(own, Plot) or own.axes]
            for group in ((*self._finished, *self._open()), self._imported)
        ]
        return Figures(drawn[0] or drawn[1])
