"""A script of calls. Its looks are compared with the reference's, one by one."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from harness.cases.aspect_run import NOT_RUN, AspectRun, Failure
from harness.cases.kind import CaseKind, Context, Description
from harness.cases.looks import viewed
from harness.cases.value_facts import with_value_facts
from harness.cases.variables import failed_cell_behind
from harness.feedback.diffs import misprint_behind
from harness.feedback.faults import cell_finding, fault_finding
from harness.feedback.mismatches import mismatch_finding
from harness.feedback.scripts import tried_in
from harness.model.cases import (
    AbnormalEnd,
    Case,
    CaseRun,
    Comparison,
    Frame,
    Observation,
    ProgramRun,
    Seen,
)
from harness.model.dialogue import Ending
from harness.model.mismatch import FAULT, NOT_RAISED, Mismatch, Misprint, Tried
from harness.model.printed_text import same_text
from harness.model.required_interface import module_name
from harness.model.result import Finding
from harness.model.source import Source, may_run_off, usages_in
from harness.values.equality import same

_PRINTED = (Seen.PRINTED, Seen.TRANSCRIPT, Seen.LAST_LINE, Seen.MATCHES)


class Calls(CaseKind):
    def wrong_looks(self, run: AspectRun, case: Case, got: CaseRun) -> Iterator[int]:
        answer = run.answers[case]
        if got.repeats(answer):
            return
        pairs = zip(answer.observations, got.observations, strict=False)
        for index, (ours, theirs) in enumerate(pairs):
            if ours != theirs and not self.accepts(run, ours, theirs):
                yield index
        counts = len(answer.observations), len(got.observations)
        if got.faults:
            yield from () if got.excused else counts[1:]
        elif counts[0] != counts[1] or got is NOT_RUN:
            yield min(counts)

    def accepts(self, run: AspectRun, ours: Observation, theirs: Observation) -> bool:
        """Whether a look that is not the very same as the reference's is as good."""
        if ours.kind == theirs.kind == Seen.PRINTED and not ours.snapshot:
            return True
        expected, got = viewed(run.aspect, ours, theirs)
        if ours.kind in _PRINTED and ours.kind == theirs.kind:
            texts = [_as_text(ours.kind, value) for value in (expected, got)]
            if texts[0] is not None and texts[1] is not None:
                return same_text(texts[0], texts[1], run.leeway)
        if ours.kind == theirs.kind == Seen.FILE and _are_texts(expected) and _are_texts(got):
            exact = run.leeway._replace(ignored=frozenset())
            return expected[0] == got[0] and same_text(expected[1], got[1], exact)
        return same(expected, got, run.leeway.tolerance)

    def describe(
        self, run: AspectRun, failures: Sequence[Failure], context: Context
    ) -> Description:
        mismatch = self.mismatch(run, failures[0], context)
        if mismatch is None:
            return Description(())
        innocent = context.others_than(mismatch.subject)
        worded_as = partial(mismatch_finding, mismatch, innocent, context.sources)
        finding = worded_as()
        if cell := failed_cell_behind(mismatch, context.sources, context.failed_cells):
            finding = cell_finding(mismatch.subject, cell, context.sources)
        if context.hooks.explain:
            # A hint was written for likely mistakes, and is not worth a result if this is none.
            with contextlib.suppress(Exception):
                better = context.hooks.explain(replace(mismatch, worded_as=worded_as), finding)
                finding = better if isinstance(better, Finding) else finding
        # The hook may have compared other lines, with the free ones taken out.
        misprint = mismatch.misprint if mismatch.wrong_run else misprint_behind(finding.diff)
        return Description([finding], replace(mismatch, misprint=misprint))

    def mismatch(self, run: AspectRun, failure: Failure, context: Context) -> Mismatch | None:
        case, got, index = failure
        aspect, answer = run.aspect, run.answers[case]
        ours, theirs = (next(iter(side.observations[index:]), None) for side in (answer, got))
        where = got.faults[0] if got.faults and not theirs else ours or theirs
        if where is None:
            return None
        mismatch = Mismatch(
            aspect.subject,
            aspect.name,
            self.comparison(case, answer, got, (), context.sources),
            index,
            FAULT if isinstance(where, AbnormalEnd) else where.kind,
            *viewed(aspect, ours, theirs),
            tried=_tried(run, failure, where, context),
            is_provided=aspect.subject in context.interface.provided,
            notes=got.notes,
        )
        if isinstance(where, AbnormalEnd):
            return _with_fault(mismatch, where, ours, context)
        if where.kind == Seen.RAISED and mismatch.got is not True:
            raises = context.cases_file.exceptions_at(where.line)
            return replace(mismatch, raises=raises, reveal=repr(NOT_RAISED))
        is_text = type(mismatch.expected) is type(mismatch.got) is str
        if where.kind in (Seen.PRINTED, Seen.TRANSCRIPT) and is_text:
            lines = mismatch.expected.split("\n"), mismatch.got.split("\n")
            return replace(mismatch, misprint=Misprint.between(*lines))
        usage = usages_in(context.sources.values()).get(aspect.subject)
        return replace(
            with_value_facts(mismatch, context, run.leeway.tolerance),
            printed_instead=_printed_instead(theirs),
            may_lack_return=_may_lack_return(aspect.subject, mismatch.tried, context),
            can_return=bool(usage and usage.returns_value),
        )

    def comparison(
        self,
        case: Case,
        answer: CaseRun,
        got: CaseRun,
        innocent: Collection[str] = (),
        sources: Mapping[str, Source] | None = None,
    ) -> Comparison:
        """The two runs, as an author's functions are given them."""
        fault, programs = next(iter(got.faults), None), self.programs(got)
        unanswered = (_left_asking(program) for program in programs)
        is_due = any(told.ending == Ending.WAITING for told in answer.dialogues)
        fault = fault or (None if is_due else next(filter(None, unanswered), None))
        what = "The program" if self.programs(answer) else "It"
        return Comparison(
            case.arguments,
            [seen.value for seen in answer.observations],
            [seen.value for seen in got.observations],
            fault,
            fault and fault_finding(fault, what, innocent, sources),
            programs[-1].printers if programs else (),
        )


