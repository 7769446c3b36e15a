"""Say how sure: the line of a verified edit if there is one, and else the one that stands out."""

import ast

from harness.edits.edit import blocks_in
from harness.edits.omissions import block_end, head_of, lacking_block
from harness.feedback.line_findings import Spot
from harness.locate.edit_search import EditSearch
from harness.locate.rank_lines import LineRanking
from harness.model.result import LIKELY, SURE
from harness.sandbox.worker.probing import MAX_PATH

CLOSE_RIVAL = 0.35  # An edit elsewhere that works too leaves a doubt, if it is this likely.


def likeliest_spot(ranking: LineRanking, search: EditSearch) -> Spot | None:
    """Leaves the best of the search's verified edits first."""
    return _verified(ranking, search) or _guessed(ranking, search)


def _verified(ranking: LineRanking, search: EditSearch) -> Spot | None:
    # Adding a statement can often make up for a wrong one, and seldom the other way round.
    search.verified.sort(key=lambda attempt: attempt.edit.span != 1 or attempt.edit.chance < 0.3)
    if not search.verified:
        return None
    best, *rivals = (attempt.edit for attempt in search.verified)
    is_sure = (
        best.span == 1
        and not best.could_be_earlier
        and all(rival.chance < CLOSE_RIVAL * best.chance or not rival.span for rival in rivals)
    )
    others = tuple(rival.at for rival in rivals)[:2]
    return _spot(ranking, best.at, SURE if is_sure else LIKELY, not best.span, others)


def _guessed(ranking: LineRanking, search: EditSearch) -> Spot | None:
    run, failure, misprint = ranking.failing.run, ranking.failing.failure, ranking.failing.misprint
    for attempt in search.helpful[:2]:
        if attempt.edit.span and search.breaks_nothing(attempt):
            return _spot(ranking, attempt.edit.at, LIKELY)
    if (head := _lacking_block(ranking)) and _has_run_under(ranking, head):
        return _spot(ranking, head, LIKELY, is_missing=True)
    # Where a program prints something wrong, or goes on too long, says little of why it does.
    is_program = bool(run.program_of(failure.case))
    is_misprint = misprint and misprint.expected and misprint.got
    faults = [fault for fault in failure.run.faults if fault.kind == "crash" or not is_program]
    if ranking.seen_at and (faults or (is_misprint and not is_program)):
        return _spot(ranking, ranking.seen_at, LIKELY)
    ranked = sorted((ranking.weight(n), n) for n in ranking.scores if n not in ranking.heads)[::-1]
    stands_out = len(ranked) == 1 or (ranked and ranked[0][0] >= 1.4 * ranked[1][0])
    if stands_out and not is_program:
        return _spot(ranking, ranked[0][1], LIKELY)
    return None


def _has_run_under(ranking: LineRanking, head: int) -> bool:
    end = block_end(ranking.source, head)
    return any(head < line <= end for line in ranking.scores)


def _lacking_block(ranking: LineRanking) -> int:
    """The head of a block that ran and holds a `pass`, or that ran off the function's end."""
    last = ranking.trace.path[-1][1] if ranking.trace.path else 0
    scopes = [
        scope
        for scope in ranking.scopes
        if scope.function and scope.function.lineno in ranking.scores
    ]
    for owner, block in (pair for scope in scopes for pair in blocks_in(scope.function)):
        idle = (
            statement.lineno
            for statement in block
            if type(statement) is ast.Pass and type(owner) is not ast.While
        )
        has_run_off = ranking.symptom.gave_none and block[-1].lineno == last
        has_run_off = has_run_off and not isinstance(block[-1], ast.Return)
        if has_run_off or any(ranking.scores.get(line, 0) > 0.5 for line in idle):
            return head_of(owner, block, ranking.source)
    undefined = ranking.symptom.undefined
    has_crashed = any(fault.kind == "crash" for fault in ranking.failing.failure.run.faults)
    if (not ranking.failing.run.kind.is_stepwise or has_crashed) and not undefined:
        return 0
    return next(
        filter(None, (lacking_block(scope, ranking.source, undefined) for scope in scopes)), 0
    )


def _spot(
    ranking: LineRanking,
    line: int,
    certainty: str,
    is_missing: bool = False,
    others: tuple[int, ...] = (),
) -> Spot:
    ranked = sorted(ranking.scores, key=lambda number: -ranking.weight(number))
    rest = [number for number in (*others, ranking.seen_at, *ranked) if number and number != line]
    others = () if certainty == SURE else tuple(dict.fromkeys(rest))[:2]
    attribute = "" if ranking.failing.run.stand_ins.members else ranking.symptom.attribute
    is_whole = len(ranking.trace.path) < MAX_PATH
    end = block_end(ranking.source, line) if is_missing else 0
    return Spot(line, certainty, end, others, attribute * is_whole, ranking.written_at)
