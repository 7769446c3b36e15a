"""Propose: small edits of the suspected code, the likeliest first."""

import ast
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import nlargest
from typing import Any

from harness.edits.alterations import Editor
from harness.edits.compiling import PlacedEdit
from harness.edits.edit import blocks_in
from harness.edits.omissions import Omissions
from harness.edits.phrases import Phrases
from harness.edits.vocabulary import Vocabulary
from harness.edits.weights import Sign, Suspicion
from harness.locate.rank_lines import LineRanking
from harness.model.required_interface import usage_with_helpers
from harness.model.source import Scope, Source, last_name
from harness.source.scripts import bound_names

MAX_WIDE = 3_000  # More than a search can pay for.


def proposed_edits(
    ranking: LineRanking, sources: tuple[Source, ...], members: Collection[str]
) -> list[PlacedEdit]:
    """The usual slips. All are made from the student's own words and the expected answers."""
    edits = (*_of_suspects(ranking, sources, False), *_of_constants(ranking, sources, members))
    return _in_order_of_promise(edits)


def every_edit(ranking: LineRanking, sources: tuple[Source, ...]) -> list[PlacedEdit]:
    """The wide net too."""
    edits = (edit for is_wide in (False, True) for edit in _of_suspects(ranking, sources, is_wide))
    return _in_order_of_promise(nlargest(MAX_WIDE, edits, key=lambda placed: placed.promise))


def _of_suspects(
    ranking: LineRanking, sources: tuple[Source, ...], is_wide: bool
) -> Iterator[PlacedEdit]:
    source = ranking.source
    for scope in ranking.scopes:
        if scope.function and scope.function.lineno not in ranking.scores:
            continue
        words = Vocabulary(sources, scope)
        phrases = Phrases(source, words)
        editor = Editor(phrases, ranking.symptom, is_wide)
        omissions = Omissions(phrases, ranking.symptom, is_wide)
        blocks = blocks_in(scope.function) if scope.function else _loose_blocks(source.tree)
        for owner, block in blocks:
            weights = [ranking.weight_of(own) * _oddness(own, words) for own in block]
            for index, weight in enumerate(weights):
                for edit in editor.edits_of(block, index) if weight else ():
                    yield PlacedEdit(edit, scope, source, weight)
            if max(weights):
                weight = _weight_of_block(ranking, owner, block)
                for edit in omissions.edits_of(owner, block):
                    is_near = ranking.seen_at and abs(edit.line - ranking.seen_at) <= 1
                    yield PlacedEdit(
                        edit, scope, source, weight * (Suspicion.NEAR if is_near else 1)
                    )


def _weight_of_block(ranking: LineRanking, owner: ast.AST, block: list[ast.stmt]) -> float:
    """How likely it is to lack a statement."""
    lines = [statement.lineno for statement in block]
    weight = max(ranking.scores.get(line, 0) for line in lines) ** 2
    weight *= Suspicion.LOOSE if type(owner) is ast.Module and ranking.source.functions else 1
    return weight * (Suspicion.NEAR if ranking.seen_at in lines else 1)


def _of_constants(
    ranking: LineRanking, sources: tuple[Source, ...], members: Collection[str]
) -> Iterator[PlacedEdit]:
    source = ranking.source
    for scope, node in _constants(source, ranking.scopes, members):
        # An edit at a line that reads the constant is as good, and nearer to what failed.
        names = bound_names(node)
        uses = source.find(ast.Name, ast.Attribute)
        weights = [ranking.weight(use.lineno) for _, use in uses if last_name(use) in names]
        weight = Suspicion.CONSTANT * min(1, max(weights, default=0) or Suspicion.FAR_BACK)
        editor = Editor(Phrases(source, Vocabulary(sources, scope)), ranking.symptom)
        for edit in editor.edits_of([node], 0):
            yield PlacedEdit(edit, scope, source, weight)


def _constants(
    source: Source, scopes: Sequence[Scope], members: Collection[str]
) -> list[tuple[Scope, Any]]:
    """The student's own assignments, outside any function, that the suspects read."""
    used = set[str]().union(
        *(usage_with_helpers(scope.name, source.usages, members).names for scope in scopes)
    )
    return [
        (scope, node)
        for scope, node in source.find(ast.Assign)
        if not scope.function and scope not in scopes and node.col_offset <= 4
        if any(name in used and f"{scope.name}.{name}" not in members for name in bound_names(node))
    ]


def _in_order_of_promise(attempts: Iterable[PlacedEdit]) -> list[PlacedEdit]:
    """Each failure of one idea, or at one line, leaves the rest of its kind less likely."""
    ideas, lines, ranked = Counter[str](), Counter[int](), list[tuple[float, PlacedEdit]]()
    for attempt in sorted(attempts, key=lambda attempt: -attempt.promise):
        edit = attempt.edit
        doubt = Suspicion.SAME_LINE * lines[edit.line]
        doubt += Suspicion.SAME_IDEA * ideas[edit.new] * (not edit.span)
        ranked.append((attempt.promise / (1 + doubt), attempt))
        ideas[edit.new] += 1
        lines[edit.line] += 1
    return [attempt for _, attempt in sorted(ranked, key=lambda pair: -pair[0])]


def _oddness(statement: ast.stmt, words: Vocabulary) -> int:
    """A statement that can have no effect was meant to be another."""
    match statement:
        case ast.Expr(value=ast.Call(func=called)):
            return Sign.IDLE if last_name(called) in words.getters else 1
        case ast.Expr() | ast.AugAssign(value=ast.Constant(value=0)):
            return Sign.IDLE
    return 1


def _loose_blocks(tree: Any) -> Iterator[tuple[Any, list[Any]]]:
    yield tree, tree.body
    for statement in tree.body:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield from blocks_in(statement)
