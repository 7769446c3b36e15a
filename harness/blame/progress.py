"""How far a search has got: each aspect's best run, and who is at fault so far."""

from collections.abc import Collection, Iterable

from harness.blame.replacements import Replacement, members_of, references_for, sparing
from harness.cases.aspect_run import AspectRun


class Progress:
    def __init__(self, first: Iterable[AspectRun], unwritten: Collection[str]) -> None:
        self.runs: dict[str, list[AspectRun]] = {}  # By subject.
        for run in first:
            self.runs.setdefault(run.aspect.subject, []).append(run)
        self.first_failures = [run for subject in self.runs for run in self.failing(subject)]
        self.unwritten = frozenset(unwritten)
        self.at_fault = set(unwritten)
        self.verified: set[Replacement] = set()
        self.unplaced: set[str] = set()  # No experiment has explained these, so far.
        # For each that an experiment has placed: the others that might have been the cause.
        self.rivals: dict[str, frozenset[str]] = {}
        self.hunches: set[str] = set()  # The likeliest, wherever explanations have tied.

    def failing(self, subject: str) -> list[AspectRun]:
        return [run for run in self.runs.get(subject, ()) if run.failures]

    @property
    def unexplained(self) -> list[str]:
        return [
            subject
            for subject in self.runs
            if subject not in self.at_fault and self.failing(subject)
        ]

    def replacements(self, subject: str = "", also: Iterable[str] = ()) -> set[Replacement]:
        """For a subject's cases: what is verified, and the reference's for faults and `also`."""
        # Where either of two may be at fault, neither is cleared by replacing the other.
        faulty = self.at_fault if subject in self.unplaced else self.at_fault | self.unplaced
        unverified = references_for(faulty - members_of(self.verified))
        return sparing(subject, self.verified | unverified | references_for(also))
