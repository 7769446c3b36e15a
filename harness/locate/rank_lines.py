"""One failed case's faulty line: by a verified edit if one is found, and else by what ran."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from harness.blame.symptoms import sharpened, symptom_of
from harness.cases.aspect_run import AspectRun, Failure
from harness.edits.alterations import Editor
from harness.edits.compiling import PlacedEdit
from harness.edits.edit import blocks_in
from harness.edits.omissions import Omissions, block_end, head_of, lacking_block
from harness.edits.vocabulary import Vocabulary
from harness.feedback.line_findings import Spot
from harness.locate.edit_search import FIRST_LEEWAY, EditSearch, in_order_of_promise
from harness.locate.traces import (
    Trace,
    last_write,
    misprinter,
    nearness,
    sources_of,
    suspicion,
)
from harness.model.mismatch import Mismatch, Misprint
from harness.model.result import LIKELY, SURE, Finding
from harness.model.source import Scope, Source, last_name
from harness.sandbox.protocol import Probe
from harness.sandbox.worker.probing import MAX_PATH
from harness.source.scripts import bound_names

CLOSE_RIVAL = 0.35  # An edit elsewhere that works too leaves a doubt, if it is this likely.
MAX_LINES = 400  # Of code that is searched; more is no beginner's function.
TOP_LEVEL = "<module>"


class Failing(NamedTuple):
    """A criterion's first finding, with what it was made from."""

    finding: Finding
    run: AspectRun
    failure: Failure
    runs: Sequence[AspectRun]  # Of all its aspects.
    mismatch: Mismatch | None

    @property
    def misprint(self) -> Misprint | None:
        return self.mismatch.misprint if self.mismatch else None