def _left_asking(program: ProgramRun) -> AbnormalEnd | None:
    told = program.dialogue
    if told and told.ending in (Ending.WAITING, Ending.EOF_ERROR):
        return AbnormalEnd("input", frames=(Frame(program.file, told.line, ""),))
    return None


def _are_texts(file: object) -> bool:
    return type(file) is list and list(map(type, file)) == [str, str]


def _as_text(kind: str, value: object) -> str | None:
    if kind == Seen.MATCHES and type(value) is list and all(type(part) is str for part in value):
        return "\n".join(value)
    return value if type(value) is str else None


def _tried(
    run: AspectRun, failure: Failure, where: AbnormalEnd | Observation, context: Context
) -> Tried:
    case, got, index = failure
    # A killed worker takes its looks with it, so no one turn of a loop is known to fail.
    is_killed = isinstance(where, AbnormalEnd) and where.kind == "killed"
    seen = run.answers[case].observations if is_killed else got.observations[:index]
    notebooks = [module_name(name) for name, source in context.sources.items() if source.cells]
    looks = (side.observations[index:][:1] for side in (run.answers[case], got))
    answers = f"{[look.snapshot for own in looks for look in own]} {getattr(where, 'message', '')}"
    setting = context.unavailable, notebooks, context.folder.part("files"), answers
    return tried_in(context.cases_file, case, where, seen, run.aspect.subject, *setting)


def _with_fault(
    mismatch: Mismatch, fault: AbnormalEnd, due: Observation | None, context: Context
) -> Mismatch:
    """With the answer, or the kind of exception, that was wanted in place of a crash."""
    mismatch = replace(mismatch, fault=fault)
    if due is None or fault.kind != "crash":
        return mismatch
    if due.kind == Seen.RAISED and due.case_line <= fault.case_line:
        return replace(mismatch, raises=context.cases_file.exceptions_at(due.line))
    return replace(mismatch, is_answer_due=due.kind == Seen.VALUE and due.line == fault.line)


def _printed_instead(look: Observation | None) -> str:
    snapshot = look.snapshot if look else None
    return str(snapshot.get("none after printing", "")) if isinstance(snapshot, dict) else ""


def _may_lack_return(member: str, tried: Tried, context: Context) -> bool:
    source = context.sources.get(context.places.get(member, ("",))[0])
    function = source and source.functions.get(member)
    # A special method is called by an operator, so any look may be at its answer.
    is_its_answer = tried.uses_subject or member.endswith("__")
    return bool(function and is_its_answer and may_run_off(function.body))


KIND = Calls()
