"""Say how sure. A fault is said to be at a line only if an edit there has been seen to help."""

from harness.edits.compiling import PlacedEdit
from harness.edits.omissions import block_end
from harness.edits.weights import Sign
from harness.feedback.line_findings import Spot
from harness.locate.aligned_search import AlignedRepair
from harness.locate.edit_search import EditSearch, is_plain_slip
from harness.locate.rank_lines import LineRanking
from harness.model.result import LIKELY, SURE
from harness.sandbox.worker.probing import MAX_PATH

# In tokens. A larger repair may go round the fault, and not mend it.
TINY_REPAIR, SMALL_REPAIR = 4, 12
UNPROVEN = ""  # A line to start looking at, of which nothing is claimed.
CLOSE_RIVAL = 0.35  # An edit elsewhere that works too leaves a doubt, if it is this likely.


def likeliest_spot(ranking: LineRanking, search: EditSearch) -> Spot | None:
    """Leaves the best of the search's verified edits first."""
    return _verified(ranking, search) or _guessed(ranking, search)


def far_fetched_spot(ranking: LineRanking, search: EditSearch) -> Spot | None:
    """Among so many edits some work by luck, so none is sure."""
    spot = _verified(ranking, search)
    return spot and spot._replace(certainty=LIKELY)


def aligned_spot(repair: AlignedRepair, known: Spot | None, is_verified: bool) -> Spot | None:
    """None if it says no more than the `known` spot, which came from the student's own words."""
    places = dict(zip(repair.lines, repair.is_missing, strict=True))
    # A line that is nearly right is more often the slip than one that the other answer words anew.
    nearest = min(zip(repair.is_missing, repair.sizes, repair.lines, strict=True))[2]
    line = known.line if known and known.line in places and is_verified else nearest
    is_changed_line = len(repair.lines) == 1 and not places[line]
    is_only_difference = repair.is_twin and len(repair.lines) == 1 and repair.size <= SMALL_REPAIR
    is_sure = is_only_difference and repair.is_from_reference and is_changed_line
    if known and known.line == line and bool(known.block_end) == places[line]:
        if is_sure:
            return known._replace(certainty=SURE, others=())
        return None if is_verified or not _is_small(repair) else known._replace(certainty=LIKELY)
    if known and is_verified and not is_sure:
        is_plainer = known.block_end and is_changed_line and repair.size <= TINY_REPAIR
        if known.certainty == SURE or not (is_only_difference or is_plainer):
            return None
    if not line or not _is_small(repair):
        return None
    end = block_end(repair.source, line) if places[line] else 0
    others = tuple(other for other in places if other and other != line)[:2]
    seen = known or Spot(line, UNPROVEN)
    return Spot(line, SURE if is_sure else LIKELY, end, others, seen.attribute, seen.written_at)


def _is_small(repair: AlignedRepair) -> bool:
    if len(repair.lines) == 1:
        return repair.size <= SMALL_REPAIR * (2 if repair.is_twin else 1)
    return repair.size <= SMALL_REPAIR and not all(repair.is_missing)


def _verified(ranking: LineRanking, search: EditSearch) -> Spot | None:
    # Adding a statement can often make up for a wrong one, and seldom the other way round.
    search.verified.sort(key=lambda attempt: -attempt.promise * _standing(attempt))
    if not search.verified:
        return None
    if search.verified[0].edit.could_be_earlier:  # A value is best mended where it is made.
        search.verified.sort(key=lambda own: not (own.edit.span and own.edit.at in ranking.origins))
    best, *rivals = search.verified
    is_sure = is_plain_slip(best) and all(
        rival.promise < CLOSE_RIVAL * best.promise or not rival.edit.span for rival in rivals
    )
    others = tuple(rival.edit.at for rival in rivals)[:2]
    return _spot(ranking, best.edit.at, SURE if is_sure else LIKELY, not best.edit.span, others)


def _standing(attempt: PlacedEdit) -> float:
    return 1 if attempt.edit.span == 1 else Sign.MAKES_UP


def _guessed(ranking: LineRanking, search: EditSearch) -> Spot | None:
    run, failure, misprint = ranking.failing.run, ranking.failing.failure, ranking.failing.misprint
    for attempt in list(filter(is_plain_slip, search.helpful))[:2]:
        if search.breaks_nothing(attempt):
            return _spot(ranking, attempt.edit.at, LIKELY)
    # Where a program prints something wrong, or goes on too long, says little of why it does.
    is_program = bool(run.program_of(failure.case))
    is_misprint = misprint and misprint.expected and misprint.got
    faults = [fault for fault in failure.run.faults if fault.kind == "crash" or not is_program]
    if ranking.seen_at and (faults or (is_misprint and not is_program)):
        return _spot(ranking, ranking.seen_at, UNPROVEN)
    return None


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
