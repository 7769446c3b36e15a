"""The HTML pages. The static report and the marking desk render the same ones."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from harness.feedback import final_mark
from harness.feedback.advice import (
    advise,
)
from harness.model.flags import Flag
from harness.model.result import Finding, Student
from harness.model.roster import Entry, FinalMark, copy_chosen
from harness.reports import faults, figures, late_uploads
from harness.reports.highlight import changes_between, source_html
from harness.reports.html_templates import prose, render
from harness.runs.gradebook import Gradebook

PairLink = tuple[int, Student, bool]  # Its page, the other student, and whether it stands out.
_NOTE = Markup('<p class="note"><a href="#{0}">{0}</a> {1}</p>')


def feedback_page(book: Gradebook, mark: FinalMark) -> str:
    """Self-contained, and about this student alone."""
    result = mark.result and final_mark.settled(mark, mark.result)
    return render(
        "feedback.html",
        book,
        mark=mark,
        advice=result and advise(result, book.roster.required_files),
        lateness=final_mark.lateness_in_words(mark),
        rows=final_mark.sum_rows(mark, result) if result else (),
        decisions={
            name: final_mark.in_words(decision, mark) for name, decision in mark.adjustments.items()
        },
    )


def class_page(
    book: Gradebook, marks: Collection[FinalMark], similarity: Mapping[str, Any], **extra: Any
) -> str:
    return render(
        "class.html",
        book,
        marks=marks,
        counts=figures.count(marks),
        averages=figures.averages(marks),
        histogram=figures.histogram(marks, book.rubric.max_score),
        pass_rates=figures.pass_rates(marks, book.rubric),
        groups=faults.fault_groups(marks),
        repairs=faults.repair_groups(marks),
        uneven=list(faults.uneven_marks(marks, similarity)),
        doubtful=figures.doubtful_cases(marks, book.rubric),
        left_out=list(late_uploads.left_out(book)),
        problems=book.decisions.view.problems,
        similarity=similarity,
        pairs=detailed_pairs(similarity),
        standing_out=figures.pairs_standing_out(similarity),
        entries=_entries(book),
        **extra,
    )


def student_page(
    book: Gradebook, mark: FinalMark, pairs: Sequence[PairLink] = (), **extra: Any
) -> str:
    findings: list[tuple[str, Finding]] = []
    if mark.result:
        mark = replace(mark, result=final_mark.without_waits(mark, mark.result))
    if mark.result:
        findings += [(note.kind, note) for note in mark.result.notes]
        findings += [
            (criterion.id, finding)
            for criterion in mark.result.criteria
            for finding in criterion.findings
        ]
    run, entry, names = book.run, mark.entry, book.roster.required_files
    stored, sources = run.read_copy(entry, copy_chosen(mark.adjustments), names), []
    for name, data in stored.items():
        notes: dict[int, list[Markup]] = {}
        for about, finding in findings:
            if finding.file == name and finding.line:
                note = _NOTE.format(about, prose(finding.text))
                notes.setdefault(finding.line, []).append(note)
        sources.append((name, source_html(data, name, notes)))
    earlier = run.read_sources(run.previous, entry, names) if entry.is_reupload else None
    return render(
        "student.html",
        book,
        root="../",
        mark=mark,
        sources=sources,
        strays=_strays(mark),
        has_late_policy=bool(book.rubric.late.policy),
        pairs=pairs,
        changes=None if earlier is None else changes_between(earlier, stored),
        **extra,
    )


def _strays(mark: FinalMark) -> dict[str, str]:
    """Each required name that may have other work stored under it, and that work's own name."""
    notes = mark.result.notes if mark.result else ()
    doubted = {note.file for note in notes if note.kind == Flag.WRONG_FILE}
    facts = mark.entry.facts[copy_chosen(mark.adjustments)] if doubted and mark.entry.facts else {}
    return {name: file[0] for name, file in facts.get("files", {}).items() if name in doubted}


