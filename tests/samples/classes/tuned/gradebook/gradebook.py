class Gradebook:
    """Scores of the students in one course."""

    def __init__(self) -> None:
        """Start with no students."""
        self._scores: dict[str, list[int]] = {}

    def add_student(self, name: str) -> None:
        """Enrol a student with no scores. Raise ValueError if already enrolled."""
        if name in self._scores:
            raise ValueError("already enrolled")
        self._scores[name] = []

    def record(self, name: str, score: int) -> None:
        """Record a score, which must be 0 to 100. Raise KeyError if not enrolled."""
        assert 0 <= score <= 100
        if name not in self._scores:
            raise KeyError(name)
        self._scores[name].append(score)

    def average(self, name: str) -> float:
        """Return the mean score, or 0.0 with no scores. Raise KeyError if not enrolled."""
        if name not in self._scores:
            raise KeyError(name)
        scores = self._scores[name]
        return sum(scores) / len(scores) if scores else 0.0

    def best(self, name: str) -> int:
        """Return the highest score of an enrolled student who has at least one."""
        assert self._scores.get(name)
        return max(self._scores[name])

    def passing(self) -> list[str]:
        """Return the sorted names of students who average 60 or more."""
        return sorted(n for n in self._scores if self.average(n) >= 60)

    def students(self) -> list[str]:
        """Return all names, in order of enrolment."""
        return list(self._scores)