class LineRanking:
    def __init__(
        self, failing: Failing, source: Source, scopes: list[Scope], search: EditSearch
    ) -> None:
        self.failing, self.source, self.search, self._scopes = failing, source, search, scopes
        names = tuple(scope.name or TOP_LEVEL for scope in scopes)
        looks = failing.failure.position + 1 if failing.run.kind.is_stepwise else 0
        self.probe = Probe(source.name, names, looks=looks)
        self._symptom = sharpened(symptom_of(failing.run, failing.failure), failing.mismatch)

    def spot(self, sources: tuple[Source, ...], constants: list[tuple[Scope, Any]]) -> Spot | None:
        finding, run, failure, runs, _ = self.failing
        search, source = self.search, self.source
        self._trace = trace = Trace.of(search.probe(run, failure.case, self.probe, FIRST_LEEWAY))
        ran = trace.calls[-1][1] if trace.calls else []
        earlier = {line for _, lines in trace.calls for line in lines}
        if not ran or len(earlier) > MAX_LINES:
            return None
        self._scores = dict.fromkeys(sorted(earlier), 0.2)
        self._scores |= suspicion(search, runs, self.probe._replace(looks=0), ran)
        if near := nearness(trace, run, failure):
            self._scores = {n: score * near.get(n, 0.2) for n, score in self._scores.items()}
        self._heads = heads = {scope.function.lineno for scope in self._scopes if scope.function}
        is_placed = finding.file == source.name and finding.line not in heads
        self._seen_at = finding.line or 0 if is_placed and finding.line in earlier else 0
        self._seen_at = self._seen_at or misprinter(trace, self.failing.misprint)
        variables, self._origins = sources_of(source, self._seen_at, trace)
        self._symptom = self._symptom._replace(variables=variables)
        self._written_at = last_write(source, trace, self._symptom.attribute)
        search.run(in_order_of_promise(self._attempts(sources, constants)), run, failure)
        return self._verified() or self._guessed()

    def _weight(self, line: int) -> float:
        weight = self._scores.get(line, 0) ** 2
        is_near = self._seen_at and abs(line - self._seen_at) <= 3
        if line == self._seen_at or line in self._origins:
            return weight * (3 if line == self._seen_at else 2.5)
        return weight * (1.5 if is_near or line == self._written_at else 1)

    def _attempts(
        self, sources: tuple[Source, ...], constants: list[tuple[Scope, Any]]
    ) -> Iterator[PlacedEdit]:
        source, symptom = self.source, self._symptom
        for scope in self._scopes:
            root = scope.function or source.tree
            if scope.function and scope.function.lineno not in self._scores:
                continue
            words = Vocabulary(sources, scope)
            editor = Editor(source, words, symptom)
            omissions = Omissions(source, words, symptom)
            for owner, block in blocks_in(root) if scope.function else _loose_blocks(root):
                weights = [
                    self._weight(statement.lineno) * _oddness(statement, words)
                    for statement in block
                ]
                edits = [
                    (w, e) for i, w in enumerate(weights) if w for e in editor.edits_of(block, i)
                ]
                if max(weights):
                    weight = max(self._scores.get(statement.lineno, 0) for statement in block) ** 2
                    weight *= 0.5 if type(owner) is ast.Module and source.functions else 1
                    weight *= (
                        1.6 if self._seen_at in (statement.lineno for statement in block) else 1
                    )
                    for edit in omissions.edits_of(owner, block):
                        is_near = self._seen_at and abs(edit.line - self._seen_at) <= 1
                        edits.append((weight * (2 if is_near else 1), edit))
                for weight, edit in edits:
                    yield PlacedEdit(edit._replace(chance=edit.chance * weight), scope, source)
        for scope, node in constants:
            # An edit at a line that reads the constant is as good, and nearer to what failed.
            names = bound_names(node)
            uses = source.find(ast.Name, ast.Attribute)
            weights = [self._weight(use.lineno) for _, use in uses if last_name(use) in names]
            weight = min(0.7, 0.9 * max(weights, default=0)) or 0.3
            editor = Editor(source, Vocabulary(sources, scope), symptom)
            for edit in editor.edits_of([node], 0):
                yield PlacedEdit(edit._replace(chance=edit.chance * weight), scope, source)

    def _verified(self) -> Spot | None:
        # Adding a statement can often make up for a wrong one, and seldom the other way round.
        self.search.verified.sort(
            key=lambda attempt: attempt.edit.span != 1 or attempt.edit.chance < 0.3
        )
        if not self.search.verified:
            return None
        best, *rivals = (attempt.edit for attempt in self.search.verified)
        is_sure = (
            best.span == 1
            and not best.could_be_earlier
            and all(rival.chance < CLOSE_RIVAL * best.chance or not rival.span for rival in rivals)
        )
        others = tuple(rival.at for rival in rivals)[:2]
        return self._spot(best.at, SURE if is_sure else LIKELY, not best.span, others)

    def _guessed(self) -> Spot | None:
        run, failure, misprint = self.failing.run, self.failing.failure, self.failing.misprint
        for attempt in self.search.helpful[:2]:
            if attempt.edit.span and self.search.breaks_nothing(attempt):
                return self._spot(attempt.edit.at, LIKELY)
        if (head := self._lacking_block()) and self._has_run_under(head):
            return self._spot(head, LIKELY, is_missing=True)
        # Where a program prints something wrong, or goes on too long, says little of why it does.
        is_program = bool(run.program_of(failure.case))
        is_misprint = misprint and misprint.expected and misprint.got
        faults = [fault for fault in failure.run.faults if fault.kind == "crash" or not is_program]
        if self._seen_at and (faults or (is_misprint and not is_program)):
            return self._spot(self._seen_at, LIKELY)
        ranked = sorted((self._weight(n), n) for n in self._scores if n not in self._heads)[::-1]
        stands_out = len(ranked) == 1 or (ranked and ranked[0][0] >= 1.4 * ranked[1][0])
        if stands_out and not is_program:
            return self._spot(ranked[0][1], LIKELY)
        return None

    def _has_run_under(self, head: int) -> bool:
        end = block_end(self.source, head)
        return any(head < line <= end for line in self._scores)

    def _lacking_block(self) -> int:
        """The head of a block that ran and holds a `pass`, or that ran off the function's end."""
        last = self._trace.path[-1][1] if self._trace.path else 0
        scopes = [
            scope
            for scope in self._scopes
            if scope.function and scope.function.lineno in self._scores
        ]
        for owner, block in (pair for scope in scopes for pair in blocks_in(scope.function)):
            idle = (
                statement.lineno
                for statement in block
                if type(statement) is ast.Pass and type(owner) is not ast.While
            )
            has_run_off = self._symptom.gave_none and block[-1].lineno == last
            has_run_off = has_run_off and not isinstance(block[-1], ast.Return)
            if has_run_off or any(self._scores.get(line, 0) > 0.5 for line in idle):
                return head_of(owner, block, self.source)
        undefined = self._symptom.undefined
        has_crashed = any(fault.kind == "crash" for fault in self.failing.failure.run.faults)
        if (not self.failing.run.kind.is_stepwise or has_crashed) and not undefined:
            return 0
        return next(
            filter(None, (lacking_block(scope, self.source, undefined) for scope in scopes)), 0
        )

    def _spot(
        self, line: int, certainty: str, is_missing: bool = False, others: tuple[int, ...] = ()
    ) -> Spot:
        ranked = sorted(self._scores, key=lambda number: -self._weight(number))
        rest = [number for number in (*others, self._seen_at, *ranked) if number and number != line]
        others = () if certainty == SURE else tuple(dict.fromkeys(rest))[:2]
        attribute = "" if self.failing.run.stand_ins.members else self._symptom.attribute
        is_whole = len(self._trace.path) < MAX_PATH
        end = block_end(self.source, line) if is_missing else 0
        return Spot(line, certainty, end, others, attribute * is_whole, self._written_at)


def _oddness(statement: ast.stmt, words: Vocabulary) -> int:
    """A statement that can have no effect was meant to be another."""
    match statement:
        case ast.Expr(value=ast.Call(func=called)):
            return 5 if last_name(called) in words.getters else 1
        case ast.Expr() | ast.AugAssign(value=ast.Constant(value=0)):
            return 5
    return 1


def _loose_blocks(tree: Any) -> Iterator[tuple[Any, list[Any]]]:
    yield tree, tree.body
    for statement in tree.body:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield from blocks_in(statement)