def copies_of(book: Gradebook, mark: FinalMark) -> list[dict[str, Any]]:
    """Each choice among rival copies: its files, its mark, and how it differs from the first."""
    run, entry, names = book.run, mark.entry, book.roster.required_files
    first = run.read_copy(entry, 0, names)
    return [
        {
            "paths": [file[3] for file in facts.get("files", {}).values() if file[3]],
            "score": run.read_result(entry, copy).score,
            "changes": changes_between(first, run.read_copy(entry, copy, names)),
        }
        for copy, facts in enumerate(entry.facts)
    ]


def detailed_pairs(similarity: Mapping[str, Any]) -> list[dict[str, Any]]:
    pairs = (pair for pair in similarity["pairs"] if "functions" in pair)
    return sorted(pairs, key=lambda pair: (not pair["stands_out"], "rare_functions" not in pair))


def count_similar_pages(similarity: Mapping[str, Any]) -> int:
    """The rings' pages are numbered on from the pairs'."""
    return len(detailed_pairs(similarity)) + len(similarity.get("rings", ()))


def pairs_by_student(book: Gradebook, similarity: Mapping[str, Any]) -> dict[str, list[PairLink]]:
    entries, found = _entries(book), dict[str, list[PairLink]]()
    for number, pair in enumerate(detailed_pairs(similarity), 1):
        for own, other in (("a", "b"), ("b", "a")):
            link = number, entries[pair[other]].student, pair["stands_out"]
            found.setdefault(pair[own], []).append(link)
    for number, ring in enumerate(similarity.get("rings", ()), len(detailed_pairs(similarity)) + 1):
        others = f"the {len(ring) - 1} others of their ring"
        for who in ring:
            found.setdefault(who, []).append((number, Student(others, others), True))
    return found


def pair_page(book: Gradebook, similarity: Mapping[str, Any], index: int, **extra: Any) -> str:
    pairs, entries = detailed_pairs(similarity), _entries(book)
    if index >= len(pairs):
        return _ring_page(book, similarity, similarity["rings"][index - len(pairs)], **extra)
    pair = pairs[index]
    sides = {side: _side(book, entries[pair[side]]) for side in ("a", "b")}

    def listing(side: str, file: str, first: int = 1, last: int | None = None) -> Markup:
        return source_html(sides[side]["files"].get(file, b""), first=first, last=last)

    return render(
        "pair.html",
        book,
        root="../",
        pair=pair,
        number=index + 1,
        count=len(pairs),
        sides=sides,
        listing=listing,
        similarity=similarity,
        **extra,
    )


def _ring_page(
    book: Gradebook, similarity: Mapping[str, Any], ring: Sequence[str], **extra: Any
) -> str:
    entries = _entries(book)
    members = {who: _side(book, entries[who]) for who in ring}
    numbers = {(pair["a"], pair["b"]): n for n, pair in enumerate(detailed_pairs(similarity), 1)}
    pairs = [pair for pair in similarity["pairs"] if pair["stands_out"] and pair["a"] in members]

    def listing(who: str, file: str, first: int, last: int) -> Markup:
        return source_html(members[who]["files"].get(file, b""), first=first, last=last)

    return render(
        "ring.html",
        book,
        root="../",
        members=members,
        pairs=pairs,
        numbers=numbers,
        listing=listing,
        similarity=similarity,
        **extra,
    )


def _side(book: Gradebook, entry: Entry) -> dict[str, Any]:
    is_student = entry.student.id in book.marks
    home = book.run.sources if is_student else book.run.archive
    files = book.run.read_sources(home, entry, book.roster.required_files)
    return {"entry": entry, "is_student": is_student, "files": files}


def _entries(book: Gradebook) -> dict[str, Entry]:
    return {entry.student.id: entry for entry in (*book.roster.archive, *book.roster.entries)}
