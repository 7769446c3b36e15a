"""An assignment as plain data: what a bundle carries, and what another process is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from harness.assignment.folder import Folder
from harness.assignment.hiding import files_without_hidden
from harness.model import marks
from harness.model.cases import CASES_FILE, IMPORT_CASE, Aspect, Case, CaseRun
from harness.model.required_interface import RequiredInterface
from harness.model.rubric import ASSIGNMENT_FILE, PROVIDED_UNCHANGED, Rubric
from harness.model.tests import TESTS_CATCH, TESTS_FOLDER, Later


@dataclass(frozen=True)
class PreparedAssignment:
    """The author's code is here only as text, so another version of Python can use it."""

    files: Mapping[str, bytes]  # The folder's, by path.
    rubric: Rubric
    interface: RequiredInterface
    exports: Mapping[str, tuple[str, ...]]
    course_starter: tuple[str, bytes] | None
    aspects: tuple[Aspect, ...]  # With every case written out, and no `view` or `compare`.
    has_callbacks: bool  # Whether cases.py must be run to get those two back.
    answers: Mapping[Case, CaseRun] | None
    later: Later | None = None  # What has been taken out of it.
    versions: Mapping[str, str] = field(default_factory=dict)  # Those that gave the answers.

    def without_hidden(self) -> "PreparedAssignment":
        """The marks of what is taken out are no part of its rubric."""
        if not any(aspect.hidden for aspect in self.aspects):
            return self
        shown = tuple(
            replace(a, cases=tuple(c for c in a.cases if c not in a.hidden), hidden=frozenset())
            for a in self.aspects
            if not a.is_hidden
        )
        cases = {IMPORT_CASE, *(case for aspect in shown for case in aspect.cases)}
        answers = self.answers and {c: run for c, run in self.answers.items() if c in cases}
        files = files_without_hidden(self.files, self.aspects)
        kept = {name: self._shown_share(name) for name in self.rubric.criterion_ids}
        less = self._with_marks({name: share for name, share in kept.items() if share is not None})
        later = Later(self._marks_lost_in(less), has_hidden_inputs=True)
        return replace(self, files=files, rubric=less, aspects=shown, answers=answers, later=later)

    def _shown_share(self, criterion: str) -> float | None:
        """Its marks without those of its hidden aspects. None if nothing of it is left."""
        own = [aspect for aspect in self.aspects if aspect.criterion == criterion]
        worth = self.rubric.worth(criterion) or 0
        if own and all(aspect.is_hidden for aspect in own) and criterion != PROVIDED_UNCHANGED:
            return None
        if not own or criterion in self.rubric.deductions:
            return worth
        shares = zip(own, marks.split(worth, [aspect.weight for aspect in own]), strict=True)
        return marks.total(share for aspect, share in shares if not aspect.is_hidden)

    def _with_marks(self, worth: Mapping[str, float]) -> Rubric:
        kept, costs = (
            {name: worth[name] for name in section if name in worth}
            for section in (self.rubric.marks, self.rubric.deductions)
        )
        return replace(self.rubric, marks=kept, deductions=costs)

    def _marks_lost_in(self, less: Rubric) -> float:
        return marks.total([self.rubric.max_score, -less.max_score])

    def public(self) -> "PreparedAssignment":
        """All that students may have. Whatever goes into a kit has come through here."""
        shown = self.without_hidden()
        # Listed, not excluded, so that no other file of the author's is handed out by accident.
        named = {ASSIGNMENT_FILE, CASES_FILE, *Folder("", shown.files).author_modules.values()}
        files = {
            path: data
            for path, data in shown.files.items()
            if path in named or path.startswith(("files/", "starter/", TESTS_FOLDER))
        }
        if TESTS_CATCH not in shown.rubric.marks:
            return replace(shown, files=files)
        worth = {**shown.rubric.marks, **shown.rubric.deductions}
        less = shown._with_marks({name: worth[name] for name in worth if name != TESTS_CATCH})
        later = Later(self._marks_lost_in(less), bool(shown.later), lacks_catching=True)
        return replace(shown, files=files, rubric=less, later=later)
