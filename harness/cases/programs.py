"""A script that runs a whole program. The student is told what to type, and shown the dialogue."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from harness.cases.aspect_run import AspectRun, Failure
from harness.cases.calls import Calls
from harness.cases.dialogues import DialogueComparer, as_compared, ends_alike
from harness.cases.kind import Context
from harness.cases.wording import wording_of
from harness.feedback.dialogues import program_calls
from harness.model.cases import Case, CaseRun, Observation, ProgramRun, Seen
from harness.model.dialogue import Dialogue, Ending
from harness.model.mismatch import Mismatch, Misprint, WrongRun


class Programs(Calls):
    def programs(self, case_run: CaseRun) -> Sequence[ProgramRun]:
        return case_run.programs

    def wrong_looks(self, run: AspectRun, case: Case, got: CaseRun) -> Iterator[int]:
        """How a run ends counts as part of the first look after it."""
        answer = run.answers[case]
        wrong = {
            index
            for index in super().wrong_looks(run, case, got)
            if not (pair := _looked_at(run, answer, got, index)) or _comparer(run).wrong_line(*pair)
        }
        pairs = zip(answer.dialogues, got.dialogues, strict=False)
        wrong.update(ours.looks for ours, theirs in pairs if not ends_alike(ours, theirs))
        return iter(sorted(min(index, len(got.observations)) for index in wrong))

    def is_only_form(self, run: AspectRun) -> bool:
        return all(
            _is_form(run, run.answers[case], got, index)
            for case, got, _ in run.every_failure()
            for index in self.wrong_looks(run, case, got)
        )

    def shared_symptom(self, run: AspectRun, case: Case, position: int) -> Hashable:
        """Every answer is given, and only the leaving is wrong, as with a missing `break`."""
        answer, got = run.answers[case], run.run_of(case)
        pair = _run_before(answer, got, position)
        if got.faults or not pair or pair[0].ending != Ending.NORMAL or ends_alike(*pair):
            return None
        has_answers = any(line.text and line.role.is_output for line in pair[0].lines())
        is_right = has_answers and _has_right_answers(run, answer, got, position, pair[1])
        return as_compared(*pair).ending if is_right else None

    def is_about_printing(self, run: AspectRun) -> bool:
        """Every word that was due is there, so what is wrong is the rest of what is printed."""
        case, got, index = run.failures[0]
        if pair := _looked_at(run, run.answers[case], got, index):
            return not got.faults and not _comparer(run).wrong_answer(*pair)
        return False

    def mismatch(self, run: AspectRun, failure: Failure, context: Context) -> Mismatch | None:
        case, got, index = failure
        answer = run.answers[case]
        # A run that ends wrongly is a failure even where nothing of it is looked at.
        mismatch = super().mismatch(run, failure, context) or Mismatch(
            run.aspect.subject,
            run.aspect.name,
            self.comparison(case, answer, got, (), context.sources),
            index,
            Seen.TRANSCRIPT,
            *(None, None),
        )
        steps = program_calls(answer.programs)
        if not steps:
            return mismatch
        fault = mismatch.fault
        # A killed worker does not say what it had run.
        is_inside = fault and (got.programs or fault.kind == "killed")
        is_text = mismatch.kind == Seen.TRANSCRIPT and mismatch.misprint is not None
        tried = mismatch.tried._replace(
            is_program=is_text or bool(is_inside and mismatch.tried.calls_run),
            script=lambda reveal, texts: steps,
        )
        return _with_run(replace(mismatch, tried=tried), run, answer, got)


def _is_form(run: AspectRun, answer: CaseRun, got: CaseRun, index: int) -> bool:
    pair = _run_before(answer, got, index)
    if got.faults or not pair or not ends_alike(*pair):
        return False
    return _has_right_answers(run, answer, got, index, pair[1])


def _has_right_answers(
    run: AspectRun, answer: CaseRun, got: CaseRun, index: int, told: Dialogue
) -> bool:
    if pair := _looked_at(run, answer, got, index):
        return not _comparer(run).wrong_answer(*pair)
    looks = [seen for side in (answer, got) for seen in side.observations[index:][:1]]
    if len(looks) < 2 or run.aspect.view:
        return False
    expected, texts = map(_texts_in, looks)
    is_alike = (
        _comparer(run).is_alike(due, text, told) for due, text in zip(expected, texts, strict=False)
    )
    return looks[0] == looks[1] or (0 < len(expected) == len(texts) and all(is_alike))


def _with_run(mismatch: Mismatch, run: AspectRun, answer: CaseRun, got: CaseRun) -> Mismatch:
    whole = _looked_at(run, answer, got, mismatch.index)
    pair = whole or _run_before(answer, got, mismatch.index)
    if not pair:
        return mismatch
    program = next(program for program in got.programs if program.dialogue is pair[1])
    wrong = WrongRun(program.file, pair[0], as_compared(*pair))
    if not whole:
        is_only_form = _is_form(run, answer, got, mismatch.index)
        return replace(mismatch, wrong_run=wrong._replace(is_only_form=is_only_form))
    of_answer = _comparer(run).wrong_answer(*pair)
    line = of_answer or (None if wrong.ends_wrongly else _comparer(run).wrong_line(*pair))
    wrong = wrong._replace(wrong_line=line, is_only_form=bool(line and not of_answer))
    if not line:
        return replace(mismatch, wrong_run=wrong, misprint=None)
    printed = (line.got.text,) if line.got else ()
    is_left_out = printed and printed[0] in line.due[1:]  # What comes next is right.
    number = line.got.number if line.got else len(program.printers)
    frames = program.printers[number:][:1]
    return replace(
        mismatch,
        wrong_run=wrong,
        misprint=Misprint(number + 1, "", line.due[:1], () if is_left_out else printed),
        printer=frames[0][-1] if frames and frames[0] else None,
    )


def _comparer(run: AspectRun) -> DialogueComparer:
    dialogues = (told for answer in run.answers.values() for told in answer.dialogues)
    return DialogueComparer(run.leeway, wording_of(tuple(dialogues)))


def _run_before(answer: CaseRun, got: CaseRun, index: int) -> tuple[Dialogue, Dialogue] | None:
    """The run that a look is about: the first since the last look to end wrongly, or the latest."""
    pairs = zip(answer.dialogues, got.dialogues, strict=False)
    earlier = [pair for pair in pairs if pair[1].looks <= index]
    wrong = (pair for pair in earlier if pair[1].looks == index and not ends_alike(*pair))
    return next(wrong, earlier[-1] if earlier else None)


def _looked_at(
    run: AspectRun, answer: CaseRun, got: CaseRun, index: int
) -> tuple[Dialogue, Dialogue] | None:
    """The two runs, if the look is at the whole of one."""
    looks = [seen for side in (answer, got) for seen in side.observations[index:][:1]]
    if run.aspect.view or [seen.kind for seen in looks] != [Seen.TRANSCRIPT] * 2:
        return None
    pairs = [*zip(answer.dialogues, got.dialogues, strict=False)][::-1]
    texts = [seen.snapshot for seen in looks]
    is_its = (pair for pair in pairs if [told.text for told in pair] == texts)
    return next((pair for pair in is_its if pair[0].looks <= index), None)


def _texts_in(look: Observation) -> list[str]:
    value = look.value
    if look.kind == Seen.LAST_LINE:
        return [str(value)]
    return list(map(str, value)) if look.kind == Seen.MATCHES and type(value) is list else []


KIND = Programs()
