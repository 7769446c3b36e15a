"""Telling a misnamed attempt at this problem from another problem's file.

Intake takes a file of any name for a missing one, on slight signs such as `input(`. The evidence
here is what the kit has too: the required names, the recorded answers, and the marks that it earns.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from enum import Enum, auto

from harness.assignment.loader import Assignment
from harness.cases.kind import programs_of
from harness.feedback.absences import mostly_unfound
from harness.model.cases import Aspect, Seen
from harness.model.flags import Flag
from harness.model.messages import clipped
from harness.model.required_interface import module_name
from harness.model.result import CriterionResult, Finding, Result
from harness.model.submission import Submission, SubmittedFile
from harness.source.decode import decode_text
from harness.uploads.file_names import match_name

_ALIKE_NAMES = 0.7
_QUOTED = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_DEFINED = re.compile(r"(?m)^[ \t]*(?:class|def)\s+(\w+)")
_USED = re.compile(r"\b(?:from|import)\s+(\w+)|\b(\w+)\(")
# Any program may have these, so they are no sign of one problem.
_COMMON = frozenset(
    re.findall(
        r"\w+",
        """main input output enter please type number numbers value name text string word line
        the and for you your what are not with that this how many result answer invalid error try
        again first second test""",
    )
)


class _Verdict(Enum):
    ATTEMPT = auto()
    UNSURE = auto()
    OTHER_WORK = auto()


def may_be_other_work(submission: Submission) -> dict[str, SubmittedFile]:
    files = submission.files.items()
    return {n: file for n, file in files if file.misnamed and not match_name(file.uploaded_as, n)}


def without_other_work(
    result: Result,
    submission: Submission,
    assignment: Assignment,
    grade: Callable[[Submission], Result],
) -> Result:
    """Other work is not graded. What may be other work is, and either holds the grade."""
    verdicts = {
        name: _verdict(name, file, assignment, result)
        for name, file in may_be_other_work(submission).items()
    }
    notes = {
        name: _note(name, submission.files[name], verdict)
        for name, verdict in verdicts.items()
        if verdict is not _Verdict.ATTEMPT
    }
    if others := [name for name in notes if verdicts[name] is _Verdict.OTHER_WORK]:
        files = {name: file for name, file in submission.files.items() if name not in others}
        problems = (*submission.problems, *(notes[name] for name in others))
        return grade(replace(submission, files=files, problems=problems))
    if not notes:
        return result
    # That it may be other work is why the handout's names are not in it.
    explained = [mostly_unfound(name) for name in notes]
    kept = [note for note in result.notes if note not in explained]
    lifted = {note.kind for note in explained} - {note.kind for note in kept}
    return replace(
        result,
        criteria=tuple(_without_renaming(criterion, list(notes)) for criterion in result.criteria),
        flags=tuple(sorted({*result.flags, str(Flag.WRONG_FILE)} - lifted)),
        notes=(*kept, *notes.values()),
    )


def _verdict(name: str, file: SubmittedFile, assignment: Assignment, result: Result) -> _Verdict:
    text = decode_text(file.data)
    aspects = [aspect for aspect in assignment.aspects if _is_about(aspect, name, assignment)]
    defined = set(map(_plain, _DEFINED.findall(text))) - _COMMON
    quoted, printed = _words(" ".join(_QUOTED.findall(text))), _usual_words(aspects, assignment)
    members = [key for key, member in assignment.interface.members.items() if member.file == name]
    owners = {_plain(member.partition(".")[0]) for member in members} - _COMMON
    parts = {_plain(member.rpartition(".")[2]) for member in members if "__" not in member}
    used = {*assignment.interface.calls.get(name, ())} - _COMMON
    used.update(module_name(module) for module in assignment.interface.modules if module != name)
    shares = (
        _share(owners, defined),
        _share(parts - _COMMON, defined),
        _share(used, {imported or called for imported, called in _USED.findall(text)}),
        _share(printed, quoted),
    )
    earned = _share_earned(aspects, result)
    is_named_alike = _is_named_alike(file.uploaded_as, name)
    # One passed case may be luck, and one shared name chance, but hardly both.
    if max(*shares, earned) > 0.5 or (earned and (any(shares) or is_named_alike)):
        return _Verdict.ATTEMPT
    has_sign = earned or any(shares) or is_named_alike or printed & _words(text)
    has_own_subject = (printed and quoted) or (owners and (defined or quoted))
    return _Verdict.OTHER_WORK if has_own_subject and not has_sign else _Verdict.UNSURE


def _is_about(aspect: Aspect, file: str, assignment: Assignment) -> bool:
    member, answers = assignment.interface.members.get(aspect.subject), assignment.answers or {}
    run = (program.file for program in programs_of(aspect, answers))
    return member.file == file if member else file in run


def _usual_words(aspects: Sequence[Aspect], assignment: Assignment) -> set[str]:
    """What the reference prints in most of its runs, whatever is typed: its prompts and labels."""
    answers = assignment.answers or {}
    outputs = []
    for answer in (answers[case] for aspect in aspects for case in aspect.cases):
        looks = (seen for seen in answer.observations if seen.kind == Seen.PRINTED)
        texts = [str(seen.value) for seen in looks]
        texts += [said for told in answer.dialogues for said in told.said]
        if texts:
            typed = (line for program in answer.programs for line in program.typed)
            outputs.append(_words(" ".join(texts)) - _words(" ".join(typed)))
    counts = Counter(word for words in outputs for word in words)
    return {word for word, count in counts.items() if 2 * count > len(outputs)}


def _share_earned(aspects: Sequence[Aspect], result: Result) -> float:
    names = {aspect.criterion for aspect in aspects}
    own = [
        criterion for criterion in result.criteria if criterion.id in names and criterion.max_score
    ]
    return (
        sum(criterion.score for criterion in own) / sum(criterion.max_score for criterion in own)
        if own
        else 0
    )


def _share(wanted: set[str], found: set[str]) -> float:
    return len(wanted & found) / len(wanted) if wanted else 0


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\\[nt]", " ", text).casefold())) - _COMMON


def _plain(name: str) -> str:
    """The same for `isPrime` and `is_prime`."""
    return name.replace("_", "").casefold()


def _is_named_alike(uploaded: str, required: str) -> bool:
    """Only a slight sign: lab2.py is named much like lab3.py."""
    given, wanted = (_plain(name.rpartition(".")[0] or name) for name in (uploaded, required))
    return wanted in given or SequenceMatcher(None, given, wanted).ratio() >= _ALIKE_NAMES


def _note(name: str, file: SubmittedFile, verdict: _Verdict) -> Finding:
    given = clipped(file.uploaded_as, 60)
    if verdict is _Verdict.OTHER_WORK:
        outcome = f'"{given}" seems to be for another problem, so it was not graded.'
    else:
        outcome = f'"{given}" was graded in its place, but may be for another problem.'
    hint = f"Your answer to this problem must be in a file named {name}."
    return Finding(f"{name} is missing. {outcome}", name, kind=Flag.WRONG_FILE, hint=hint)


def _without_renaming(criterion: CriterionResult, files: Sequence[str]) -> CriterionResult:
    """A new name would not make another problem's file an answer to this one."""
    if criterion.id != "rules.files":
        return criterion
    findings = (
        Finding(f"No file is named {finding.file}.", finding.file, kind=finding.kind)
        if finding.file in files
        else finding
        for finding in criterion.findings
    )
    return replace(criterion, findings=tuple(findings))
